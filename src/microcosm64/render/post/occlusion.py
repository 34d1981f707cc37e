"""Ambient occlusion (GTAO) and contact shadows, at half resolution."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from microcosm64 import checks
from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.render.post.depth_blur import DepthBlur
from microcosm64.render.post.effect import PostEffect, PostFrame, reduced


@dataclass(kw_only=True)
class OcclusionOptions:
    occlusion: Annotated[float, checks.Range(0, 1)] = 0.0
    """How much corners lose of the sky's light, up to 1."""
    occlusion_radius: Annotated[float, checks.Range(0, 1e6)] = 1.0
    """How near a thing must be to occlude, in the scene's units."""
    sun_direction: Annotated[Sequence[float] | None, checks.vector] = None
    """Towards the sun. It turns on contact shadows."""


class Occlusion(PostEffect):
    def __init__(self, lens: UniformBlock, blur: DepthBlur) -> None:
        self._search, self._blur = Program("occlusion.frag", blocks=[lens]), blur
        self._spare = Target((1, 1), filter="nearest")
        self._visibility = Target((1, 1), filter="nearest")
        """How much of the sky reaches each texel in red, and of the sun in green."""
        self._apply = Program("occlusion_apply.frag", blocks=[lens])
        self._dimmed = Target((1, 1), "rgba16f")

    def draw(self, frame: PostFrame, post: OcclusionOptions, /) -> None:
        sun = (0, 0, 0) if post.sun_direction is None else post.sun_direction
        sun_view = frame._view.direction(sun).normalized()
        if post.occlusion or any(sun_view):
            for target in self._visibility, self._spare:
                target.resize(reduced(frame.color.size, 2))
            self._search.draw(
                self._visibility,
                radius=post.occlusion_radius if post.occlusion else 0.0,
                sun_view=sun_view,
                **frame._maps(),
            )
            self._blur(self._visibility, self._spare, frame.depth)
            frame._draw(
                self._apply, self._dimmed, occlusion_map=self._visibility, occlusion=post.occlusion
            )
