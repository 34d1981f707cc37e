"""The 2D layer, which is drawn over a frame's finished picture."""

from collections.abc import Callable, Sequence
from functools import partial
from math import cos, sin
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.context import current_context
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface, Target
from microcosm64.gl.texture import Texture
from microcosm64.paths import StrPath, beside, caller_file
from microcosm64.render.canvas.colors import Color, rgba
from microcosm64.render.canvas.curves import rounded_rectangle
from microcosm64.render.canvas.drawing import Drawing, Element
from microcosm64.render.canvas.font import Align, Font, VerticalAlign

_Step = Callable[[Surface], None]
_PROGRAMS: dict[object, Program] = {}


def _kept(key: object, make: Callable[[], Program]) -> Program:
    """It is made when it is first needed, and lasts as long as the show that needed it."""
    if key not in _PROGRAMS or not _PROGRAMS[key]._handle:
        _PROGRAMS[key] = make()
    return _PROGRAMS[key]


class Canvas:
    """`frame.canvas`: it goes over the picture after the post stack, at the output's resolution.

    A place runs from (0, 0) at the picture's bottom left to (1, 1) at its top right. A `size` is a
    share of the picture's height, and an `angle` is in radians, counter-clockwise. Colours are the
    display's own: "#ff5a1f", "#ff5a1f80", or three or four numbers from 0 to 1. What is drawn later
    goes on top.
    """

    def __init__(self, area: Sequence[int], tile: Sequence[int] | None) -> None:
        """The engine makes canvases, over that area of the output. `tile` is a `FrameInfo`'s."""
        self._area = area
        self._picture = tile or (0, 0, *area[2:])
        self._steps: list[_Step] = []

    @property
    def aspect(self) -> float:
        """The whole picture's width over its height."""
        return self._picture[2] / self._picture[3]

    def text(
        self,
        font: Font,
        text: str,
        *,
        at: Sequence[float] = (0.5, 0.5),
        size: float = 0.1,
        align: Align = "left",
        valign: VerticalAlign | None = None,
        width: float | None = None,
        tracking: float = 0.0,
        leading: float = 1.25,
        angle: float = 0.0,
        color: Color | None = None,
        opacity: float = 1.0,
        outline: float | None = None,
        outline_color: Color = (0, 0, 0),
        glow: float | None = None,
        glow_color: Color = (1, 1, 1),
        each: Callable[[Element], object] | None = None,
    ) -> None:
        """`Font.typeset` and then `paint`. An em is `size` high.

        Here `width` is a share of the picture's width.
        """
        checks.kind("font", font, Font)
        checks.number("size", size, 0, 1e6)
        if width is not None:
            checks.positive("width", width)
        drawing = font.typeset(
            text,
            align=align,
            valign=valign,
            width=width and width * self.aspect / (size or 1),
            tracking=tracking,
            leading=leading,
        )
        self.paint(
            drawing,
            at=at,
            size=size,
            angle=angle,
            color=color,
            opacity=opacity,
            outline=outline,
            outline_color=outline_color,
            glow=glow,
            glow_color=glow_color,
            each=each,
        )

    def paint(
        self,
        drawing: Drawing,
        *,
        at: Sequence[float] = (0.5, 0.5),
        size: float = 1.0,
        angle: float = 0.0,
        color: Color | None = None,
        opacity: float = 1.0,
        outline: float | None = None,
        outline_color: Color = (0, 0, 0),
        glow: float | None = None,
        glow_color: Color = (1, 1, 1),
        each: Callable[[Element], object] | None = None,
    ) -> None:
        """Draw an `Svg`, or what `Font.typeset` gave, with its origin `at` and its unit `size`.

        `color` replaces its own colours. `outline` is the width of a line round the outside, and
        `glow` how far a halo reaches beyond that, both in the drawing's units. `each` is called
        with an `Element` for every glyph or shape.
        """
        if __debug__:
            _check(drawing, opacity, outline, glow, each)
        uniforms = self._placing(at, size, angle)
        uniforms |= {"mc_opacity": opacity, "mc_pen_radius": drawing._pen_radius}
        table = uniforms["mc_outlines"] = drawing._table(color, each)
        count = len(drawing._shapes)
        # Each goes under all the glyphs, so that joined letters have one outline.
        if glow is not None:
            self._edge(count if glow else 0, uniforms, glow_color, outline or 0, glow)
        if outline is not None:
            self._edge(count if outline else 0, uniforms, outline_color, outline, 0)
        is_stroked = drawing._pen_radius > 0
        program = _kept(
            is_stroked,
            lambda: Program("shape.vert", "shape.frag", defines={"MC_STROKED": int(is_stroked)}),
        )
        self._steps.append(partial(self._draw_quads, program, count, uniforms))
        self._steps.append(lambda _: table._free())

    def rectangle(
        self,
        corner: Sequence[float] = (0, 0),
        opposite: Sequence[float] = (1, 1),
        *,
        color: Color = (1, 1, 1),
        radius: float = 0.0,
        angle: float = 0.0,
        opacity: float = 1.0,
        outline: float | None = None,
        outline_color: Color = (0, 0, 0),
        glow: float | None = None,
        glow_color: Color = (1, 1, 1),
    ) -> None:
        """Fill between two places. `radius` rounds the corners, and `angle` turns it about its
        middle. `radius`, `outline` and `glow` are shares of the picture's height."""
        checks.vector("corner", corner, 2)
        checks.vector("opposite", opposite, 2)
        checks.number("radius", radius, 0, 1e6)
        (left, bottom), (right, top) = corner, opposite
        halves = abs(right - left) * self.aspect / 2, abs(top - bottom) / 2
        self.paint(
            Drawing([(rounded_rectangle(*halves, radius), 0, 0, rgba(color))], 1),
            at=((left + right) / 2, (bottom + top) / 2),
            angle=angle,
            opacity=opacity,
            outline=outline,
            outline_color=outline_color,
            glow=glow,
            glow_color=glow_color,
        )

    def image(
        self,
        picture: Texture | Target,
        *,
        at: Sequence[float] = (0.5, 0.5),
        size: float = 1.0,
        anchor: Sequence[float] = (0.5, 0.5),
        angle: float = 0.0,
        opacity: float = 1.0,
    ) -> None:
        """Draw a picture with straight alpha, `size` high. Its own point `anchor` lands on `at`."""
        if __debug__:
            checks.Kind([Texture, Target])("picture", picture)
        checks.vector("anchor", anchor, 2)
        checks.number("opacity", opacity, 0, 1)
        texture = picture.color if isinstance(picture, Target) else picture
        width = texture.size[0] / texture.size[1]
        uniforms = self._placing(at, size, angle) | {
            "mc_box": (-anchor[0] * width, -anchor[1], width, 1),
            "mc_opacity": opacity,
            "picture": texture,
            "is_grey": texture.format == "r8",
            "is_srgb": texture.format == "srgba8",
            "is_pixelated": texture.filter == "nearest",
        }
        program = _kept("image", lambda: Program("quad.vert", "image.frag"))
        self._steps.append(partial(self._draw_quads, program, 1, uniforms))

    def shader(self, fragment: StrPath, /, **uniforms: Any) -> None:
        """Cover the picture with a fragment shader's colour, which has straight alpha.

        It may declare `in vec2 uv`, which is a place, and `uniform vec2 resolution`, in pixels.
        """
        file = beside(caller_file(), fragment)
        program = _kept(file, lambda: Program("quad.vert", file))
        if "resolution" in program:
            uniforms["resolution"] = self._picture[2:]
        uniforms |= self._placing((0, 0), 1, 0) | {"mc_box": (0, 0, self.aspect, 1)}
        self._steps.append(partial(self._draw_quads, program, 1, uniforms))

    def _placing(self, at: Sequence[float], size: float, angle: float) -> dict[str, Any]:
        """The uniforms of placing.glsl."""
        checks.vector("at", at, 2)
        checks.number("size", size, 0, 1e6)
        checks.vector("angle", [angle], 1)
        left, bottom, width, height = self._picture
        axis = size * height, 0.0
        if angle:
            axis = axis[0] * cos(angle), axis[0] * sin(angle)
        origin = at[0] * width - left, at[1] * height - bottom
        return {"mc_placing": (*origin, *axis), "mc_area": self._area[2:]}

    def _edge(
        self, count: int, uniforms: dict[str, Any], color: Color, solid: float, soft: float
    ) -> None:
        program = _kept("edge", lambda: Program("shape.vert", "edge.frag"))
        own = {"edge_color": rgba(color), "mc_reach": solid + soft, "softness": soft}
        self._steps.append(partial(self._draw_quads, program, count, uniforms | own))

    def _draw_quads(
        self, program: Program, count: int, uniforms: dict[str, Any], output: Surface
    ) -> None:
        program._begin_draw(output, DrawState(blend="alpha"), uniforms)
        GL.Viewport(*self._area)
        GL.BindVertexArray(current_context().empty_vertex_array)
        GL.DrawArrays(GL.TRIANGLES, 0, 6 * count)

    def _lay_over(self, output: Surface) -> None:
        for step in self._steps:
            step(output)


def _check(
    drawing: object, opacity: float, outline: float | None, glow: float | None, each: object
) -> None:
    checks.kind("drawing", drawing, Drawing)
    checks.number("opacity", opacity, 0, 1)
    checks.number("outline", 0 if outline is None else outline, 0, 1e6)
    checks.number("glow", 0 if glow is None else glow, 0, 1e6)
    if not (each is None or callable(each)):
        raise ArgumentError("each must be a function that takes an Element")
