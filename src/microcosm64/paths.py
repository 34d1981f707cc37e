"""Paths as authors write them: relative to the file that names them."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from microcosm64.errors import ArgumentError, brief, suggestion

StrPath = str | os.PathLike[str]


def caller_file() -> Path:
    """The file whose code called the function that asks.

    Code with no file, such as a notebook's cell, counts as being in the working directory.
    """
    return Path(sys._getframe(2).f_globals.get("__file__") or "<input>").absolute()


def beside(file: Path, path: StrPath) -> Path:
    """Where `path` leads when `file` names it."""
    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"a file's name must be a str or a Path, not {brief(path)}")
    return file.parent / os.path.expanduser(path)


def shown(path: Path) -> str:
    """A path for a message: relative to the working directory, if it is inside that."""
    full, here = Path(os.path.abspath(path)), Path.cwd()
    return str(full.relative_to(here) if full.is_relative_to(here) else full)


def why_missing(path: Path, also_known: Sequence[str] = ()) -> str:
    """Why `path` is not a file. A name from Windows or macOS may be wrong only in its case."""
    if os.path.isdir(path):
        return "it is a folder"
    others = os.listdir(path.parent) if os.path.isdir(path.parent) else []
    for other in others:
        if other != path.name and other.casefold() == path.name.casefold():
            return f"no such file, but there is {other!r} (letter case matters)"
    return "no such file" + suggestion(path.name, [*also_known, *others], 0.8)
