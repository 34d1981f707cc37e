"""TrueType and OpenType files, which HarfBuzz reads and shapes."""

from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import pathops
import uharfbuzz as hb
from fontTools.pens.transformPen import TransformPen

from microcosm64 import checks
from microcosm64.errors import ArgumentError, SourceError, brief
from microcosm64.files.reads import note
from microcosm64.formats.outlines import MAX_CURVES, encoded, without_overlaps
from microcosm64.formats.type.bidi import runs
from microcosm64.paths import shown, why_missing

MAX_FONT_BYTES = 2**28
MAX_GRID = 2048
_USUAL_CAP_HEIGHT = 0.7

Glyphs = tuple[tuple[Any, int, int], ...]
"""Each one's id, and its place in its cluster."""


class Cluster(NamedTuple):
    """Glyphs that move as one, such as a letter and its marks. Lengths are in steps of the grid."""

    text: str
    glyphs: Glyphs
    advance: int
    is_missing: bool


class FileFace:
    pen_radius = 0.0

    def __init__(
        self, file: Path, axes: Mapping[str, float], features: Mapping[str, int], grid: int | None
    ) -> None:
        self.name = f"the font {shown(file)}"
        face = hb.Face(hb.Blob(self._read(file)))
        try:
            tables = set(face.table_tags)
        except UnicodeDecodeError:
            tables = set()
        if not face.glyph_count or not {"head", "cmap", "hmtx"} <= tables:
            raise self._unreadable("it is damaged, or is not a TrueType or OpenType file")
        if not tables & {"glyf", "CFF ", "CFF2"}:
            raise self._unreadable("it has no outlines, as a font of bitmaps does not")
        self._font = hb.Font(face)
        self._set_axes(face, axes)
        for tag, value in features.items():
            if not (isinstance(tag, str) and tag.isascii() and len(tag) == 4):
                raise ArgumentError(f'a feature is four letters, such as "tnum", not {brief(tag)}')
            checks.whole(f"the feature {tag}", value, 0, 65535)
        self._features = dict(features)
        self.grid = grid or min(face.upem, MAX_GRID)
        self._scale: float = self.grid / face.upem
        capital = self._font.get_nominal_glyph(ord("H"))
        extents = self._font.get_glyph_extents(capital) if capital else None
        self.cap_height = extents.y_bearing / face.upem if extents else _USUAL_CAP_HEIGHT

    def shape(self, line: str) -> list[Cluster]:
        """From left to right."""
        clusters, points = [], list(map(ord, line))
        for start, end, is_right_to_left in runs(line):
            buffer = hb.Buffer()
            buffer.add_codepoints(points, start, end - start)
            buffer.direction = "rtl" if is_right_to_left else "ltr"
            buffer.language = "und"  # or the machine's locale would choose among a font's forms
            buffer.guess_segment_properties()
            hb.shape(self._font, buffer, self._features)
            shaped = list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))
            starts = sorted({info.cluster for info, _ in shaped})
            ends = dict(zip(starts, [*starts[1:], end], strict=False))
            for at, members in groupby(shaped, lambda pair: pair[0].cluster):
                glyphs, x = [], 0
                for info, place in members:
                    offset = self._steps(x + place.x_offset), self._steps(place.y_offset)
                    glyphs.append((info.codepoint, *offset))
                    x += place.x_advance
                is_missing = not all(glyph for glyph, _, _ in glyphs)
                text = line[at : ends[at]]
                clusters.append(Cluster(text, tuple(glyphs), self._steps(x), is_missing))
        return clusters

    def outline(self, glyphs: Glyphs) -> str:
        path = pathops.Path()
        for glyph, x, y in glyphs:
            pen = TransformPen(path.getPen(), (self._scale, 0, 0, self._scale, x, y))
            self._font.draw_glyph_with_pen(glyph, pen)
        if len(path.verbs) > MAX_CURVES:
            raise self._unreadable(f"a glyph has more than {MAX_CURVES:,} curves")
        return encoded(without_overlaps(path))

    def _steps(self, units: int) -> int:
        return round(units * self._scale)

    def _read(self, file: Path) -> bytes:
        note(file)
        if not file.is_file():
            raise self._unreadable(why_missing(file))
        if file.stat().st_size > MAX_FONT_BYTES:
            raise self._unreadable(f"it is past {MAX_FONT_BYTES >> 20} MiB")
        data = file.read_bytes()
        if data[:4] in (b"wOFF", b"wOF2"):
            raise self._unreadable("it is a web font: use its .ttf or .otf")
        return data

    def _set_axes(self, face: Any, axes: Mapping[str, float]) -> None:
        known = {axis.tag: axis for axis in face.axis_infos}
        for tag, value in axes.items():
            if tag not in known:
                has = f"it has {', '.join(known)}" if known else "it is not a variable font"
                raise ArgumentError(f"{self.name} has no axis {tag!r}: {has}")
            checks.number(f"the axis {tag}", value, known[tag].min_value, known[tag].max_value)
        self._font.set_variations(dict(axes))

    def _unreadable(self, cause: str) -> SourceError:
        return SourceError(f"cannot read {self.name}: {cause}")
