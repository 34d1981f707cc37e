"""A world's `ScreenBeams`. They go in after the occlusion, which must not dim them, and before the
lens, which must blur them."""

from typing import Any

from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.render.post.effect import PostEffect, PostFrame


class BeamsPicture(Target):
    """The light that was gathered along each ray, at less than the frame's size."""

    gain: float

    def __init__(self, frame: PostFrame) -> None:
        self.spare, self.sum = Target((1, 1), "rgba16f"), Target((1, 1), "rgba16f")
        self.add = Program("beams.frag", blocks=[frame._lens])
        super().__init__((1, 1), "rgba16f", filter="nearest")


class Beams(PostEffect):
    def draw(self, frame: PostFrame, post: Any, /) -> None:
        beams = frame._beams
        if isinstance(beams, BeamsPicture):
            frame._draw(beams.add, beams.sum, beams=beams, gain=beams.gain)
            frame._beams = None
