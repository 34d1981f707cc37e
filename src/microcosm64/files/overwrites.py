"""Keeps an output from replacing a file that its source reads, by whatever name."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from microcosm64.errors import OutputError
from microcosm64.files import reads
from microcosm64.paths import shown

_FileId = tuple[int, int] | str
"""The device and the inode, which all of a file's names share. With no inode, its real path."""


class _Refusal(BaseException):
    """Raised where the file is opened. A production's `except Exception` does not stop it."""


class InputGuard:
    """Knows the files that a command has read, and those that it is going to replace."""

    def __init__(self) -> None:
        self.outputs: dict[_FileId, Path] = {}
        """Only those that are there, since only they have anything to lose."""
        self._inputs: set[Path] = set()
        self._thread = threading.current_thread()

    def add_inputs(self, files: Iterable[Path]) -> None:
        self._inputs.update(files)

    def add_outputs(self, files: Iterable[Path]) -> None:
        """Refuse them if one has been read, or as soon as one is."""
        self.outputs |= {id: file for file in files if (id := _id_of(file))}
        self.check()

    def check(self) -> None:
        for file in tuple(self._inputs) if self.outputs else ():
            if problem := self._problem_with(file):
                raise OutputError(problem)

    def require_no_input_in(self, folder: Path) -> None:
        """`folder` is going to be deleted."""
        for file in tuple(self._inputs):
            if Path(os.path.realpath(file)).is_relative_to(folder):
                problem = f"the source reads {shown(file)}, which would be deleted with its folder"
                raise OutputError(f"{problem}: copy it elsewhere")

    def _on_read(self, file: Path) -> None:
        self._inputs.add(file)
        # A read by any other thread is found by the next `check`.
        is_own_thread = threading.current_thread() is self._thread
        if is_own_thread and self.outputs and (problem := self._problem_with(file)):
            raise _Refusal(problem)

    def _problem_with(self, file: Path) -> str:
        if not (id := _id_of(file)) or not (output := self.outputs.get(id)):
            return ""
        alias = "" if shown(file) == shown(output) else f" as {shown(file)}"
        return f"cannot write {shown(output)}: the source reads it{alias}, so name another output"


active: list[InputGuard] = []
"""Those of the commands that are running. Nothing is moved into place without asking them."""


@contextmanager
def guarding(outputs: Iterable[Path], inputs: Iterable[Path] = ()) -> Iterator[InputGuard]:
    """Raise OutputError if one of `outputs` is among `inputs`, or is read inside the block."""
    guard = InputGuard()
    guard.add_inputs(inputs)
    guard.add_outputs(outputs)
    active.append(guard)
    try:
        with reads.auditing(guard._on_read):
            yield guard
    except _Refusal as refusal:
        raise OutputError(str(refusal)) from None
    finally:
        active.remove(guard)


def _id_of(file: Path) -> _FileId | None:
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    # Some network and cloud drives on Windows give every file the inode 0.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(file)
