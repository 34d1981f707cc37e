"""Bloom as a chain of halvings, which gives a tight core and a wide halo, as a lens does."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from microcosm64 import checks
from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Target
from microcosm64.render.post.effect import PostEffect, PostFrame, reduced

LEVELS = 6
"""From half resolution down to a 64th."""


@dataclass(kw_only=True)
class BloomOptions:
    bloom: Annotated[float, checks.Range(0, 10)] = 0.08
    """How much of the glow is added, up to 10."""
    bloom_threshold: Annotated[float, checks.Range(0, 1e4)] = 1.0
    """The luminance above which light glows."""


class BloomChain(PostEffect):
    def __init__(self, lens: UniformBlock) -> None:
        self._bright = Program("bloom_bright.frag", blocks=[lens])
        self._down, self._up = Program("bloom_down.frag"), Program("bloom_up.frag")
        self._adding = DrawState(blend="add")
        self._levels = [Target((1, 1), "rgba16f") for _ in range(LEVELS)]

    def draw(self, frame: PostFrame, post: BloomOptions, /) -> None:
        if post.bloom:
            levels = self._levels
            for number, level in enumerate(levels):
                level.resize(reduced(frame.color.size, 2 << number))
            self._bright.draw(
                levels[0],
                threshold=post.bloom_threshold,
                **frame._maps(),
            )
            for larger, smaller in pairwise(levels):
                self._down.draw(smaller, source=larger)
            for smaller, larger in pairwise(reversed(levels)):
                self._up.draw(larger, self._adding, source=smaller)
            frame._fused |= {"bloom_map": levels[0], "bloom": post.bloom}
