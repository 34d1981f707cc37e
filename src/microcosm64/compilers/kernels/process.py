"""The compiler's process, as its parent sees it."""

import atexit
import marshal
import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from typing import Any

from microcosm64.errors import KernelError

# Numba reads these once, as it is imported. They keep it from tuning anything to this machine,
# and that is why the compiler is a process of its own.
_UNTUNED = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}

_idle: dict[int, "_Process"] = {}
"""By the parent's id, since a fork must not talk through the same pipes."""


def answer_to(job: object, *, may_share: bool) -> Any:
    """Starting Numba is most of the cost, so jobs that `may_share` a process pass it on."""
    if may_share and (process := _idle.pop(os.getpid(), None)):
        with suppress(KernelError):  # it may have left. If the job is at fault, a new one says so.
            return process.answer_to(job, may_share)
    return _Process().answer_to(job, may_share)


class _Process:
    def __init__(self) -> None:
        environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
        self._messages = tempfile.TemporaryFile()  # noqa: SIM115 (close does it)
        self._child: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "microcosm64.compilers.kernels.freestanding"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._messages,
            env=environment | _UNTUNED | {"PYTHONIOENCODING": "utf-8"},
        )

    def answer_to(self, job: object, is_kept: bool) -> Any:
        with ExitStack() as ending:
            ending.callback(self.close)
            try:
                pickle.dump(job, self._child.stdin)
                self._child.stdin.flush()
                answer = marshal.load(self._child.stdout)
            except (OSError, EOFError):
                raise KernelError(self._last_words()) from None
            if is_kept and _idle.setdefault(os.getpid(), self) is self:
                ending.pop_all()
            return answer

    def close(self) -> None:
        with suppress(OSError), self._messages, self._child:
            self._child.kill()

    def _last_words(self) -> str:
        status = self._child.wait()
        self._messages.seek(0)
        words = self._messages.read().decode(errors="replace").strip().rpartition("\n")[2]
        return words or f"the kernel compiler stopped ({status})"


@atexit.register
def _close_the_idle_one() -> None:
    if process := _idle.pop(os.getpid(), None):
        process.close()
