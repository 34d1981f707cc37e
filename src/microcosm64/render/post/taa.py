"""Temporal anti-aliasing, which also upsamples a scene that is drawn below a scale of 100."""

from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.render.post.effect import PostEffect, PostFrame

# The first eight of the Halton (2, 3) sequence, in sixteenths of a pixel. They sum to zero.
JITTER = (1, -2), (-3, 3), (5, -6), (-5, 0), (3, 5), (-1, -4), (7, 2), (-7, 2)


class Taa(PostEffect):
    def __init__(self, lens: UniformBlock) -> None:
        self._resolve = Program("taa.frag", blocks=[lens])
        self._smooth = Program("edge_smoothing.frag", blocks=[lens])
        self._history, self._before = Target((1, 1), "rgba16f"), Target((1, 1), "rgba16f")
        self._number = -1

    def draw(self, frame: PostFrame, post: object, /) -> None:
        if not frame._wants_taa:
            return
        if frame._number != self._number:  # or else it is drawn again, from the same history
            self._has_history = frame._age and frame._number == self._number + 1
            self._history, self._before, self._number = self._before, self._history, frame._number
        self._history.resize(max(frame.size, frame.color.size))
        if self._has_history:
            self._resolve.draw(
                self._history,
                history=self._before,
                motion_before=frame._scene_before.motion,
                depth_before=frame._scene_before.depth,
                jitter_px=frame._jitter_px,
                **frame._maps(),
            )
        else:
            self._smooth.draw(self._history, color_map=frame.color, **frame._maps())
        frame.color = self._history
