"""Output is made in a hidden folder beside its place, and moved there only when it is whole."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from microcosm64.errors import OutputError
from microcosm64.paths import shown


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


def require_folder(path: Path) -> Path:
    """Gives the place that `path` really is."""
    require_replaceable(path)
    real = Path(os.path.realpath(path))  # a link stays a link
    if not real.parent.is_dir():
        raise cannot_write(path, f"there is no folder {shown(real.parent)}")
    return real


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A stand-in for `path`. If the block succeeds, all in its folder moves to `path`'s."""
    real = require_folder(path)
    with writing(path):
        folder = Path(tempfile.mkdtemp(prefix=".microcosm-", dir=real.parent))
    try:
        yield folder / real.name
        with writing(path):
            moves = {file: real.with_name(file.name) for file in sorted(folder.iterdir())}
            for file, place in moves.items():
                require_replaceable(place)
                if place.exists():
                    shutil.copymode(place, file)
            for file, place in moves.items():
                file.replace(place)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_whole(path: Path, data: bytes) -> None:
    with staged(path) as stand_in, writing(path):
        stand_in.write_bytes(data)
