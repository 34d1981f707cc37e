"""A draw's depth, cull and blend state, as one value."""

from dataclasses import dataclass
from typing import Literal

from microcosm64 import checks
from microcosm64.gl.context import current_context
from microcosm64.gl.table import GL

Blend = Literal["alpha", "premultiplied", "add", "multiply"]

# Source and destination factors for colour, then for alpha. Light that is added or filtered
# leaves alpha alone, since a scene may keep something other than coverage there.
_BLEND_FACTORS = {
    "alpha": (GL.SRC_ALPHA, GL.ONE_MINUS_SRC_ALPHA, GL.ONE, GL.ONE_MINUS_SRC_ALPHA),
    "premultiplied": (GL.ONE, GL.ONE_MINUS_SRC_ALPHA, GL.ONE, GL.ONE_MINUS_SRC_ALPHA),
    "add": (GL.ONE, GL.ONE, GL.ZERO, GL.ONE),
    "multiply": (GL.DST_COLOR, GL.ZERO, GL.ZERO, GL.ONE),
}


@dataclass(frozen=True, kw_only=True)
class DrawState:
    """Every draw sets all of this, so that nothing leaks from one draw into the next."""

    depth_test: bool = False
    """Keep only fragments that are no further away than what is there."""
    depth_write: bool = False
    """Store the depth of the fragments that are kept."""
    cull: Literal["back", "front"] | None = None
    """The faces to leave out."""
    blend: Blend | None = None
    """How the new colour meets the old one. None replaces it."""
    winding: Literal["ccw", "cw"] = "ccw"
    """How front faces wind. What a matrix mirrors needs "cw"."""

    def __post_init__(self) -> None:
        checks.choice("cull", self.cull, ("back", "front", None))
        checks.choice("blend", self.blend, (*_BLEND_FACTORS, None))
        checks.choice("winding", self.winding, ("ccw", "cw"))

    def _apply(self) -> None:
        """Set OpenGL's switches. The engine's draws do this themselves."""
        # OpenGL writes no depth unless the test is on, so writing alone is a test that all pass.
        (GL.Enable if self.depth_test or self.depth_write else GL.Disable)(GL.DEPTH_TEST)
        GL.DepthFunc(GL.LEQUAL if self.depth_test else GL.ALWAYS)
        GL.DepthMask(self.depth_write)
        (GL.Enable if self.cull else GL.Disable)(GL.CULL_FACE)
        if self.cull:
            GL.CullFace(GL.BACK if self.cull == "back" else GL.FRONT)
        # Only at a change, so that a production's own glFrontFace still holds.
        context = current_context()
        if self.winding != context.winding:
            context.winding = self.winding
            GL.FrontFace(GL.CW if self.winding == "cw" else GL.CCW)
        (GL.Enable if self.blend else GL.Disable)(GL.BLEND)
        if self.blend:
            GL.BlendFuncSeparate(*_BLEND_FACTORS[self.blend])
