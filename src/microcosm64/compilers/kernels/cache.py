"""Machine code, from the cache on disk or else from a compiler process."""

import hashlib
import logging
import marshal
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from microcosm64.compilers.kernels import process, windows
from microcosm64.compilers.kernels.plan import Plan
from microcosm64.files.reads import cache_folder

log = logging.getLogger(__name__)

Built = tuple[bytes, int, tuple[str, ...], str]
"""The arguments of `MachineCode`."""


class Options(NamedTuple):
    triple: str
    features: str
    checked: bool
    is_quick: bool
    """Code that is not tuned for speed is tuned for size."""
    is_callback: bool


def machine_code(
    plan: Plan, *, checked: bool = True, portable: bool = False, is_callback: bool = False
) -> Built:
    """Code for this operating system. Checked code catches an index out of range.

    Portable code is small, and runs on any x86-64 processor, as unchecked code always does. The
    other is tuned for this machine's speed. A callback's entry takes the kernel's own arguments.
    """
    is_quick = checked and not portable
    triple = windows.TRIPLE if windows.IS_HOST else "x86_64-unknown-linux-gnu"
    # AVX2 gives the same bits as narrower code. FMA would not, so it is never asked for.
    features = "+avx2" if is_quick and _has_avx2() else ""
    options = Options(triple, features, checked, is_quick, is_callback)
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
def _has_avx2() -> bool:
    if windows.IS_HOST:
        return windows.has_avx2()
    return b"avx2" in Path("/proc/cpuinfo").read_bytes().split()


def _compile(plan: Plan, options: Options) -> Built:
    log.debug("compiling the kernel %s", marshal.loads(plan.functions[-1].code).co_name)
    # What is packed gets a fresh process, so that its bytes cannot depend on what came before.
    built: Built = process.answer_to((plan, options), may_share=options.is_quick)
    return built
