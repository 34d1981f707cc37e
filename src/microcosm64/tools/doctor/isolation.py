"""Calls functions in a child process, so that a driver which crashes or hangs ends only one."""

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from microcosm64.errors import GLError
from microcosm64.gl.context import Closing

_Result = TypeVar("_Result")


class ChildProcess(Closing):
    """It starts at the first call, and again after one that it did not survive."""

    def __init__(self) -> None:
        self._process: Any = None

    def call(self, function: Callable[[], _Result], patience_s: float) -> _Result:
        """Raises a GLError if there is no answer. The function must raise nothing itself."""
        if not self._process:
            self._start()
        try:
            self._pipe.send(function)
            if self._pipe.poll(patience_s):
                result: _Result = self._pipe.recv()
                return result
            problem = f"it hung, and was stopped after {patience_s:g} s"
        except (EOFError, OSError):
            self._process.join()
            problem = f"the process died: {_cause(self._process.exitcode)}"
        self.close()
        raise GLError(problem)

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None

    def _start(self) -> None:
        spawning = multiprocessing.get_context("spawn")  # no driver survives a fork
        self._pipe, theirs = spawning.Pipe()
        process = spawning.Process(target=_serve, args=(theirs,))
        with theirs:
            process.start()
        self._process = process


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    with suppress(EOFError, BrokenPipeError):
        while True:
            function = pipe.recv()
            pipe.send(function())


def _cause(status: int) -> str:
    """Windows gives a status such as 0xc0000005, and the others a signal's number, negated."""
    return f"status {status:#x}" if status >= 0 else f"{signal.strsignal(-status)}"
