"""What runs on a worker. It leaves the drawing to a child process.

On macOS only a main thread can open a window, and a worker's is taken by Dask.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from typing import IO, Any, cast

from distributed import WorkerPlugin, get_worker

from microcosm64.errors import MicrocosmError
from microcosm64.tools.film.drawing_process import DrawnChunk
from microcosm64.tools.film.job_bundle import JobBundle
from microcosm64.tools.film.manifest import engine_version

IGNORE_CTRL_C = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)"
"""It reaches every process in the terminal, and it is for the client to stop its workers."""
_START = f"""{IGNORE_CTRL_C}
import sys
sys.path[:] = sys.argv[2:]
from microcosm64.tools.film.drawing_process import serve
serve(sys.argv[1])"""

_drawing = threading.Lock()
"""A worker draws one chunk at a time, whatever threads Dask has."""
_starting_or_stopping = threading.Lock()


class _Child:
    """A process that is running `drawing_process.serve`."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="microcosm-", ignore_cleanup_errors=True)
        command = sys.executable, "-P", "-c", _START, self._folder.name, *sys.path
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def ask(self, request: JobBundle | range) -> Any:
        """Raises EOFError if the process has ended."""
        try:
            pickle.dump(request, self._requests)
            self._requests.flush()
            reply = pickle.load(self._replies)
        except (OSError, ValueError, pickle.UnpicklingError):
            raise EOFError from None
        if isinstance(reply, MicrocosmError):
            raise reply
        return reply

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in self._requests, self._replies:
            with suppress(OSError):
                pipe.close()
        self._folder.cleanup()


class Job(WorkerPlugin):  # type: ignore[misc]
    """As a plugin it reaches every worker, those that join or are restarted later too."""

    def __init__(self, bundle: JobBundle) -> None:
        self._bundle, self._is_over = bundle, False
        self._child: _Child | None = None

    def teardown(self, worker: Any) -> None:
        with _starting_or_stopping:
            self._is_over = True
            if self._child:
                self._child.close()

    def _record(self, frames: range) -> DrawnChunk:
        if self._bundle.version != engine_version():
            raise MicrocosmError(f"a worker has {engine_version()}, not {self._bundle.version}")
        try:
            return cast(DrawnChunk, (self._child or self._start()).ask(frames))
        except EOFError:
            if self._is_over:
                raise MicrocosmError("the client has gone") from None
        # The driver has crashed, say. Dask gives the chunk of a worker that dies to another.
        self.teardown(None)
        os._exit(1)

    def _start(self) -> _Child:
        with _starting_or_stopping:
            if self._is_over:
                raise EOFError
            self._child = _Child()
        self._child.ask(self._bundle)
        return self._child


def record(job_name: str, frames: range) -> DrawnChunk:
    job: Job = get_worker().plugins[job_name]
    with _drawing:
        return job._record(frames)
