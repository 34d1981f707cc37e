"""Fonts, and the setting of text in lines."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from microcosm64 import checks
from microcosm64.assets import asset
from microcosm64.paths import StrPath, beside, caller_file
from microcosm64.render.canvas.curves import decoded, numbers
from microcosm64.render.canvas.drawing import Drawing, Shape

Align = Literal["left", "center", "right"]
VerticalAlign = Literal["top", "middle", "bottom"]

MAX_CHARACTERS = 20_000
# A line may break after spaces or a hyphen, and round an ideograph or a kana, though not after an
# opening bracket or before closing punctuation.
_WORD = (
    r"[「『(【《]*[\u2e80-\u9fff][、。」』】》ー々\uff01\uff09\uff0c\uff1a\uff1b\uff1f]* *"
    r"|-?[^ \u2e80-\u9fff-]*-* *"
)


class _OpenTable(list[Any]):
    """A font's table while its file is at hand. It gains whatever each new line needs.

    The packer stores the list as its rehearsal left it, so a packed file has only what was used.
    """

    def __init__(self, face: Any) -> None:
        super().__init__([b"", face.kerning, face.respelled, *face.metrics])
        self.face = face

    def add(self, glyphs: dict[str, str], new: dict[str, str]) -> None:
        glyphs |= new
        self[0] += "".join(f"{key}{code}\0" for key, code in new.items()).encode()


class Font:
    """A TrueType or OpenType font, or with no `path` the built-in one.

    `weight` is from 100 to 900, for the built-in font or a variable one, and `axes` sets a variable
    font's others. `features` switches OpenType's, as in `{"tnum": True, "liga": False}`.
    `characters` are packed whether or not the packer sees them drawn: list those of any text that
    is made at run time. Points are rounded to `grid` steps to the em, if that is given, which makes
    a smaller packed file.
    """

    def __init__(
        self,
        path: StrPath | None = None,
        *,
        weight: float | None = None,
        axes: Mapping[str, float] | None = None,
        features: Mapping[str, int] | None = None,
        characters: str = "",
        grid: int | None = None,
    ) -> None:
        caller = caller_file()
        self._glyph_table = asset(
            "font", lambda: _open(caller, path, weight, axes, features, characters, grid)
        )
        code, self._kerning, self._respelled, self._grid, self._cap_height, self._pen_radius = (
            self._glyph_table
        )
        self._glyphs = {each[:1]: each[1:] for each in code.decode().split("\0")}

    def typeset(
        self,
        text: str,
        *,
        align: Align = "left",
        valign: VerticalAlign | None = None,
        width: float | None = None,
        tracking: float = 0.0,
        leading: float = 1.25,
    ) -> Drawing:
        """The text as a white drawing, in ems. `align` and `valign` say where its origin is.

        With no `valign` that is on the first baseline.
        Lines break at "\\n", and between words so that they fit in `width`. `tracking` is added
        between letters, and `leading` is from one baseline to the next.
        """
        if __debug__:
            _check(text, align, valign, width, tracking, leading)
        lines = text.split("\n")
        if width:
            lines = [line for each in lines for line in self._wrapped(each, width, tracking)]
        y = 0.0
        if valign:
            drop = (len(lines) - 1) * leading
            y = drop - (drop + self._cap_height) * {"top": 1, "middle": 0.5, "bottom": 0}[valign]
        shapes: list[Shape] = []
        for line in lines:
            placed, length = self._set_line(line, tracking)
            left = 0 if align == "left" else length / 2 if align == "center" else length
            shapes += [(curves, x - left, y, (1, 1, 1, 1)) for curves, x in placed if curves]
            y -= leading
        return Drawing(shapes, self._grid, self._pen_radius)

    def _set_line(self, line: str, tracking: float) -> tuple[list[Any], float]:
        """Each glyph's curves and x, and the line's length."""
        if isinstance(self._glyph_table, _OpenTable):
            self._glyph_table.add(self._glyphs, self._glyph_table.face.learn(line))
        line = self._respelled.get(line, line)
        placed, x = [], 0.0
        for index, key in enumerate(line):
            code = self._glyphs.get(key, "\1")
            placed.append((decoded(code[1:], self._grid), x))
            x += (numbers(code[0])[0] + self._kerning.get(line[index : index + 2], 0)) / self._grid
            x += tracking
        return placed, x - tracking

    def _wrapped(self, paragraph: str, width: float, tracking: float) -> Iterator[str]:
        line, length = "", 0.0
        for word in filter(None, re.findall(_WORD, paragraph)):
            if line and length + self._set_line(word.rstrip(" "), tracking)[1] > width:
                yield line.rstrip(" ")
                line, length = "", 0
            line += word
            length += self._set_line(word, tracking)[1] + tracking
        yield line.rstrip(" ")


def _check(
    text: str, align: str, valign: object, width: float | None, tracking: float, leading: float
) -> None:
    checks.kind("text", text, str)
    checks.whole("the number of characters in a text", len(text), 0, MAX_CHARACTERS)
    checks.choice("align", align, ("left", "center", "right"))
    checks.choice("valign", valign, ("top", "middle", "bottom", None))
    checks.vector("tracking and leading", (tracking, leading), 2)
    if width is not None:
        checks.positive("width", width)


def _open(
    caller: Path,
    path: StrPath | None,
    weight: float | None,
    axes: Mapping[str, float] | None,
    features: Mapping[str, int] | None,
    characters: str,
    grid: int | None,
) -> list[Any]:
    from microcosm64.lazy import from_extra

    with from_extra("type", "fonts and SVG"):
        from microcosm64.formats.type.glyph_table import open_font

    file = None if path is None else beside(caller, path)
    table = _OpenTable(open_font(file, weight, axes or {}, features or {}, grid))
    table.add({}, table.face.declare(characters))
    return table
