"""Depth of field, as a near and a far layer at a lower resolution. What is sharp stays so."""

import math
from dataclasses import dataclass
from typing import Annotated

from microcosm64 import checks
from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.render.post.effect import PostEffect, PostFrame, reduced
from microcosm64.render.scene_target import attach_second_output

LEAST_TEXEL_AREA, TEXEL_AREA_PER_RADIUS = 2.3, 0.3
"""In pixels. A layer's texel grows with the blur's radius, so that a gather's cost is bounded: it
is 2 pixels a side up to a radius of 5, 3 up to 22, and 4 up to 45."""


@dataclass(kw_only=True)
class DepthOfFieldOptions:
    depth_of_field: Annotated[float, checks.Range(0, 100)] = 0.0
    """The radius of a far point's blur, in pixels of a picture 1080 lines high, up to 100."""
    focus: Annotated[float, checks.Range(0, 1e12)] = 0.0
    """The distance that is sharp. At 0 it is the camera's target."""


class DepthOfField(PostEffect):
    def __init__(self, lens: UniformBlock) -> None:
        self.foreground_limit = 1.0
        """The largest blur of what is near, over that of a far point. A film may raise it."""
        self._prepare = Program("bokeh_prepare.frag", blocks=[lens])
        self._search = Program("bokeh_tiles.frag", blocks=[lens])
        self._gather = Program("bokeh_gather.frag", blocks=[lens])
        self._blend = Program("bokeh_blend.frag", blocks=[lens])
        self._tiles, self._blended = Target((1, 1), "rgba16f"), Target((1, 1), "rgba16f")
        self._reduced = [
            Target((1, 1), "rgba32f", filter="nearest", wrap="mirror") for _ in range(2)
        ]
        """Near and far. Alpha holds two numbers. If clamped, a lamp on the border would repeat."""
        self._near, self._far = Target((1, 1), "rgba16f"), Target((1, 1), "rgba16f")

    def draw(self, frame: PostFrame, post: DepthOfFieldOptions, /) -> None:
        radius_px = post.depth_of_field * frame.color.size[1] / 1080
        if radius_px:
            texel_px = math.ceil(math.sqrt(LEAST_TEXEL_AREA + TEXEL_AREA_PER_RADIUS * radius_px))
            frame._lens.update(
                focus=post.focus or math.dist(frame.camera.position, frame.camera.target),
                bokeh_texel_px=texel_px,
                far_circle=radius_px / texel_px,
                largest_circle=radius_px / texel_px * self.foreground_limit,
            )
            near, far = self._reduced
            for target in near, far, self._near, self._far:
                target.resize(reduced(frame.color.size, texel_px))
            attach_second_output(near, far.color)
            self._prepare.draw(near, **frame._maps())
            self._tiles.resize(reduced(near.size, 8))
            self._search.draw(self._tiles, source=near)
            for layer, source in (self._near, near), (self._far, far):
                self._gather.draw(
                    layer, source=source, tile_map=self._tiles, is_near=source is near
                )
            frame._draw(self._blend, self._blended, near_map=self._near, far_map=self._far)
