"""Text or vector art as a flat prop."""

from microcosm64 import checks
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.kit.material import Material, Prop
from microcosm64.math.matrix import Mat4
from microcosm64.mesh.mesh import Mesh
from microcosm64.render.canvas.colors import Color, rgba
from microcosm64.render.canvas.drawing import Drawing

MAX_CARD_SHAPES = 4096
_MARGIN = 0.05
"""Room for soft edges, in the drawing's units."""


def card(
    drawing: Drawing,
    model: Mat4 = Mat4(),  # noqa: B008 (immutable)
    *,
    color: Color | None = None,
    outline: float = 0.0,
    outline_color: Color = (0, 0, 0),
    unlit: bool = False,
    blend: bool = False,
) -> Prop:
    """A drawing as a two-sided prop in the XY plane, which is sharp from any distance.

    Make it once, and not in each frame. The colours are as on the canvas, and its material's
    `color` multiplies them. It is cut out, and so has depth and motion like any solid. With `blend`
    it is laid over the scene instead, which suits small print and translucent colours.
    """
    checks.kind("drawing", drawing, Drawing)
    checks.whole("the number of a card's shapes", len(drawing._shapes), 0, MAX_CARD_SHAPES)
    checks.number("outline", outline, 0, 1e6)
    left, bottom, right, top = drawing.bounds
    margin, quad = outline + _MARGIN, Mesh()
    for v, y in enumerate((bottom - margin, top + margin)):
        for u, x in enumerate((left - margin, right + margin)):
            quad.push_vertex((x, y, 0), (0, 0, 1), (u, v))
    for corners in (0, 1, 2), (2, 1, 3):
        quad.push_triangle(*corners)
    material = Material(
        (1, 1, 1),
        two_sided=True,
        surface="card.glsl",
        unlit=unlit,
        cutout=0.0 if blend else 0.5,
        blend="alpha" if blend else None,
        uniforms={
            "mc_outlines": drawing._table(color),
            "mc_pen_radius": drawing._pen_radius,
            "mc_shape_count": len(drawing._shapes),
            "mc_outline": outline,
            "mc_outline_color": rgba(outline_color),
        },
    )
    return Prop(GpuMesh(quad), material, model)
