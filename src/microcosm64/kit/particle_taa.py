"""A reactive mask for the TAA. A blended particle has no motion vector, so an average over frames
would put it out. Where particle.frag has marked a fast one, the frame is shown as it was drawn."""

from microcosm64.gl.program import Program
from microcosm64.render.post.effect import PostEffect, PostFrame
from microcosm64.render.post.taa import Taa
from microcosm64.render.renderer import Renderer


class ReactiveTaa(PostEffect):
    """It takes the TAA's place in the stack of a renderer that has drawn particles."""

    def __init__(self, taa: Taa) -> None:
        self._taa, self._restore = taa, Program("particle_taa.frag")
        self.marked_frame = -1

    def draw(self, frame: PostFrame, post: object, /) -> None:
        drawn = frame.color
        self._taa.draw(frame, post)
        if frame._wants_taa and frame._number == self.marked_frame:
            self._restore.draw(frame.color, drawn=drawn, motion_map=frame.motion)


def exempt_from_taa(renderer: Renderer) -> None:
    """For this frame."""
    stack = renderer._stack
    for place, effect in enumerate(stack):
        if type(effect) is Taa:
            with renderer._resources.collecting():
                effect = stack[place] = ReactiveTaa(effect)
        if type(effect) is ReactiveTaa:
            effect.marked_frame = renderer._frame._number
