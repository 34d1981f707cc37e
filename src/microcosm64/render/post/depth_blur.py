"""A blur that does not cross from one surface to another."""

from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture


class DepthBlur:
    def __init__(self, lens: UniformBlock) -> None:
        self._blur = Program("depth_blur.frag", blocks=[lens])

    def __call__(self, target: Target, spare: Target, depth: Texture) -> None:
        width, height = target.size
        self._blur.draw(spare, source=target, depth_map=depth, texel_uv=(1 / width, 0.0))
        self._blur.draw(target, source=spare, depth_map=depth, texel_uv=(0.0, 1 / height))
