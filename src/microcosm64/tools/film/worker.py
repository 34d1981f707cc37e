"""What runs on a worker."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from distributed import WorkerPlugin, get_worker

from microcosm64.errors import MicrocosmError
from microcosm64.tools.film.manifest import Manifest, engine_version
from microcosm64.tools.film.parcel import Parcel
from microcosm64.tools.film.recorder import Recorder, offscreen_window
from microcosm64.tools.film.shoot import driver, shoot_chunk
from microcosm64.tools.messages import describe
from microcosm64.tools.overwrites import guarding

Shot = tuple[str, dict[str, bytes]]
"""The driver that drew a chunk, and the chunk's files."""


@cache
def _drawing_thread() -> ThreadPoolExecutor:
    """A context belongs to one thread, and a process has one context, whatever threads Dask has."""
    return ThreadPoolExecutor(1, "drawing")


class Job(WorkerPlugin):  # type: ignore[misc]
    """As a plugin it reaches every worker, those that join or are restarted later too."""

    _loaded: ClassVar["Job | None"] = None

    def __init__(self, parcel: Parcel) -> None:
        self._parcel, self._is_over = parcel, False
        self._root: Path | None = None

    def teardown(self, worker: Any) -> None:
        self._is_over = True
        _drawing_thread().submit(self._unload)

    def _shoot(self, frames: range) -> Shot:
        parcel = self._parcel
        if parcel.version != engine_version():
            raise MicrocosmError(f"a worker has {engine_version()}, not {parcel.version}")
        try:
            with (
                redirect_stdout(sys.stderr),
                tempfile.TemporaryDirectory() as folder,
                guarding(parcel.replaced) as guard,
            ):
                self._stop_if_over(0)
                if Job._loaded is not self:
                    self._load()
                reel, output = parcel.reel, parcel.output
                shoot_chunk(self._recorder, reel, frames, output, Path(folder), self._stop_if_over)
                guard.check()
                return driver(), {file.name: file.read_bytes() for file in Path(folder).iterdir()}
        except (Exception, SystemExit) as error:
            message = describe(error).replace(str(self._root or "\0"), "")
            self._unload()
            raise MicrocosmError(f"on a worker: {message}") from None

    def _stop_if_over(self, frames: int) -> None:
        if self._is_over:
            raise MicrocosmError("the client has gone")

    def _load(self) -> None:
        if Job._loaded:
            Job._loaded._unload()
        Job._loaded, self._open = self, ExitStack()
        self._root = Path(
            self._open.enter_context(tempfile.TemporaryDirectory(prefix="microcosm-"))
        )
        with Manifest(self._parcel.baked).listening():
            show = self._parcel.unpack(self._root).load()
            self._open.enter_context(offscreen_window())
            self._recorder = self._open.enter_context(Recorder(show, self._parcel.exposure))

    def _unload(self) -> None:
        if Job._loaded is self:
            Job._loaded = None
            self._open.close()


def shoot(job_name: str, frames: range) -> Shot:
    job: Any = get_worker().plugins[job_name]
    shot: Shot = _drawing_thread().submit(job._shoot, frames).result()
    return shot
