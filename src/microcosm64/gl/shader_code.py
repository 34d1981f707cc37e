"""The ways to give a program its GLSL: by a file's name, or as text."""

import linecache
from collections.abc import Sequence
from pathlib import Path

from microcosm64.compilers.glsl.parts import GlslFile, StagePart
from microcosm64.compilers.glsl.stage_text import StageText
from microcosm64.errors import ArgumentError
from microcosm64.paths import StrPath, beside, caller_file


class Glsl(StagePart):
    """GLSL as text, where a program would otherwise take a file's name."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise ArgumentError(f"Glsl takes a str, not {type(text).__name__}")
        self.text, self.file = text, caller_file()

    def _add_to(self, stage_text: StageText) -> None:
        # Errors give the Python file's own line if the text stands in it as a literal.
        before, found, _ = "".join(linecache.getlines(str(self.file))).partition(self.text or "\0")
        if found:
            stage_text.add_text(self.text, self.file, before.count("\n") + 1)
        else:
            text = self.text.removeprefix("\ufeff").replace("\r\n", "\n")
            stage_text.add_text(text, self.file.with_name(f"<GLSL from {self.file.name}>"))


Code = StrPath | StagePart | Sequence[StrPath | StagePart]
"""A stage: a file's name, a `Glsl`, or a list of those to be joined."""


def parts_of(code: Code, named_in: Path, is_text: bool = False) -> list[StagePart]:
    """A stage's parts, with its file names taken as relative to the file `named_in`.

    With `is_text`, a str is GLSL that is written in that file.
    """
    parts: list[StagePart] = []
    for part in code if isinstance(code, Sequence) and not isinstance(code, str) else [code]:
        if isinstance(part, str) and is_text:
            part = Glsl(part)
            part.file = named_in
        elif isinstance(part, str) and ("\n" in part or "main(" in part):
            raise ArgumentError("a str names a shader's file: wrap GLSL text in Glsl(...)")
        parts.append(part if isinstance(part, StagePart) else GlslFile(beside(named_in, part)))
    if not parts:
        raise ArgumentError("a shader stage needs at least one file or Glsl(...)")
    return parts
