"""Depth of field, at quarter resolution. The composite blends it in, so what is sharp stays so."""

from collections.abc import Sequence

from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target


class Bokeh:
    def __init__(self, lens: UniformBlock) -> None:
        self._prepare = Program("bokeh_prepare.frag", blocks=[lens])
        self._gather = Program("bokeh_gather.frag", blocks=[lens])

    def __call__(self, scene: Target, pair: Sequence[Target]) -> Target:
        reduced, gathered = pair
        self._prepare.draw(reduced, scene=scene, depth_map=scene.depth)
        reduced.color.update_mipmaps()
        self._gather.draw(gathered, source=reduced)
        return gathered
