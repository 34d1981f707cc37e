"""Text and vector art, as shapes that the canvas, a card or a mesh is made from."""

from array import array
from collections.abc import Callable, Sequence
from math import cos, sin
from pathlib import Path
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.assets import asset
from microcosm64.errors import ArgumentError
from microcosm64.gl.texture import Texture
from microcosm64.mesh import extrude
from microcosm64.mesh.mesh import Mesh
from microcosm64.paths import StrPath, beside, caller_file
from microcosm64.render.canvas.colors import Color, rgba
from microcosm64.render.canvas.curves import Curves, decoded, flattened

Shape = tuple[Curves, float, float, Sequence[float]]
"""An outline, the x and y of its origin, and its colour."""

TABLE_WIDTH, RECORD_TEXELS = 1024, 5
"""As in table.glsl."""


def _is_pair(name: str, value: Any) -> None:
    checks.vector(name, value, 2)


def _is_scale(name: str, value: Any) -> None:
    checks.vector(name, value if hasattr(value, "__len__") else (value, value), 2)


@checks.validated
class Element:
    """One glyph of a text, or one shape of an SVG, for the function given as `each` to change.

    Lengths are in the drawing's units, which for text are ems.
    """

    index: int
    """From 0, left to right and line by line. Spaces are not counted."""
    count: int
    """How many the drawing has."""
    center: Annotated[Sequence[float], _is_pair]
    """The point that it turns and grows about. It starts as the middle of its bounds."""
    offset: Annotated[Sequence[float], _is_pair]
    angle: Annotated[float, checks.Range(-1e9, 1e9)]
    """In radians, counter-clockwise."""
    scale: Annotated[float | Sequence[float], _is_scale]
    """One number, or one for x and one for y."""
    color: Color
    opacity: Annotated[float, checks.Range(0, 1)]
    """It fades the outline and the glow too."""

    def __init__(self, index: int, count: int, center: Sequence[float], color: Color) -> None:
        self.index, self.count, self.center, self.color = index, count, center, color
        self.offset, self.angle, self.scale, self.opacity = (0, 0), 0, 1, 1


class Drawing:
    """Shapes in the XY plane, with y up. `Font.typeset` makes one, and an `Svg` is one."""

    def __init__(self, shapes: list[Shape], grid: float, pen_radius: float = 0) -> None:
        """The engine makes drawings. With a `pen_radius` the curves are stroked, and not filled."""
        self._shapes, self._grid, self._pen_radius = shapes, grid, pen_radius

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top, round its curves and their control points."""
        xs = [x + curves[n] for curves, x, _, _ in self._shapes for n in (0, 2)] or [0]
        ys = [y + curves[n] for curves, _, y, _ in self._shapes for n in (1, 3)] or [0]
        pen = self._pen_radius
        return min(xs) - pen, min(ys) - pen, max(xs) + pen, max(ys) + pen

    @property
    def base_color(self) -> tuple[float, ...]:
        """The colour of its first shape, made linear for a `Material`."""
        return tuple(part**2.2 for part in (self._shapes[0][3] if self._shapes else (1, 1, 1))[:3])

    def pieces(self) -> list["Drawing"]:
        """One drawing for each glyph or shape, from back to front. Each keeps its place."""
        return [Drawing([shape], self._grid, self._pen_radius) for shape in self._shapes]

    def extruded(
        self, depth: float, *, bevel: float = 0.0, bevel_segments: int = 3, tolerance: float = 5e-4
    ) -> Mesh:
        """A solid of all that it covers, facing +z and centred on z = 0.

        Its flat sides stray from the curves by at most `tolerance`.
        """
        checks.number("tolerance", tolerance, 1e-6, 1)
        code, grid = asset("extruded", lambda: _merged(self))
        contours = flattened(decoded(code.decode(), grid), tolerance)
        return extrude(contours, depth, bevel=bevel, bevel_segments=bevel_segments)

    def _table(
        self, color: Color | None, each: Callable[[Element], object] | None = None
    ) -> Texture:
        """A record for each shape and then all their curves, as table.glsl reads them."""
        records: list[float] = []
        all_curves = array("f")
        count = len(self._shapes)
        fill = None if color is None else rgba(color)
        for curves, x, y, own_color in self._shapes:
            first = RECORD_TEXELS * count + len(all_curves) // 4
            all_curves += curves
            records += *curves[:4], first + 1, first + len(curves) // 4, 1, 0, *(fill or own_color)
            records += x, y, 0, 0, 1, 0, 0, 1
            if each:
                _move(records, count, each)
        texels = array("f", records) + all_curves
        rows = len(texels) // (4 * TABLE_WIDTH) + 1
        return Texture((TABLE_WIDTH, rows), "rgba32f", bytes(texels).ljust(rows * 16 * TABLE_WIDTH))


def _move(records: list[float], count: int, each: Callable[[Element], object]) -> None:
    """Let `each` change the last record."""
    left, bottom, right, top, _, _, _, _, *color, x, y = records[-20:-6]
    center = x + (left + right) / 2, y + (bottom + top) / 2
    element = Element(len(records) // (4 * RECORD_TEXELS) - 1, count, center, color)
    each(element)
    scale: Any = element.scale
    across, up = scale if hasattr(scale, "__len__") else (scale, scale)
    cosine, sine = cos(element.angle), sin(element.angle)
    a, b, c, d = cosine * across, sine * across, -sine * up, cosine * up
    (center_x, center_y), (dx, dy) = element.center, element.offset
    x, y = x - center_x, y - center_y
    origin = center_x + dx + a * x + c * y, center_y + dy + b * x + d * y
    records[-14:] = element.opacity, 0, *rgba(element.color), *origin, 0, 0, a, b, c, d


def _merged(drawing: Drawing) -> tuple[bytes, float]:
    from microcosm64.lazy import from_extra

    with from_extra("type", "fonts and SVG"):
        from microcosm64.formats.outlines import merged

    if not drawing._shapes:
        raise ArgumentError("an empty drawing cannot be extruded")
    shapes = [(curves[4:], x, y) for curves, x, y, _ in drawing._shapes]
    return merged(shapes, drawing._pen_radius, drawing._grid)


class Svg(Drawing):
    """The shapes of an SVG file, or of its text if `source` starts with "<".

    Its page is 1 high, and centred on the origin. Points are rounded to `grid` steps along its
    longer side: fewer make a smaller packed file. A warning names whatever is not supported.
    """

    def __init__(self, source: StrPath, *, grid: int = 16384) -> None:
        checks.whole("grid", grid, 16, 16384)
        caller = caller_file()
        code, colors, steps = asset("svg", lambda: _read(caller, source, grid))
        outlines = zip(code.decode().split("\0"), colors, strict=False)
        super().__init__([(decoded(each, steps), 0, 0, rgba(c)) for each, c in outlines], steps)


def _read(caller: Path, source: StrPath, grid: int) -> tuple[bytes, list[str], float]:
    from microcosm64.lazy import from_extra

    with from_extra("type", "fonts and SVG"):
        from microcosm64.formats.svg import parse_svg, read_svg

    if isinstance(source, str) and source.lstrip().startswith("<"):
        return parse_svg(source.strip().encode(), f"in {caller.name}", grid)
    return read_svg(beside(caller, source), grid)
