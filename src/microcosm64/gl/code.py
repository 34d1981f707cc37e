"""The pieces that a shader stage is made of: files, and GLSL written in Python."""

import linecache
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from microcosm64.compilers.glsl.stage_text import Listing
from microcosm64.errors import ArgumentError
from microcosm64.paths import StrPath, beside, caller_file


class Piece(ABC):
    """Some GLSL, which is read each time that its program is built."""

    file: Path
    """Where it is written."""

    @abstractmethod
    def _add_to(self, listing: Listing) -> None: ...


class GlslFile(Piece):
    def __init__(self, file: Path) -> None:
        self.file = file

    def _add_to(self, listing: Listing) -> None:
        listing.add_file(self.file)


class Glsl(Piece):
    """GLSL as text, where a program would otherwise take a file's name."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise ArgumentError(f"Glsl takes a str, not {type(text).__name__}")
        self.text, self.file = text, caller_file()

    def _add_to(self, listing: Listing) -> None:
        # Errors give the Python file's own line if the text stands in it as a literal.
        before, found, _ = "".join(linecache.getlines(str(self.file))).partition(self.text or "\0")
        if found:
            listing.add_text(self.text, self.file, before.count("\n") + 1)
        else:
            text = self.text.removeprefix("\ufeff").replace("\r\n", "\n")
            listing.add_text(text, self.file.with_name(f"<GLSL from {self.file.name}>"))


Code = StrPath | Piece | Sequence[StrPath | Piece]
"""A stage: a file's name, a `Glsl`, or a list of those to be joined."""


def pieces_of(code: Code, named_in: Path) -> list[Piece]:
    """A stage's pieces, with its file names taken as relative to the file `named_in`."""
    pieces: list[Piece] = []
    for part in code if isinstance(code, Sequence) and not isinstance(code, str) else [code]:
        if isinstance(part, str) and ("\n" in part or "main(" in part):
            raise ArgumentError("a str names a shader's file: wrap GLSL text in Glsl(...)")
        pieces.append(part if isinstance(part, Piece) else GlslFile(beside(named_in, part)))
    if not pieces:
        raise ArgumentError("a shader stage needs at least one file or Glsl(...)")
    return pieces
