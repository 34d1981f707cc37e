"""Machine code, from the cache on disk or else from a compiler process."""

import hashlib
import logging
import marshal
import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from microcosm64.errors import KernelError
from microcosm64.tools.compiler.plan import Plan
from microcosm64.tools.reads import cache_folder

log = logging.getLogger(__name__)

Built = tuple[bytes, int, tuple[str, ...], str]
"""The arguments of `MachineCode`."""

# Numba reads these once, as it is imported. They keep it from tuning anything to this machine,
# and that is why the compiler is a process of its own.
_UNTUNED = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}


def machine_code(plan: Plan, *, checked: bool = True, portable: bool = False) -> Built:
    """Checked code catches an index out of range.

    Portable code is small, and runs on any x86-64 Linux, as unchecked code always does. The other
    is tuned for this machine's speed.
    """
    is_quick = checked and not portable
    options = checked, is_quick, _own_features() if is_quick else ""
    compiler = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    key = hashlib.sha256(compiler + f"{plan.digest}{options}".encode()).hexdigest()
    folder = cache_folder() / "kernels"
    with suppress(OSError):
        stored = (folder / key).read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():  # damaged code must never run
            built: Built = marshal.loads(stored[32:])
            return built
    built = _compile(plan, options)
    with suppress(OSError):  # with nowhere to write, it is only slower the next time
        folder.mkdir(parents=True, exist_ok=True)
        payload = marshal.dumps(built)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
            file.write(hashlib.sha256(payload).digest() + payload)
        os.replace(file.name, folder / key)
    return built


@cache
def _own_features() -> str:
    """AVX2 gives the same bits as narrower code. FMA would not, so it is never asked for."""
    return "+avx2" if b"avx2" in Path("/proc/cpuinfo").read_bytes().split() else ""


def _compile(plan: Plan, options: tuple[bool, bool, str]) -> Built:
    log.info("compiling the kernel %s, once", marshal.loads(plan.functions[-1].code).co_name)
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    child = subprocess.run(
        [sys.executable, "-P", "-m", "microcosm64.tools.compiler.freestanding"],
        input=pickle.dumps((plan, *options)),
        capture_output=True,
        env=environment | _UNTUNED,
    )
    if child.returncode:
        last_words = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise KernelError(last_words or f"the kernel compiler stopped ({child.returncode})")
    built: Built = marshal.loads(child.stdout)
    return built
