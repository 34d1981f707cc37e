"""Depth of field, gathered at quarter resolution and blended in, so what is sharp stays so."""

import math
from dataclasses import dataclass
from typing import Annotated

from microcosm64 import checks
from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.render.post.effect import PostEffect, PostFrame, reduced


@dataclass(kw_only=True)
class DepthOfFieldOptions:
    depth_of_field: Annotated[float, checks.Range(0, 100)] = 0.0
    """The radius of a far point's blur, in pixels of a picture 1080 lines high, up to 100."""
    focus: Annotated[float, checks.Range(0, 1e12)] = 0.0
    """The distance that is sharp. At 0 it is the camera's target."""


class DepthOfField(PostEffect):
    def __init__(self, lens: UniformBlock) -> None:
        self._prepare = Program("bokeh_prepare.frag", blocks=[lens])
        self._gather = Program("bokeh_gather.frag", blocks=[lens])
        self._reduced = Target((1, 1), "rgba16f", filter="mipmap")
        self._bokeh = Target((1, 1), "rgba16f")

    def draw(self, frame: PostFrame, post: DepthOfFieldOptions, /) -> None:
        frame._lens["blur_radius_px"] = post.depth_of_field * frame.color.size[1] / 1080
        if post.depth_of_field:
            frame._lens["focus"] = post.focus or math.dist(
                frame.camera.position, frame.camera.target
            )
            # In whole eights, so that each mip level is an exact mean.
            width, height = reduced(frame.color.size, 32)
            for target in self._reduced, self._bokeh:
                target.resize((8 * width, 8 * height))
            self._prepare.draw(self._reduced, color_map=frame.color, depth_map=frame.depth)
            self._reduced.color.update_mipmaps()
            self._gather.draw(self._bokeh, source=self._reduced)
            frame._fused["bokeh_map"] = self._bokeh
