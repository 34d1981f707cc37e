"""Shaped text in a form that the runtime can set with no library.

The runtime knows only characters, each with an outline and an advance, and kerning between pairs.
A line that needs more is respelled: its clusters are put in order from left to right, and any that
is not one character's usual glyph, such as a ligature or a joined form, gets a private character.
"""

import logging
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from pathlib import Path

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.formats.outlines import spelled
from microcosm64.formats.type.faces import MAX_GRID, Cluster, FileFace, Glyphs
from microcosm64.formats.type.stroke_font import StrokeFace

log = logging.getLogger(__name__)

MAX_DECLARED = 20_000
_MOST_KERNED = 256
"""Only the first so many declared characters are kerned, since each pair has to be shaped."""
_FIRST_PRIVATE = 0x100000
_REMEMBERED_LINES = 65536
_BLANKS = str.maketrans({"\t": "    ", "\r": ""} | dict.fromkeys(map(chr, (0, 0xFEFF)), ""))


def open_font(
    file: Path | None,
    weight: float | None,
    axes: Mapping[str, float],
    features: Mapping[str, int],
    grid: int | None,
) -> "GlyphTable":
    checks.kind("axes", axes, Mapping)
    checks.kind("features", features, Mapping)
    if grid is not None:
        checks.whole("grid", grid, 16, MAX_GRID)
    if file:
        axes = axes if weight is None else {**axes, "wght": weight}
        return GlyphTable(FileFace(file, axes, features, grid))
    if axes or features:
        raise ArgumentError("the built-in font has a weight, but no other axes and no features")
    return GlyphTable(StrokeFace(400 if weight is None else weight, grid))


class GlyphTable:
    def __init__(self, face: FileFace | StrokeFace) -> None:
        self._face = face
        self.metrics = face.grid, round(face.cap_height, 3), face.pen_radius
        self.kerning: dict[str, int] = {}
        self.respelled: dict[str, str] = {}
        self._given: set[str] = set()
        self._private: dict[tuple[Glyphs, int], str] = {}
        self._warned: set[str] = set()
        self._shape = lru_cache(_REMEMBERED_LINES)(face.shape)
        self._spell = lru_cache(_REMEMBERED_LINES)(self._spelling)

    def learn(self, line: str) -> dict[str, str]:
        """Note what the line needs. Gives the new characters, each with its advance and outline."""
        new = {
            key: spelled([cluster.advance]) + self._face.outline(cluster.glyphs)
            for key, cluster in self._spell(line).items()
            if key not in self._given
        }
        self._given.update(new)
        return new

    def declare(self, characters: str) -> dict[str, str]:
        """As `learn`, for any line of these characters."""
        checks.kind("characters", characters, str)
        distinct = list(dict.fromkeys(characters.replace("\n", "")))
        checks.whole("the number of characters", len(distinct), 0, MAX_DECLARED)
        for first, second in product(distinct[:_MOST_KERNED], repeat=2):
            if kerning := self._kerning(first, second):
                self.kerning[first + second] = kerning
        return {key: code for each in distinct for key, code in self.learn(each).items()}

    def _spelling(self, line: str) -> dict[str, Cluster]:
        """The characters that stand for the line's clusters."""
        used, keys, following = {}, [], ""
        for cluster in reversed(self._face.shape(line.translate(_BLANKS))):
            if cluster.is_missing:
                self._warn(cluster.text)
            key, usual = cluster.text, self._usual(cluster.text)
            kerning = self._kerning(key, following)
            if usual and usual._replace(advance=usual.advance + kerning) == cluster:
                cluster = usual
                if kerning:
                    self.kerning[key + following] = kerning
            else:
                unused = chr(_FIRST_PRIVATE + len(self._private))
                key = self._private.setdefault((cluster.glyphs, cluster.advance), unused)
            used[key], following = cluster, key
            keys.append(key)
        if (spelling := "".join(reversed(keys))) != line:
            self.respelled[line] = spelling
        return used

    def _usual(self, text: str) -> Cluster | None:
        """What one character gives by itself."""
        is_plain = len(text) == 1 and ord(text) < _FIRST_PRIVATE
        clusters = self._shape(text) if is_plain and unicodedata.category(text) != "Cs" else []
        return clusters[0] if len(clusters) == 1 else None

    def _kerning(self, first: str, second: str) -> int:
        left, right = self._usual(first), self._usual(second)
        if not (left and right):
            return 0
        pair = self._shape(first + second)
        is_as_usual = [each.glyphs for each in pair] == [left.glyphs, right.glyphs]
        return pair[0].advance - left.advance if is_as_usual else 0

    def _warn(self, text: str) -> None:
        lacking = [each for each in text if any(c.is_missing for c in self._shape(each))]
        for each in lacking:
            if each not in self._warned:
                self._warned.add(each)
                name = f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip()
                log.warning("%s has no glyph for %r (%s)", self._face.name, each, name)
