"""Targets for a film that has more than a display's 8 bits: deep colour, alpha or linear light."""

from dataclasses import dataclass
from typing import Any

from microcosm64.gl.conversion import pointer
from microcosm64.gl.state import DrawState
from microcosm64.gl.table import GL
from microcosm64.gl.target import Target

_HALF_FLOAT = 0x140B


@dataclass(frozen=True, kw_only=True)
class Factors(DrawState):
    """Blending by OpenGL's own factors: the source's and the target's, for colour and for alpha."""

    factors: tuple[int, int, int, int]

    def _apply(self) -> None:
        super()._apply()
        GL.Enable(GL.BLEND)
        GL.BlendFuncSeparate(*self.factors)


REPLACE = Factors(factors=(GL.ONE, GL.ZERO, GL.ONE, GL.ZERO))
"""For what is premultiplied already."""
ADD = Factors(factors=(GL.ONE, GL.ONE, GL.ONE, GL.ONE))
_PREMULTIPLY = GL.SRC_ALPHA, GL.ZERO, GL.ONE, GL.ZERO


class DeepTarget(Target):
    """For a film of more than 8 bits. It is read as 16."""

    def __init__(self, size: tuple[int, int], is_deep: bool = True) -> None:
        self._is_deep = is_deep
        super().__init__(size, "rgba32f")

    def _like(self, size: tuple[int, int]) -> Target:
        return type(self)(size, self._is_deep)


class AlphaTarget(DeepTarget):
    """It starts clear, and holds premultiplied colour, as the blend modes leave it.

    A draw with no blending writes straight alpha, so that is premultiplied on its way in.
    """

    def clear(self, color: Any = (0.0, 0.0, 0.0, 0.0)) -> None:
        super().clear(color)

    def _before_draw(self, program: Any) -> None:
        if not GL.integer(GL.BLEND):
            GL.Enable(GL.BLEND)
            GL.BlendFuncSeparate(*_PREMULTIPLY)


class HalfTarget(DeepTarget):
    """It is read as half floats, which may pass 1."""

    def read(self, into: bytearray | None = None) -> bytearray:
        import numpy as np

        width, height = self.size
        pixels = bytearray(8 * width * height) if into is None else into
        GL.BindFramebuffer(GL.READ_FRAMEBUFFER, self.handle)
        GL.ReadPixels(0, 0, width, height, GL.RGBA, _HALF_FLOAT, pointer(memoryview(pixels)))
        rows = np.frombuffer(pixels, np.uint64).reshape(height, width)
        rows[:] = rows[::-1].copy()
        return pixels
