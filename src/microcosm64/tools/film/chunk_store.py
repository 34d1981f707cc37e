"""Finished chunks, in a hidden folder beside the output, from which a film can be resumed."""

import hashlib
import json
import logging
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from microcosm64.files import overwrites
from microcosm64.files.staging import hidden_beside, make_hidden_folder
from microcosm64.paths import shown
from microcosm64.tools.film.manifest import describe_input

log = logging.getLogger(__name__)

FORMAT = 1
_OWN_NAMES = r"job\.json|[0-9a-f]{16}-\d+-\d+(\.json)?"


class ChunkStore:
    """`job` has a digest of each thing that the frames depend on. With None, nothing is kept."""

    def __init__(self, output: Path | None, job: dict[str, str] | None) -> None:
        self._job, self._drivers = job, set[str]()
        if output and job:
            self.folder = hidden_beside(output, ".chunks")
            for guard in overwrites.active:
                guard.require_no_input_in(self.folder)
            self._start_over_unless_same(job)
        elif output:
            self.folder = make_hidden_folder(Path(os.path.realpath(output)).parent)
        else:  # its frames are only read
            self.folder = Path(tempfile.mkdtemp(prefix=".microcosm-"))

    def folder_of(self, frames: range) -> Path:
        """A chunk's folder. It is named for its job, so that no other job can take it."""
        return self.folder / f"{_key(self._job)}-{frames.start}-{frames.stop}"

    def has(self, frames: range) -> bool:
        """Whether that chunk is there, and still whole."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            metadata = json.loads(self.folder_of(frames).with_suffix(".json").read_bytes())
            if metadata["files"] == _digests(self.folder_of(frames)):
                self._note_driver(metadata["driver"])
                return True
        return False

    @contextmanager
    def adding(self, frames: range, driver: str) -> Iterator[Path]:
        """Gives an empty folder to fill. It counts as that chunk once the block has ended well."""
        folder = self.folder_of(frames)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            yield folder
            metadata = {"driver": driver, "files": _digests(folder) if self._job else {}}
            folder.with_suffix(".json").write_text(json.dumps(metadata))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        self._note_driver(driver)

    def __enter__(self) -> "ChunkStore":
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        if failure and self._job and any(self.folder.glob("*-*.json")):
            log.info("finished chunks are in %s: the same command resumes", shown(self.folder))
        else:
            self._clear()

    def _clear(self) -> None:
        """Whatever else has been put in the folder stays."""
        for each in self.folder.glob("*"):
            if re.fullmatch(_OWN_NAMES, each.name):
                shutil.rmtree(each, ignore_errors=True)
                with suppress(OSError):
                    each.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    def _note_driver(self, driver: str) -> None:
        if self._drivers and driver not in self._drivers:
            others = " and ".join(sorted(self._drivers))
            log.warning(
                "chunks are drawn by different drivers, and may not match: %s and %s",
                others,
                driver,
            )
        self._drivers.add(driver)

    def _start_over_unless_same(self, job: dict[str, str]) -> None:
        file, before = self.folder / "job.json", None
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads(file.read_bytes())
            before = dict(stored["job"]) if stored["format"] == FORMAT else None
        if before != job:
            if before:
                changed = next(each for each in job | before if before.get(each) != job.get(each))
                log.info("starting over, since %s has changed", describe_input(changed))
            self._clear()
            self.folder.mkdir(exist_ok=True)
            file.write_text(json.dumps({"format": FORMAT, "job": job}, indent=1))


def _key(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def _digests(folder: Path) -> dict[str, str]:
    digests = {}
    for file in folder.iterdir():
        with file.open("rb") as stream:
            digests[file.name] = hashlib.file_digest(stream, "sha256").hexdigest()
    return digests
