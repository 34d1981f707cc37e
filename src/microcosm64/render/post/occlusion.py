"""Ambient occlusion and contact shadows, at half resolution, and the filter that smooths them."""

from collections.abc import Sequence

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


class Occlusion:
    def __init__(self, lens: UniformBlock, blur: DepthBlur) -> None:
        self._search, self._blur = Program("occlusion.frag", blocks=[lens]), blur

    def __call__(
        self, scene: Target, pair: Sequence[Target], radius: float, sun_view: Sequence[float]
    ) -> Target:
        """Gives the first of `pair`: how much sky reaches each texel in red, and sun in green."""
        result, spare = pair
        self._search.draw(
            result, scene=scene, depth_map=scene.depth, radius=radius, sun_view=sun_view
        )
        self._blur(result, spare, scene.depth)
        return result
