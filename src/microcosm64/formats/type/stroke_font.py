"""The built-in font: a geometric sans, drawn with a round pen. Its glyphs are in strokes.txt."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import pathops
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import parse_path

from microcosm64 import checks
from microcosm64.formats.outlines import encoded, quadratic
from microcosm64.formats.type.faces import Cluster, Glyphs

_EM, _CAP_HEIGHT, _X_HEIGHT = 100, 66, 46
"""In the units of strokes.txt, between the middles of strokes."""
_RADIUS_PER_WEIGHT = 0.0085
_DOTLESS = {"i": "\u0131", "j": "\u0237"}
_BELOW = "\u0327\u0328"
_MISSING = "\ufffd"
# The glyphs on the left, those on the right, and what is taken from the gap between them.
_KERNING = (
    ("AL", "TVWY'\"\u2019”", 8),
    ("AL", "vwyCGOQU", 3),
    ("FPTVWY", "AJ.,", 8),
    ("T", "acdegmnopqrsuvwxyz-", 11),
    ("VY", "acdegoqs-", 7),
    ("VWYF", "acdegmnopqrsu", 4),
    ("DO", "ATVXY", 3),
    ("KTVXY", "CGOQ", 3),
    ("frvwy", ".,", 6),
    ("fkrx", "acdegoq", 2),
)


@cache
def _glyphs() -> dict[str, tuple[int, int, int, str]]:
    """Each one's left bearing, width, right bearing and path."""
    table = {" ": (0, 20, 0, ""), "\xa0": (0, 20, 0, "")}
    for line in Path(__file__).with_name("strokes.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("//"):
            name, left, width, right, path = line.split(None, 4)
            key = chr(int(name[2:], 16)) if name.startswith("U+") else name
            table[key] = int(left), int(width), int(right), path
    return table


class StrokeFace:
    name = "the built-in font"

    def __init__(self, weight: float, grid: int | None) -> None:
        checks.number("weight", weight, 100, 900)
        self.grid = grid or 2 * _EM
        self._scale, self._radius = self.grid / _EM, weight * _RADIUS_PER_WEIGHT
        self.pen_radius = round(self._radius / _EM, 4)
        self.cap_height = (_CAP_HEIGHT + 2 * self._radius) / _EM

    def shape(self, line: str) -> list[Cluster]:
        texts = re.findall("(?s).[\u0300-\u036f]*", line)
        letters = [unicodedata.normalize("NFD", text) for text in texts]
        following = [each[0] for each in letters[1:]]
        return list(map(self._cluster, texts, letters, [*following, " "]))

    def outline(self, glyphs: Glyphs) -> str:
        path = pathops.Path()
        for glyph, x, y in glyphs:
            pen = TransformPen(path.getPen(), (self._scale, 0, 0, self._scale, x, y))
            parse_path(_glyphs()[glyph][3], pen)
        return encoded(quadratic(path), is_closed=False)

    def _cluster(self, text: str, letters: str, following: str) -> Cluster:
        is_missing = not _glyphs().keys() >= set(letters)
        base, marks = (_MISSING, "") if is_missing else (letters[0], letters[1:])
        left, width, right, _ = _glyphs()[base]
        x, y = left + self._radius, self._radius
        glyphs = [(_DOTLESS.get(base, base) if marks else base, x, y)]
        # A bolder pen needs more room between a letter and its mark.
        top = (_CAP_HEIGHT if base.isupper() or base in "bdfhklt" else _X_HEIGHT) + 2 * y
        for mark in marks:
            glyphs.append((mark, x + width / 2, y if mark in _BELOW else top))
            top += 0 if mark in _BELOW else 16
        closer = (by for a, b, by in _KERNING if base in a and following in b)
        advance = left + width + right + 2 * self._radius - next(closer, 0)
        placed = tuple((glyph, self._steps(x), self._steps(y)) for glyph, x, y in glyphs)
        return Cluster(text, placed, self._steps(advance), is_missing)

    def _steps(self, units: float) -> int:
        return round(units * self._scale)
