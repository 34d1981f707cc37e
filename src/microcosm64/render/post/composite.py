"""The pass that gathers every effect's result, and grades the picture."""

from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.render.settings import TONE_MAPS, Post


class Composite:
    def __init__(self, lens: UniformBlock) -> None:
        self._program = Program("composite.frag", blocks=[lens])

    def __call__(
        self,
        graded: Target,
        scene: Target,
        post: Post,
        *,
        motion: Texture | None,
        occlusion: Target | None,
        bokeh: Target | None,
        bloom: Target | None,
    ) -> None:
        """An effect whose result is None is left out."""
        self._program.draw(
            graded,
            scene=scene,
            depth_map=scene.depth,
            motion_map=motion,
            occlusion_map=occlusion,
            bokeh_map=bokeh,
            bloom_map=bloom,
            light_map=post.light,
            aberration=post.chromatic_aberration,
            motion_reach=post.motion_blur if motion else 0.0,
            occlusion=post.occlusion if occlusion else -1.0,
            bloom=post.bloom,
            light_amount=post.light_amount if post.light else 0.0,
            exposure=post.exposure,
            tone_map=TONE_MAPS.index(post.tone_map),
            saturation=post.saturation,
            split_tone=post.split_tone,
            vignette=post.vignette,
            fade=post.fade,
            white=post.white,
        )
