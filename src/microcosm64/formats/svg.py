"""SVG files as filled outlines. svgelements reads them, and Skia turns strokes into shapes."""

import io
import logging
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError, tostring

import pathops
import svgelements as svg
from defusedxml import DefusedXmlException, ElementTree
from fontTools.cu2qu.errors import ApproxNotFoundError

from microcosm64.errors import SourceError
from microcosm64.files.reads import note
from microcosm64.formats.outlines import (
    LARGEST_NUMBER,
    MAX_CURVES,
    encoded,
    quadratic,
    without_overlaps,
)
from microcosm64.formats.svg_styles import Styles
from microcosm64.paths import shown, why_missing

log = logging.getLogger(__name__)

MAX_SVG_BYTES = 2**24
MAX_ELEMENTS, MAX_ALL_CURVES, MAX_DEPTH = 50_000, 500_000, 100
_STROKING_SIZE = 2000
"""Skia's stroker is good to a quarter of a unit, so a shape is scaled to this size for it."""
_SUPPORTED = set("svg g a defs use path rect circle ellipse line polyline polygon".split())
_UNSEEN = set(
    "title desc metadata style linearGradient radialGradient clipPath mask filter marker "
    "pattern".split()
)
"""These show only through a property, which is named where it is used."""
_IGNORED_PROPERTIES = (
    "clip-path mask filter marker marker-start marker-mid marker-end mix-blend-mode paint-order "
    "vector-effect transform-origin animation pathLength"
).split()
_DEFAULTS = None, "none", "normal", "0 0"
_XLINK = "{http://www.w3.org/1999/xlink}href"
_CAPS = {"round": pathops.LineCap.ROUND_CAP, "square": pathops.LineCap.SQUARE_CAP}
_JOINS = {"round": pathops.LineJoin.ROUND_JOIN, "bevel": pathops.LineJoin.BEVEL_JOIN}
# svgelements does no checking of its own, so a bad number or reference surfaces as any of these.
_FAULTS = ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError

Shapes = tuple[bytes, list[str], float]
"""The outlines with NUL between them, their colours, and the steps to the page's height."""


def read_svg(file: Path, grid: int) -> Shapes:
    note(file)
    if not file.is_file():
        raise _unreadable(shown(file), why_missing(file))
    with file.open("rb") as stream:
        return parse_svg(stream.read(MAX_SVG_BYTES + 1), shown(file), grid)


def parse_svg(data: bytes, name: str, grid: int) -> Shapes:
    if len(data) > MAX_SVG_BYTES:
        raise _unreadable(name, f"it is past {MAX_SVG_BYTES >> 20} MiB")
    try:
        # Illustrator names its namespaces by entities. Expat limits how far those may expand.
        root = ElementTree.fromstring(data.lstrip(), forbid_entities=False)
    except (ParseError, DefusedXmlException, LookupError, ValueError) as error:
        raise _unreadable(name, f"it is not well-formed XML: {error}") from None
    if _tag(root) != "svg":
        raise _unreadable(name, f"its root is <{_tag(root)}>, and not <svg>")
    reader = _Reader(root, name)
    try:
        shapes = reader.read(grid)
    except (*_FAULTS, ParseError, ApproxNotFoundError, pathops.PathOpsError) as error:
        raise _unreadable(name, f"it has a value that is not valid ({error!r:.100})") from None
    if reader.unsupported:
        log.warning("the SVG %s has what is not supported: %s", name, "; ".join(reader.unsupported))
    if not shapes[1]:
        raise _unreadable(name, "it has no shape that can be drawn")
    return shapes


class _Reader:
    def __init__(self, root: Any, name: str) -> None:
        self._root, self._name = root, name
        self._by_id = {each.get("id"): each for each in root.iter() if each.get("id")}
        self._elements = self._curves = 0
        self.unsupported: dict[str, None] = {}

    def read(self, grid: int) -> Shapes:
        elements = [*self._root.iter()]
        sheets = [each.text or "" for each in elements if _tag(each) == "style"]
        self._survey(self._root, 0)
        styles = Styles(sheets, self.unsupported)
        for each in elements:
            styles.apply(each, _tag(each))
        box = [float(each) for each in re.findall(r"[^\s,]+", self._root.get("viewBox", ""))]
        if box:  # the page is then in its own units, whatever size it is printed at
            self._root.attrib.update(width=str(box[2]), height=str(box[3]))
        has_page = all(self._root.get(side, "%")[-1:] != "%" for side in ("width", "height"))
        document = svg.SVG.parse(io.BytesIO(tostring(self._root)), reify=False, on_error="raise")
        painted = list(self._painted(document, 1.0))
        if not painted:
            return b"", [], 1
        lefts, tops, rights, bottoms = zip(*(path.bounds for path, _ in painted), strict=True)
        used = min(lefts), min(tops), max(rights), max(bottoms)
        left, top, right, bottom = (0, 0, document.width, document.height) if has_page else used
        x, y, height = (left + right) / 2, (top + bottom) / 2, bottom - top
        reach = max(x - used[0], y - used[1], used[2] - x, used[3] - y)
        if reach > max(right - left, height) * 0.51:
            self.unsupported["shapes that leave the page, which are not clipped"] = None
        steps = int(height * min(grid / max(right - left, height), LARGEST_NUMBER / 3 / reach))
        scale = max(steps, 1) / height
        codes, colors = [], []
        for path, color in painted:
            moved = path.transform(scale, 0, 0, -scale, -x * scale, y * scale)
            moved.fillType = path.fillType
            outline = without_overlaps(moved)
            self._require_few(len(outline.verbs))
            if code := encoded(outline):
                codes.append(code)
                colors.append(color)
        return "\0".join(codes).encode(), colors, max(steps, 1)

    def _survey(self, element: Any, depth: int) -> None:
        """Count what `<use>` multiplies, and take out what would be drawn wrongly."""
        self._elements += 1
        if self._elements > MAX_ELEMENTS or depth > MAX_DEPTH:
            limits = f"{MAX_ELEMENTS:,} elements, or nests them {MAX_DEPTH} deep"
            raise _unreadable(self._name, f"with each <use> counted, it is past {limits}")
        if _tag(element) == "use":
            if (used := self._linked(element)) is None:
                self.unsupported["a <use> of what is not in the file, which is left out"] = None
            else:
                self._survey(used, depth + 1)
        for child in list(element):
            tag = _tag(child)
            if tag == "switch":  # Illustrator's first choice is its own data, and is left out
                child.tag, tag = child.tag.replace("switch", "g"), "g"
            if tag in _SUPPORTED:
                self._survey(child, depth + 1)
                continue
            element.remove(child)
            is_an_editors = child.tag[0] == "{" and "w3.org/2000/svg" not in child.tag
            if tag not in _UNSEEN and not is_an_editors:
                advice = " (convert it to paths)" * (tag == "text")
                self.unsupported[f"<{tag}>, which is left out{advice}"] = None

    def _linked(self, element: Any) -> Any:
        link = element.get("href") or element.get(_XLINK) or ""
        return self._by_id.get(link[1:]) if link.startswith("#") else None

    def _painted(self, element: Any, opacity: float) -> Iterator[tuple[Any, str]]:
        """Each fill and stroke, from back to front."""
        own = element.values.get("attributes", {})
        opacity *= _share(own.get("opacity", "1"))
        for name in _IGNORED_PROPERTIES:
            if own.get(name) not in _DEFAULTS:
                self.unsupported[f"{name}, which is ignored"] = None
        if isinstance(element, list):
            for child in element:
                yield from self._painted(child, opacity)
        elif isinstance(element, svg.Shape) and element.values.get("visibility") != "hidden":
            for kind in "fill", "stroke":
                if color := self._color(element, kind, opacity):
                    path = self._outline(element, kind == "stroke")
                    if len(path.verbs) > 1:
                        yield path, color

    def _color(self, shape: Any, kind: str, opacity: float) -> str | None:
        color = getattr(shape, kind)
        given = str(shape.values.get(kind))
        if link := re.match(r"""url\(\s*['"]?#([^'")\s]+)""", given):
            color = self._mean_color(self._by_id.get(link[1]))
            opacity *= _share(shape.values.get(f"{kind}-opacity", "1"))
        elif given.startswith("url("):
            self.unsupported[f"the paint {given}, which is drawn black"] = None
        if color is None or color.value is None or not (alpha := round(color.alpha * opacity)):
            return None
        return f"#{color.red:02x}{color.green:02x}{color.blue:02x}{alpha:02x}".removesuffix("ff")

    def _mean_color(self, paint: Any) -> Any:
        if paint is not None and not len(paint):
            paint = self._linked(paint)
        stops = []
        for stop in () if paint is None else (each for each in paint if _tag(each) == "stop"):
            color = svg.Color(stop.get("stop-color", "black"))
            alpha = color.alpha * _share(stop.get("stop-opacity", "1"))
            stops.append((color.red, color.green, color.blue, alpha))
        if not stops:
            self.unsupported["a pattern or a missing paint, which is drawn grey"] = None
            return svg.Color("gray")
        self.unsupported["a gradient, which is drawn in its mean colour"] = None
        return svg.Color(*(round(sum(parts) / len(stops)) for parts in zip(*stops, strict=True)))

    def _outline(self, shape: Any, is_stroke: bool) -> Any:
        segments = list(shape.segments(transformed=False))
        self._require_few(len(segments))
        self._curves += len(segments)
        if self._curves > MAX_ALL_CURVES:
            raise _unreadable(self._name, f"it has more than {MAX_ALL_CURVES:,} segments")
        path, values, m = _path(segments), shape.values, shape.transform
        if is_stroke:
            path = _stroked(path, shape)
        path = path.transform(m.a, m.b, m.c, m.d, m.e, m.f)
        if not all(math.isfinite(each) for point in path.points for each in point):
            raise ValueError("a coordinate is too large")
        if not is_stroke and values.get("fill-rule") == "evenodd":
            path.fillType = pathops.FillType.EVEN_ODD
        return path

    def _require_few(self, curves: int) -> None:
        if curves > MAX_CURVES:
            raise _unreadable(self._name, f"a shape has more than {MAX_CURVES:,} curves: split it")


def _path(segments: list[Any]) -> Any:
    path = pathops.Path()
    for segment in segments:
        if isinstance(segment, svg.Move):
            path.moveTo(*segment.end)
        elif isinstance(segment, svg.Close):
            path.close()
        elif isinstance(segment, svg.QuadraticBezier):
            path.quadTo(*segment.control, *segment.end)
        elif isinstance(segment, svg.CubicBezier):
            path.cubicTo(*segment.control1, *segment.control2, *segment.end)
        elif isinstance(segment, svg.Arc) and segment.sweep:
            for piece in segment.as_cubic_curves():
                path.cubicTo(*piece.control1, *piece.control2, *piece.end)
        else:
            path.lineTo(*segment.end)
    return path


def _stroked(path: Any, shape: Any) -> Any:
    values, width = shape.values, shape.stroke_width
    if not width or width < 0:
        return pathops.Path()
    left, top, right, bottom = path.bounds
    scale = _STROKING_SIZE / max(right - left, bottom - top, width)
    path = path.transform(scale, 0, 0, scale)
    lengths = re.findall(r"[\d.]+(?:e-?\d+)?", values.get("stroke-dasharray", ""))
    dashes = [float(each) * scale for each in lengths] * 2  # a list of odd length is repeated
    if 0 < sum(dashes) / max(len(dashes), 1) < _STROKING_SIZE / MAX_CURVES:
        raise ValueError("its dashes are too short")
    path.stroke(
        width * scale,
        _CAPS.get(values.get("stroke-linecap"), pathops.LineCap.BUTT_CAP),
        _JOINS.get(values.get("stroke-linejoin"), pathops.LineJoin.MITER_JOIN),
        float(values.get("stroke-miterlimit", 4)),
        dashes if sum(dashes) else None,
        svg.Length(values.get("stroke-dashoffset", 0)).value() * scale,
    )
    return quadratic(path).transform(1 / scale, 0, 0, 1 / scale)


def _share(text: str) -> float:
    text = text.strip()
    return min(max(float(text[:-1]) / 100 if text.endswith("%") else float(text), 0), 1)


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _unreadable(name: str, cause: object) -> SourceError:
    return SourceError(f"cannot read the SVG {name}: {cause}")
