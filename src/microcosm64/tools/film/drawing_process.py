"""A worker's child process, which loads a job bundle and draws its chunks on the main thread."""

import logging
import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from logging.handlers import BufferingHandler
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from microcosm64.errors import MicrocosmError
from microcosm64.files.overwrites import guarding
from microcosm64.tools.film.job_bundle import JobBundle
from microcosm64.tools.film.manifest import Manifest
from microcosm64.tools.film.recorder import Recorder, offscreen_window
from microcosm64.tools.film.write_chunks import driver, record_chunk
from microcosm64.tools.messages import describe


class DrawnChunk(NamedTuple):
    """A chunk's files, the driver that drew it, and what was logged meanwhile."""

    files: dict[str, bytes]
    driver: str
    warnings: list[str]


class _Parent:
    """Pickles from standard input and to standard output. The process ends when its input does.

    The production gets neither stream: it reads nothing, and prints to standard error.
    """

    def __init__(self) -> None:
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self.requests: SimpleQueue[Any] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def reply(self, answer: object) -> Any:
        """Send `answer`, and wait for the next request."""
        pickle.dump(answer, self._output)
        self._output.flush()
        return self.requests.get()

    def _listen(self) -> None:
        try:
            while True:
                self.requests.put(pickle.load(self._input))
        finally:
            os._exit(0)


def serve(folder: str) -> None:
    """The first request is a `JobBundle`, and each later one is a chunk's frames.

    After an error, that error is the reply to every request.
    """
    parent = _Parent()
    root, bundle = Path(folder).resolve(), parent.requests.get()
    try:
        _draw(bundle, root, parent.reply)
    except (Exception, SystemExit) as error:
        message = bundle.with_client_paths(describe(error), root)
    while True:
        parent.reply(MicrocosmError(f"on a worker: {message}"))


def _draw(bundle: JobBundle, root: Path, reply: Callable[[DrawnChunk | None], range]) -> None:
    log, logged = logging.getLogger("microcosm64"), BufferingHandler(sys.maxsize)
    log.addHandler(logged)
    log.propagate = False

    def draw_chunk(frames: range) -> DrawnChunk:
        logged.flush()  # the client has loaded the show too, and has had those warnings
        with tempfile.TemporaryDirectory(dir=root) as folder:
            record_chunk(
                recorder, bundle.schedule, frames, output, Path(folder), lambda count: None
            )
            guard.check()
            files = {file.name: file.read_bytes() for file in Path(folder).iterdir()}
        warnings = [bundle.with_client_paths(each.getMessage(), root) for each in logged.buffer]
        return DrawnChunk(files, driver(), warnings)

    with guarding(map(Path, bundle.replaced)) as guard, ExitStack() as stack:
        with Manifest(bundle.baked).listening():
            source, output = bundle.unpack(root)
            show = source.load()
            stack.enter_context(offscreen_window())
            recorder = stack.enter_context(Recorder(show, bundle.settings))
        frames = reply(None)
        while True:
            frames = reply(draw_chunk(frames))
