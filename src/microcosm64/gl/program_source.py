"""What a program is built from. A packed file has the minified result in place of all this."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from microcosm64.compilers.glsl.optional_functions import marked
from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.compilers.glsl.stage_text import Line, StageText
from microcosm64.errors import ArgumentError, ShaderError
from microcosm64.formats.pragmas import declarations
from microcosm64.gl.blocks import Block
from microcosm64.gl.compiler import link
from microcosm64.gl.shader_code import Code, parts_of
from microcosm64.gl.table import GL
from microcosm64.packing import report

_FULLSCREEN = Path(__file__).with_name("fullscreen.vert")

Defines = Mapping[str, bool | int | float | str]


class ProgramSource:
    """Of a fragment stage alone, of a vertex and a fragment stage, or of a compute stage."""

    def __init__(
        self,
        first: Code,
        second: Code | None,
        defines: Defines | None,
        blocks: Sequence[Block],
        named_in: Path,
        is_compute: bool,
    ) -> None:
        vertex, fragment = (_FULLSCREEN, first) if second is None else (first, second)
        if second is None and isinstance(first, StagePart):
            vertex = first._vertex or vertex
        codes = {GL.FRAGMENT_SHADER: fragment, GL.VERTEX_SHADER: vertex}
        codes = {GL.COMPUTE_SHADER: first} if is_compute else codes
        stages = {kind: parts_of(code, named_in) for kind, code in codes.items()}
        self._stages, self._blocks = stages, blocks
        self._defines = [_define(name, value) for name, value in (defines or {}).items()]
        self.entries = [parts[-1].file for parts in stages.values()]
        """The last file of each stage."""
        self.main_file = self.entries[0]
        self.files: frozenset[Path] = frozenset()
        """The files that the latest `assemble`, good or bad, depended on."""
        self.lines: dict[int, list[Line]] = {}
        self.glsl = ""
        """The text of all the stages."""
        self.pragmas: frozenset[str] = frozenset()
        self.tweaks: list[Any] = []
        report("program", self, first, second, defines, blocks)

    def assemble(self) -> None:
        """Read the files, and put each stage's final lines together."""
        major, minor = min(GL.version, (4, 5))
        version = Line(f"#version {major}{minor}0 core", self.main_file, 1)
        added = [*self._defines, *(block._glsl(at) for at, block in enumerate(self._blocks))]
        stages: dict[int, list[Line]] = {}
        pragmas: set[str] = set()
        tweaks = []
        self.files = frozenset()
        for kind, parts in self._stages.items():
            stage_text = StageText(self._defines, declarations)
            try:
                for part in parts:
                    part._add_to(stage_text)
            finally:
                self.files |= stage_text.files.keys()
            version = stage_text.version or version  # a later stage with none follows the first
            ours = [Line(text, parts[-1].file, 1) for text in added]
            stages[kind] = [version, *stage_text.extensions, *ours, *marked(stage_text)]
            pragmas |= stage_text.pragmas.keys()
            tweaks += stage_text.tweaks
        self.lines, self.pragmas, self.tweaks = stages, frozenset(pragmas), tweaks
        self.glsl = "\n".join(line.text for lines in stages.values() for line in lines)

    def link(self) -> int:
        """NVIDIA's compiler lays out each element of a sized storage array, and may hang on a long
        one. So a block's last array is given its length only if the code cannot do without it."""
        unsized = {b._glsl(at): b._glsl(at, False) for at, b in enumerate(self._blocks)}
        stages = {
            kind: [line._replace(text=unsized.get(line.text, line.text)) for line in lines]
            for kind, lines in self.lines.items()
        }
        if stages != self.lines:
            with suppress(ShaderError):
                program = link(stages, self.main_file)
                self.lines = stages
                return program
        try:
            return link(self.lines, self.main_file)
        except ShaderError as error:
            raise ShaderError(str(error), self.files) from None

    def has_pragma(self, word: str) -> bool:
        return word in self.pragmas


def _define(name: str, value: bool | int | float | str) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    is_finite = not isinstance(value, float) or math.isfinite(value)
    if not re.fullmatch(r"[A-Za-z_]\w*", name) or re.search(r"[\n\\]", text) or not is_finite:
        raise ArgumentError(f"defines: cannot write {name!r} = {value!r} as a #define")
    return f"#define {name} {text}"
