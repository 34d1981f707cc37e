"""One shader stage's final text, put together from its files, with a map back to their lines.

The map is needed because `#line` cannot be trusted: Mesa 22 drops its file number from
semantic errors. So the driver sees one plain text, and its line numbers are looked up here.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from microcosm64.compilers.glsl.dead_branches import Branches
from microcosm64.errors import MicrocosmError, ShaderError
from microcosm64.paths import beside, shown, why_missing

MAX_SOURCE_BYTES = 4 * 2**20
"""The limit for one file, and for a stage with everything that it includes."""
MAX_INCLUDE_DEPTH = 32
MAX_INCLUDED_FILES = 1024
MAX_REPEATS = 4096
"""Of files that stand in the text again, since the driver may have skipped them before."""
LIBRARY = Path(__file__).parents[2] / "glsl"

_COMMENT_OR_STRING = r'"[^"\n]*"|//(?:\\\n|[^\n])*|/\*(?s:.*?)(\*/|\Z)'
_GUARD = r"(?m)\s*(?:#\s*ifndef\s+(\w+)\s+#\s*define\s+\1[ \t]*$|#\s*pragma\s+once\b)"


class Line(NamedTuple):
    """A line of GLSL, and where its author wrote it."""

    text: str
    file: Path
    number: int
    fault: str = ""
    """The whole message, if it is an `#error` that stands for something that could not be done."""

    @property
    def place(self) -> str:
        return f"{shown(self.file)}:{self.number}"


@dataclass
class _Included:
    copies: int = 0
    brings: set[Path] | None = None
    """The files that each of its copies is sure to include, directly or not."""


class _Open(NamedTuple):
    """A file that is being read."""

    file: Path
    is_guarded: bool
    assumed: object
    """At its top level."""
    brings: set[Path]


class StageText:
    """The lines of a stage, without comments, and with every `#include` filled in.

    `defines` are the `#define` lines that will stand before it. With None they are not known, so a
    file under `#ifdef` is read in case, and a fault in it counts only if the driver gets there.
    `declare` gives the GLSL for a `tweak` or `track` pragma.
    """

    def __init__(
        self,
        defines: Iterable[str] | None = None,
        declare: "Callable[[str, Line, StageText], list[str]] | None" = None,
    ) -> None:
        self._declare = declare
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
        self.branches = Branches()
        self.branches.knows_defines = defines is not None
        for text in defines or ():
            self.branches.follow(*_directive(text))
        self._open: list[_Open] = []
        self._included: dict[Path, _Included] = {}
        self._length = self._repeats = 0

    def error(self, place: str, problem: str) -> ShaderError:
        return ShaderError(f"{place}: {problem}", self.files)

    def add_file(self, file: Path) -> None:
        """Add a file's lines."""
        file = Path(os.path.abspath(file))
        self._add_code(self._read(file, shown(file)), file, shown(file))

    def add_text(self, text: str, file: Path, first_line: int = 1) -> None:
        """Add lines that stand in `file` from `first_line` on."""
        self._add_lines(self._uncommented(text.replace("\r\n", "\n"), file), file, first_line)

    def _read(self, file: Path, place: str) -> str:
        self.files.setdefault(file, len(self.files))
        if len(self._open) > MAX_INCLUDE_DEPTH:
            raise self.error(place, f"includes may nest only {MAX_INCLUDE_DEPTH} deep")
        try:
            if not file.is_file():
                raise self.error(place, why_missing(file))
            self._require_room(file.stat().st_size, place)
            text = file.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise self.error(place, error.strerror or str(error)) from None
        if "\0" in text:
            raise self.error(place, "it is binary or UTF-16: save it as UTF-8 text")
        return self._uncommented(text, file)

    def _add_code(self, code: str, file: Path, place: str) -> set[Path]:
        """Add a whole file, and give those that it is sure to include."""
        self._charge(len(code), place)
        guard = re.match(_GUARD, code)
        if guard and guard[1] and self._open:
            self.branches.guards.add(guard[1])
        self._open.append(_Open(file, bool(guard), self.branches.here.assumed, set()))
        self._add_lines(code, file, 1)
        return self._open.pop().brings

    def _add_lines(self, code: str, file: Path, first_line: int) -> None:
        for line in _joined_lines(code, file, first_line):
            name, rest = _directive(line.text)
            is_dead = self.branches.here.is_dead
            if name == "include":
                self._include(line, rest)
            elif name == "version":
                self.version = self.version or line
            elif name == "extension":
                if not self.branches.is_certain:  # it loses its #if, and so may not insist
                    line = line._replace(text=re.sub(r":\s*require\b", ": enable", line.text))
                self.extensions += [] if is_dead else [line]
            elif name == "pragma" and rest.lower().split()[:1] == ["microcosm"]:
                if not is_dead:
                    self._pragma(line, rest[len("microcosm") :].strip())
            elif name != "line":  # the author's own #line would upset the map
                self.lines.append(line)
                self.branches.follow(name, rest)

    def _add_own(self, line: Line, texts: Iterable[str]) -> None:
        """Add lines of our making in the place of `line`."""
        for text in texts:
            self.lines.append(line._replace(text=text))
            self.branches.follow(*_directive(text))

    def _fail(self, line: Line, error: ShaderError) -> None:
        """At once, or else if the driver turns out to take this branch."""
        if self.branches.is_certain:
            raise error from None
        self.lines.append(line._replace(text="#error", fault=str(error)))

    def _pragma(self, line: Line, text: str) -> None:
        if self._declare and re.match(r"(?i)(tweak|track)\b", text):
            try:
                self._add_own(line, self._declare(text, line, self))
            except MicrocosmError as error:
                self._fail(line, self.error(line.place, str(error)))
        elif text.lower().startswith("channel"):
            self.channels.append(line)
        else:
            self.pragmas[" ".join(text.lower().split())] = line

    def _include(self, line: Line, argument: str) -> None:
        """A file counts once, however often it is included."""
        try:
            if self.branches.here.is_dead:  # a driver that thinks otherwise must not pass over it
                raise self.error(line.place, "this #include was taken to be under a false #if")
            file = self._file_named(line, argument)
            place = f"{line.place}: cannot include {shown(file)}"
            if self._is_open(file, place):
                return
            is_there = self.branches.is_defined(self._guard(file))
            code = "" if is_there else self._read(file, place)
        except ShaderError as error:
            self._fail(line, error)
            return
        if not is_there:
            self._add_copy(line, code, file, place)
        if self._open and self._open[-1].assumed == self.branches.here.assumed:
            self._open[-1].brings.update([file], self._included[file].brings or ())

    def _file_named(self, line: Line, argument: str) -> Path:
        name = re.fullmatch(r'"([^"]+)"|<([^>]+)>', argument)
        if not name:
            raise self.error(line.place, 'write #include "file", or #include <file> for a library')
        # Authors on Windows write backslashes.
        file = beside(line.file, name[1].replace("\\", "/")) if name[1] else LIBRARY / name[2]
        return Path(os.path.abspath(file))

    def _is_open(self, file: Path, place: str) -> bool:
        """Files may include each other only if they have guards, as in C."""
        same = [each for each in self._open if each.file == file]
        if same and not same[0].is_guarded:
            circle = " -> ".join([*(each.file.name for each in self._open), file.name])
            raise self.error(place, f"the includes go in a circle ({circle})")
        return bool(same)

    def _guard(self, file: Path) -> str:
        guard = f"MC_INCLUDED_{self.files.setdefault(file, len(self.files))}"
        self.branches.guards.add(guard)
        return guard

    def _add_copy(self, line: Line, code: str, file: Path, place: str) -> None:
        """Inside a guard, since the driver may have read an earlier copy."""
        included, guard = self._included.setdefault(file, _Included()), self._guard(file)
        self._repeats += bool(included.copies)
        included.copies += 1
        if len(self._included) > MAX_INCLUDED_FILES:
            raise self.error(place, f"a shader may include only {MAX_INCLUDED_FILES} files")
        if self._repeats > MAX_REPEATS:
            problem = f"files may be repeated under the driver's own #ifs only {MAX_REPEATS} times"
            raise self.error(place, f"{problem}: include it once, before them")
        self._add_own(line, [f"#ifndef {guard}"])
        self.branches.enter_copy(file, included.copies)
        self._add_own(line, [f"#define {guard}"])
        brings = self._add_code(code, file, place)
        self._add_own(line, ["#endif"])
        included.brings = brings if included.brings is None else included.brings & brings
        # Whichever copy the driver takes, it has now read all of these.
        for each in map(self._guard, (file, *included.brings)):
            if not self.branches.is_defined(each):
                self.branches.define(each, "")

    def _charge(self, length: int, place: str) -> None:
        self._length += length
        self._require_room(self._length, place)

    def _require_room(self, length: int, place: str) -> None:
        if length > MAX_SOURCE_BYTES:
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


def _directive(text: str) -> tuple[str, str]:
    """Its name and the rest of it, which are empty if the line is not a directive."""
    match = re.match(r"\s*#\s*(\w+)(.*)", text)
    return (match[1], match[2].strip()) if match else ("", "")


def _joined_lines(code: str, file: Path, number: int) -> Iterator[Line]:
    """With those that end in a backslash joined to the next, which GLSL does only from 4.20 on."""
    for text in re.split(r"(?<!\\)\n", code):
        yield Line(re.sub(r"\\(\n|\Z)", "", text), file, number)
        number += 1 + text.count("\n")
