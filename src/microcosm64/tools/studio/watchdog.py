"""Warns of a production's code that does not return, and stops it at a save or at Esc."""

from __future__ import annotations

import _thread
import ctypes
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from traceback import walk_stack
from types import FrameType
from typing import Any, ClassVar

from microcosm64.audio.prerender import Prerender
from microcosm64.files.reads import is_a_librarys
from microcosm64.gl.context import Closing
from microcosm64.paths import shown

log = logging.getLogger(__name__)

WARN_AFTER_S = 5.0
_POLL_S = 0.1
_GRACE_S = 2.0
"""How long the main thread has to answer a signal, and code has to stop after Esc."""
_WAKE: int = getattr(signal, "SIGURG", signal.SIGILL)
"""A signal that nothing else uses. Windows has few, and there it is only simulated."""


class Stopped(BaseException):
    """Raised in code that a save has outdated. Its own `except Exception` does not catch it."""


class Quit(BaseException):
    """Raised in code that is still running at Esc."""


@dataclass
class _Call:
    """One call from the engine into the production."""

    frame: FrameType
    began: float
    is_reported: bool = False
    was_stopped: bool = False
    is_unstoppable: bool = False


class Watchdog(Closing):
    """Watches the thread that makes it, and the music's. Time alone never stops their code."""

    owns_process: ClassVar[bool] = False
    """Whether Esc and Ctrl-C may end the process, when the code cannot be stopped."""

    def __init__(self) -> None:
        self.is_outdated: Callable[[], bool] = lambda: False
        """Whether there has been a save that would replace the running code."""
        self.is_closing: Callable[[], bool] | None = None
        """Whether the user has asked the window to close. Another thread calls it, on Linux."""
        self._ident = threading.get_ident()
        self._callers = {frame for frame, _ in walk_stack(sys._getframe())}
        self._calls: dict[int, _Call] = {}
        self._woken_at: float | None = None
        self._closing_at: float | None = None
        self._can_stop = threading.current_thread() is threading.main_thread()
        if self._can_stop:  # only that thread hears signals
            self._handler = signal.signal(_WAKE, self._on_wake)
        self._signals, self._signal_writer = socket.socketpair()
        for end in self._signals, self._signal_writer:
            end.setblocking(False)
        if self._can_stop and self.owns_process:
            signal.set_wakeup_fd(self._signal_writer.fileno(), warn_on_full_buffer=False)
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._done.set()
        self._thread.join()
        self._calls, self._callers = {}, set()
        if self._can_stop:
            self._can_stop = False
            signal.signal(_WAKE, self._handler or signal.SIG_DFL)
            if self.owns_process:
                signal.set_wakeup_fd(-1)
        self._signals.close()
        self._signal_writer.close()

    @property
    def _quit_key(self) -> str:
        return "Esc" if self.is_closing else "Ctrl-C"

    def _watch(self) -> None:
        while not self._done.wait(_POLL_S):
            tops = sys._current_frames()
            self._follow_calls(tops)
            if not (late := {ident for ident, call in self._calls.items() if call.is_reported}):
                self._woken_at = None
                continue
            if _is_past_grace(self._woken_at):
                self._act_for_main_thread()
            self._wake()
            # A prerender is closed once its music has been replaced, and that waits for its thread.
            if any(f.f_code is Prerender.close.__code__ for f, _ in walk_stack(tops[self._ident])):
                for ident in late - {self._ident}:
                    raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    raise_in(ctypes.c_ulong(ident), ctypes.py_object(Stopped))
            if self.owns_process and _is_past_grace(self._closing_at):
                os._exit(0)

    def _follow_calls(self, tops: dict[int, FrameType]) -> None:
        music = (each.ident for each in threading.enumerate() if each.name == "prerender")
        watched, calls = {self._ident, *music}, {}
        for ident, top in tops.items():
            if ident in watched and (frames := self._productions_frames(top)):
                call = self._calls.get(ident)
                if not call or call.frame is not frames[-1]:
                    call = _Call(frames[-1], perf_counter())
                if not call.is_reported and perf_counter() - call.began >= WARN_AFTER_S:
                    place = f"{shown(Path(frames[0].f_code.co_filename))}:{_line_of(frames[0])}"
                    advice = f"the next save stops it, and {self._quit_key} quits"
                    log.warning("%s is still running after %g s: %s", place, WARN_AFTER_S, advice)
                    call.is_reported = True
                calls[ident] = call
        self._calls = calls

    def _wake(self) -> None:
        """Have the main thread run `_on_wake`, between two instructions or in a system call."""
        self._woken_at = self._woken_at or perf_counter()
        if self._can_stop and sys.platform == "win32":
            _thread.interrupt_main(_WAKE)
        elif self._can_stop:
            signal.pthread_kill(self._ident, _WAKE)

    def _act_for_main_thread(self) -> None:
        """It is in machine code, such as a kernel, where Python handles no signal."""
        if sys.platform == "linux":
            self._check_closing()
        call = self._calls.get(self._ident)
        if call and not call.is_unstoppable and self.is_outdated():
            call.is_unstoppable = True
            log.warning("it cannot be stopped until its call returns, but %s quits", self._quit_key)
        with suppress(BlockingIOError):
            handlers = map(signal.getsignal, self._signals.recv(2**20))
            if signal.default_int_handler in handlers:
                os._exit(130)

    def _check_closing(self) -> None:
        if not self._closing_at and self.is_closing and self.is_closing():
            self._closing_at = perf_counter()

    def _on_wake(self, number: int, top: FrameType | None) -> None:
        self._woken_at = None
        with suppress(OSError):
            self._signals.recv(2**20)  # these have been handled
        self._check_closing()
        call, frames = self._calls.get(self._ident), self._productions_frames(top)
        if not (call and call.is_reported and frames and frames[-1] is call.frame):
            return
        if not (self._closing_at or self.is_outdated()):
            return
        stop = Quit if self._closing_at else Stopped
        # Numba, say, is of no more use once it has been interrupted. It gets to finish.
        is_safe = stop is Quit or not _is_in_a_package(top, frames[0])
        if call.was_stopped or not is_safe:  # a bare `except` in the loop will have caught it
            _raise_at_next_line(stop, frames)
        call.was_stopped = True
        if is_safe:
            raise stop

    def _productions_frames(self, top: FrameType | None) -> list[FrameType]:
        """From the innermost. There are none while a debugger has halted the code."""
        frames = [frame for frame, _ in walk_stack(top)] if top else []
        if any(_module_of(frame) in ("bdb", "_pydevd_bundle") for frame in frames):
            return []
        called = (frame for frame in frames if frame not in self._callers)
        return [frame for frame in called if not is_a_librarys(Path(frame.f_code.co_filename))]


def _is_past_grace(since: float | None) -> bool:
    return since is not None and perf_counter() - since > _GRACE_S


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _line_of(frame: FrameType) -> int:
    """The jump at a loop's end may have no line, and then it is the last one before that."""
    lines = (line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti)
    return [frame.f_code.co_firstlineno, *lines][-1]


def _is_in_a_package(top: FrameType | None, caller: FrameType) -> bool:
    """Whether `caller` is waiting for the engine, or for a library that is not Python's own."""
    while top and top is not caller:
        if _module_of(top) not in sys.stdlib_module_names:
            return True
        top = top.f_back
    return False


def _raise_at_next_line(stop: type[BaseException], frames: list[FrameType]) -> None:
    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            raise stop  # which also ends the tracing
        if event == "return" and frame is frames[-1]:
            sys.settrace(None)
        return trace

    for frame in frames:
        frame.f_trace = trace
    sys.settrace(lambda frame, event, argument: None)
