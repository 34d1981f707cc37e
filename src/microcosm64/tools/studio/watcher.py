"""Tells which of a changing set of files have been saved."""

import logging
import os
import threading
from pathlib import Path
from queue import Empty, SimpleQueue

from microcosm64.files import reads
from microcosm64.gl.context import Closing

log = logging.getLogger(__name__)

# A save is often several events: truncate and write, or write and rename. They count as one once
# there has been a short quiet, or after the longest wait if the saves never let up.
QUIET_MS, LONGEST_WAIT_MS = 15, 100
POLL_S = 0.1


class Watcher(Closing):
    """Watches folders rather than files, since many editors save by replacing the file."""

    def __init__(self) -> None:
        self._files: frozenset[Path] = frozenset()
        self._saved: SimpleQueue[Path] = SimpleQueue()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._must_poll = False

    def saved_among(self, files: frozenset[Path]) -> set[Path]:
        """Watch `files` from now on, and give those that may have changed since the last call."""
        if files != self._files or not (self._thread and self._thread.is_alive()):
            self.close()
            self._files, self._stop = files, threading.Event()
            self._thread = threading.Thread(target=self._watch, name="watcher", daemon=True)
            self._thread.start()
        saved = set()
        try:
            while True:
                saved.add(self._saved.get_nowait())
        except Empty:
            return saved

    def report_all(self) -> None:
        """The next call gives every file, without waiting for word of a save."""
        for file in self._files:
            self._saved.put(file)

    def close(self) -> None:
        if self._thread:
            self._stop.set()
            self._thread.join()

    def _watch(self) -> None:
        try:
            if not self._must_poll:
                self._listen()
        except Exception as error:  # no watches are left, say, or a name is not UTF-8
            reason = str(error).partition("\n")[0] or repr(error)
            log.warning("cannot watch for saves, so the files are polled: %s", reason)
            self._must_poll = True
        if self._must_poll:
            self._poll()

    def _poll(self) -> None:
        stamps: dict[Path, reads.Stamp] = {}
        while not self._stop.is_set():
            before, stamps = stamps, {file: reads.stamp(file) for file in self._files}
            for file, _ in stamps.items() - before.items():
                self._saved.put(file)
            self._stop.wait(POLL_S)

    def _listen(self) -> None:
        import watchfiles

        # A link changes when it is pointed elsewhere, and when what it points to is saved.
        places = {
            (place, file)
            for file in self._files
            for place in (file.parent.resolve() / file.name, Path(os.path.realpath(file)))
        }
        folders = _nearest_folders(places)
        if not folders:
            self._stop.wait()
            return
        batches = watchfiles.watch(
            *folders,
            watch_filter=None,
            debounce=LONGEST_WAIT_MS,
            step=QUIET_MS,
            stop_event=self._stop,
            rust_timeout=LONGEST_WAIT_MS,
            yield_on_timeout=True,
            recursive=False,
            ignore_permission_denied=False,  # or it ignores every failure to watch a folder
        )
        try:
            for number, batch in enumerate(batches):
                touched = {Path(path) for _, path in batch}
                for place, file in places:
                    # The first batch shows that the watch is on. Any file may have changed before.
                    if number == 0 or place in touched:
                        self._saved.put(file)
                if touched & folders or _nearest_folders(places) != folders:
                    return  # a folder came or went, and the next call starts a watch that knows it
        except FileNotFoundError:
            if _nearest_folders(places) == folders:
                raise


def _nearest_folders(places: set[tuple[Path, Path]]) -> set[Path]:
    """Each place's folder or, where that does not exist yet, the nearest one above it."""
    parents = {place.parent for place, _ in places}
    return {next(p for p in (parent, *parent.parents) if p.is_dir()) for parent in parents}
