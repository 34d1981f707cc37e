"""Paths as authors write them: relative to the file that names them."""

import os
import sys
from pathlib import Path

StrPath = str | os.PathLike[str]


def caller_file() -> Path:
    """The file whose code called the function that asks.

    Code with no file, such as a notebook's cell, counts as being in the working directory.
    """
    return Path(sys._getframe(2).f_globals.get("__file__") or "<input>").absolute()


def beside(file: Path, path: StrPath) -> Path:
    """Where `path` leads when `file` names it."""
    return file.parent / os.path.expanduser(path)


def shown(path: Path) -> str:
    """A path for a message: relative to the working directory, if it is inside that."""
    full, here = Path(os.path.abspath(path)), Path.cwd()
    return str(full.relative_to(here) if full.is_relative_to(here) else full)


def why_missing(path: Path) -> str:
    """Why `path` is not a file. A name from Windows or macOS may be wrong only in its case."""
    if os.path.isdir(path):
        return "it is a folder"
    if os.path.isdir(path.parent):
        for other in path.parent.iterdir():
            if other.name != path.name and other.name.casefold() == path.name.casefold():
                return f"no such file, but there is {other.name!r} (letter case matters)"
    return "no such file"
