"""An output is reserved, made in a hidden folder beside its place, and moved there when whole."""

import hashlib
import json
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from microcosm64.errors import OutputError
from microcosm64.files import overwrites, reads
from microcosm64.paths import shown

_SHARING_VIOLATION = 32

written: dict[Path, reads.Stamp] = {}
"""The outputs of this process, as it left them."""


def cannot_write(path: Path, cause: object) -> OutputError:
    reason = getattr(cause, "strerror", None) or cause
    return OutputError(f"cannot write {shown(path)}: {reason}")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report the system's errors inside the block as failures to write `path`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error) from None


def require_replaceable(path: Path) -> None:
    """A rename would replace a write-protected file, or a device, without a murmur."""
    with writing(path):
        if path.exists() and not path.is_file():
            raise cannot_write(
                path, "it is a folder" if path.is_dir() else "it is not a plain file"
            )
        if path.exists() and not os.access(path, os.W_OK):
            raise cannot_write(path, "it is write-protected")
        if sys.platform == "win32" and path.exists():
            try:
                os.rename(path, path)  # which changes nothing, but fails where a move would
            except PermissionError as error:
                if error.winerror == _SHARING_VIOLATION:
                    raise cannot_write(path, "another program has it open") from None


def require_folder(path: Path) -> Path:
    """Gives the place that `path` really is."""
    require_replaceable(path)
    real = Path(os.path.realpath(path))  # a link stays a link
    if not real.parent.is_dir():
        raise cannot_write(path, f"there is no folder {shown(real.parent)}")
    return real


def hidden_beside(path: Path, suffix: str) -> Path:
    """A hidden name that is the same for every path that leads to one place."""
    real = Path(os.path.realpath(path))
    key = hashlib.sha256(json.dumps(real.name).encode()).hexdigest()[:6]
    return real.with_name(f".{real.name[:60]}.{key}{suffix}")


def make_hidden_folder(parent: Path) -> Path:
    """Not by `mkdtemp`: on Windows, what is made in its folders stays private after a move."""
    folder = parent / f".microcosm-{secrets.token_hex(6)}"
    folder.mkdir()
    return folder


@contextmanager
def reserved(*outputs: Path, inputs: Iterable[Path] = ()) -> Iterator[overwrites.InputGuard]:
    """Holds a command's `outputs` from before it loads its source until they are in place.

    It raises OutputError if one cannot be written, is held by another command, is one of `inputs`,
    or is read inside the block.
    """
    with ExitStack() as stack:
        for output in outputs:
            require_folder(output)
            stack.enter_context(_locked(output))
        yield stack.enter_context(overwrites.guarding(outputs, inputs))


@contextmanager
def _locked(output: Path) -> Iterator[None]:
    """The lock is the system's, and ends with the process. Its file alone blocks nothing."""
    from filelock import FileLock, Timeout

    file = hidden_beside(output, ".lock")
    lock = FileLock(file, blocking=False)
    with writing(output):
        try:
            lock.acquire()
        except Timeout:
            raise cannot_write(output, "another command is writing it") from None
    try:
        yield
    finally:
        # While it is held, or it could be the next holder's. On Windows the release deletes it.
        with suppress(OSError):
            file.unlink()
        lock.release()


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A stand-in for `path`. If the block succeeds, all in its folder moves to `path`'s."""
    real = require_folder(path)
    with writing(path):
        folder = make_hidden_folder(real.parent)
    try:
        yield folder / real.name
        with writing(path):
            moves = {file: real.with_name(file.name) for file in sorted(folder.iterdir())}
            for guard in overwrites.active:
                guard.add_outputs(moves.values())
            for file, place in moves.items():
                require_replaceable(place)
                if place.exists():
                    shutil.copymode(place, file)
            for file, place in moves.items():
                file.replace(place)
                written[place] = reads.stamp(place)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_whole(path: Path, data: bytes) -> None:
    with staged(path) as stand_in, writing(path):
        stand_in.write_bytes(data)
