"""Bloom as a chain of halvings, which gives a tight core and a wide halo, as a lens does."""

from collections.abc import Sequence
from itertools import pairwise

from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Target

LEVELS = 6
"""From half resolution down to a 64th."""


class BloomChain:
    def __init__(self, lens: UniformBlock) -> None:
        self._bright = Program("bloom_bright.frag", blocks=[lens])
        self._down, self._up = Program("bloom_down.frag"), Program("bloom_up.frag")
        self._adding = DrawState(blend="add")

    def __call__(
        self, scene: Target, bokeh: Target | None, levels: Sequence[Target], threshold: float
    ) -> Target:
        self._bright.draw(
            levels[0], scene=scene, depth_map=scene.depth, bokeh_map=bokeh, threshold=threshold
        )
        for larger, smaller in pairwise(levels):
            self._down.draw(smaller, source=larger)
        for smaller, larger in pairwise(reversed(levels)):
            self._up.draw(larger, self._adding, source=smaller)
        return levels[0]
