"""Shares a film's chunks among Dask's workers. Dask runs a lost worker's chunk again."""

import logging
import os
import re
import uuid
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from typing import Any

from microcosm64.errors import ArgumentError, MicrocosmError
from microcosm64.gl.context import Closing
from microcosm64.lazy import from_extra
from microcosm64.tools.film.chunk_store import ChunkStore
from microcosm64.tools.film.job_bundle import JobBundle
from microcosm64.tools.film.manifest import engine_version
from microcosm64.tools.film.write_chunks import Advance

with from_extra("cluster", "workers"):
    import distributed

from microcosm64.tools.film import worker

log = logging.getLogger(__name__)

CONNECT_S, _POLL_S = 15, 2


class Cluster(Closing):
    """So many `workers` on this machine, or those of the `scheduler` at that address."""

    def __init__(self, bundle: JobBundle, workers: int | None, scheduler: str | None) -> None:
        self._name, self._open = f"microcosm-{uuid.uuid4().hex}", ExitStack()
        self._warned: set[str] = set()
        try:
            self._client = self._connected(workers, scheduler)
            self._require_same_versions()
            self._client.register_plugin(worker.Job(bundle), name=self._name)
            if scheduler:
                self._open.callback(self._unregister_job)
        except BaseException:
            self.close()
            raise

    def record(
        self, store: ChunkStore, wanted: Iterable[range], advance: Advance
    ) -> Iterator[range]:
        """A `ChunkProducer`. Each worker has one chunk at a time, so memory stays flat."""
        remaining, is_waiting = iter(wanted), False
        running: dict[Any, range] = {}

        def submit(count: int) -> None:
            for frames in islice(remaining, max(count, 0)):
                key = f"{self._name}-{frames.start}"
                running[self._client.submit(worker.record, self._name, frames, key=key)] = frames

        while True:
            workers = len(self._checked(self._client.nthreads))
            if not workers and not is_waiting:
                log.info("waiting for a worker")
            is_waiting = not workers
            submit(max(workers, 1) - len(running))
            if not running:
                return
            with suppress(TimeoutError):
                distributed.wait(list(running), _POLL_S, "FIRST_COMPLETED")
            for future in [each for each in running if each.done()]:
                frames = running.pop(future)
                submit(workers - len(running))
                files, driver, logged = self._checked(future.result)
                future.release()
                self._warn(logged)
                with store.adding(frames, driver) as folder:
                    while files:
                        name, content = files.popitem()
                        (folder / name.replace("\\", "/").rpartition("/")[2]).write_bytes(content)
                advance(len(frames))
                yield frames

    def close(self) -> None:
        self._open.close()

    def _warn(self, messages: list[str]) -> None:
        """Once, however many workers say the same."""
        for message in messages:
            if message not in self._warned:
                self._warned.add(message)
                log.warning("%s", _as_shown(message))

    def _connected(self, workers: int | None, scheduler: str | None) -> Any:
        enter = self._open.enter_context
        enter(warnings.catch_warnings(action="ignore"))  # of other packages' versions, mostly
        dask_log = logging.getLogger("distributed")
        self._open.callback(dask_log.setLevel, dask_log.level)
        dask_log.setLevel(logging.CRITICAL)
        cluster: Any = scheduler
        if workers:
            cluster = enter(
                distributed.LocalCluster(
                    n_workers=workers,
                    threads_per_worker=1,
                    memory_limit=0,
                    preload=[worker.IGNORE_CTRL_C],
                    host="127.0.0.1",
                    dashboard_address=None,
                    scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                    silence_logs=logging.CRITICAL,
                )
            )
        elif not (scheduler or "").strip():
            raise ArgumentError("the scheduler's address is empty")
        try:
            return enter(distributed.Client(cluster, timeout=CONNECT_S))
        except (OSError, ValueError) as error:
            raise ArgumentError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None

    def _require_same_versions(self) -> None:
        for address, theirs in self._client.run(engine_version, on_error="return").items():
            if theirs != engine_version():
                raise MicrocosmError(
                    f"the worker {address} has {theirs}, but this machine has {engine_version()}: "
                    "install the same on all"
                )

    def _checked(self, call: Any) -> Any:
        """The result of a call to Dask, with its failures as our errors."""
        try:
            return call()
        except distributed.KilledWorker:
            raise MicrocosmError("one chunk has killed every worker that tried it") from None
        except (distributed.CancelledError, OSError) as error:
            raise MicrocosmError(f"the scheduler has gone: {error}") from None

    def _unregister_job(self) -> None:
        with suppress(Exception):  # the scheduler may be what failed
            if self._client.status == "running":
                self._client.unregister_worker_plugin(self._name)


def _as_shown(message: str) -> str:
    """With the paths that are inside the working directory made relative to it."""
    return re.sub(rf"(?<!\S){re.escape(os.path.join(os.getcwd(), ''))}", "", message)
