"""One shader stage's final text, put together from its files, with a map back to their lines.

The map is needed because `#line` cannot be trusted: Mesa 22 drops its file number from
semantic errors. So the driver sees one plain text, and its line numbers are looked up here.
"""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from microcosm64.errors import MicrocosmError, ShaderError
from microcosm64.paths import beside, shown, why_missing

MAX_SOURCE_BYTES = 4 * 2**20
"""The limit for one file, and for a stage with everything that it includes."""
MAX_INCLUDE_DEPTH = 32
MAX_INCLUDES = 1024
LIBRARY = Path(__file__).parent.parent / "glsl"

_COMMENT_OR_STRING = r'"[^"\n]*"|//(?:\\\n|[^\n])*|/\*(?s:.*?)(\*/|\Z)'


class Line(NamedTuple):
    """A line of GLSL, and where its author wrote it."""

    text: str
    file: Path
    number: int

    @property
    def place(self) -> str:
        return f"{shown(self.file)}:{self.number}"


class Listing:
    """The lines of a stage, without comments, and with every `#include` filled in."""

    def __init__(self) -> None:
        self.version: Line | None = None
        """The first `#version` that was met. It is taken out, to go at the very top."""
        self.extensions: list[Line] = []
        """The `#extension` lines, which must come before any declaration that the engine adds."""
        self.lines: list[Line] = []
        self.pragmas: dict[str, Line] = {}
        """What follows each `#pragma microcosm`, bar those below."""
        self.channels: list[Line] = []
        """The pragmas that wire a Shadertoy's inputs."""
        self.tweaks: list[Any] = []
        self.files: dict[Path, int] = {}
        """Every file that was read or looked for, numbered in that order."""
        self._open: list[Path] = []
        self._length = self._includes = 0

    def error(self, place: str, problem: str) -> ShaderError:
        return ShaderError(f"{place}: {problem}", self.files)

    def add_file(self, file: Path, included_by: Line | None = None) -> None:
        """Add a file's lines."""
        file = Path(os.path.abspath(file))
        self.files.setdefault(file, len(self.files))
        place = f"{included_by.place}: cannot include " if included_by else ""
        place += shown(file)
        if file in self._open:
            circle = " -> ".join(path.name for path in (*self._open, file))
            raise self.error(place, f"the includes go in a circle ({circle})")
        if len(self._open) > MAX_INCLUDE_DEPTH:
            raise self.error(place, f"includes may nest only {MAX_INCLUDE_DEPTH} deep")
        try:
            if not file.is_file():
                raise self.error(place, why_missing(file))
            self._charge(file.stat().st_size, place)
            text = file.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise self.error(place, error.strerror or str(error)) from None
        if "\0" in text:
            raise self.error(place, "it is binary or UTF-16: save it as UTF-8 text")
        self._open.append(file)
        self.add_text(text, file)
        self._open.pop()

    def add_text(self, text: str, file: Path, first_line: int = 1) -> None:
        """Add lines that stand in `file` from `first_line` on."""
        for number, code in enumerate(self._uncommented(text, file).split("\n"), first_line):
            line = Line(code, file, number)
            directive = re.match(r"\s*#\s*(\w+)(.*)", code)
            name, rest = (directive[1], directive[2].strip()) if directive else ("", "")
            if name == "include":
                self._include(line, rest)
            elif name == "version":
                self.version = self.version or line
            elif name == "extension":
                self.extensions.append(line)
            elif name == "pragma" and rest.lower().split()[:1] == ["microcosm"]:
                self._pragma(line, rest[len("microcosm") :].strip())
            elif name != "line":  # the author's own #line would upset the map
                self.lines.append(line)

    def _pragma(self, line: Line, text: str) -> None:
        if re.match(r"(?i)(tweak|track)\b", text):
            from microcosm64.tools.pragmas import declarations

            try:
                self.lines += (line._replace(text=t) for t in declarations(text, line, self))
            except MicrocosmError as error:
                raise self.error(line.place, str(error)) from None
        elif text.lower().startswith("channel"):
            self.channels.append(line)
        else:
            self.pragmas[" ".join(text.lower().split())] = line

    def _include(self, line: Line, argument: str) -> None:
        name = re.fullmatch(r'"([^"]+)"|<([^>]+)>', argument)
        if not name:
            raise self.error(line.place, 'write #include "file", or #include <file> for a library')
        # Authors on Windows write backslashes.
        file = beside(line.file, name[1].replace("\\", "/")) if name[1] else LIBRARY / name[2]
        file = Path(os.path.abspath(file))
        # A file counts once however often it is included. Only the driver knows which #if
        # branches are live, so the guard is left for it to judge.
        guard = f"MC_INCLUDED_{self.files.setdefault(file, len(self.files))}"
        self.lines += (line._replace(text=f"#{word} {guard}") for word in ("ifndef", "define"))
        self._includes += 1
        if self._includes > MAX_INCLUDES:
            raise self.error(line.place, f"a shader may not pass {MAX_INCLUDES} includes in all")
        self.add_file(file, line)
        self.lines.append(line._replace(text="#endif"))

    def _charge(self, length: int, place: str) -> None:
        self._length += length
        if self._length > MAX_SOURCE_BYTES:
            limit = MAX_SOURCE_BYTES // 2**20
            raise self.error(place, f"a shader and its includes may not pass {limit} MiB")

    def _uncommented(self, text: str, file: Path) -> str:
        """`text` with each line where it was. Some drivers take only ASCII, even in comments."""

        def blank(match: re.Match[str]) -> str:
            if match[0][0] == '"':
                return match[0]
            if match[1] == "":
                number = text.count("\n", 0, match.start()) + 1
                raise self.error(f"{shown(file)}:{number}", "this /* comment is never closed")
            breaks = match[0].count("\n")
            if not breaks:
                return " "
            # A comment inside a directive does not end the directive.
            before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
            return (" \\\n" if before.lstrip().startswith("#") else " \n") * breaks

        return re.sub(_COMMENT_OR_STRING, blank, text)
