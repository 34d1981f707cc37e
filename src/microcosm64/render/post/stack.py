"""The post stack's order, and all of its options as one object."""

from dataclasses import dataclass

from microcosm64 import checks
from microcosm64.gl.blocks import UniformBlock
from microcosm64.render.post.aberration import Aberration, AberrationOptions
from microcosm64.render.post.added_light import AddedLight, AddedLightOptions
from microcosm64.render.post.beams import Beams
from microcosm64.render.post.bloom import BloomChain, BloomOptions
from microcosm64.render.post.depth_blur import DepthBlur
from microcosm64.render.post.depth_of_field import DepthOfField, DepthOfFieldOptions
from microcosm64.render.post.effect import PostEffect
from microcosm64.render.post.motion_blur import MotionBlur, MotionBlurOptions
from microcosm64.render.post.occlusion import Occlusion, OcclusionOptions
from microcosm64.render.post.present import Present, PresentOptions
from microcosm64.render.post.taa import Taa
from microcosm64.render.post.tone_map import ToneMap, ToneMapOptions
from microcosm64.render.post.user_effects import UserEffects, UserEffectsOptions


def post_stack(lens: UniformBlock, blur: DepthBlur) -> list[PostEffect]:
    """After the scene, these run from top to bottom."""
    return [
        # On linear light
        UserEffects("linear"),
        Occlusion(lens, blur),
        Beams(),
        DepthOfField(lens),
        Aberration(),
        MotionBlur(lens),
        AddedLight(),
        BloomChain(lens),
        ToneMap(lens),
        # On display colour
        UserEffects("display"),
        Taa(lens),
        UserEffects("final"),
        Present(),
    ]


@checks.validated
@dataclass(kw_only=True)
class Post(
    UserEffectsOptions,
    PresentOptions,
    ToneMapOptions,
    AddedLightOptions,
    BloomOptions,
    AberrationOptions,
    MotionBlurOptions,
    DepthOfFieldOptions,
    OcclusionOptions,
):
    """The post stack's options. An effect at 0 is off, and draws nothing."""

    @staticmethod
    def off() -> "Post":
        """Settings with which light goes through gamma and nothing else."""
        post = Post(exposure=1, saturation=1, tone_map=None, motion_blur=0, bloom=0, grain=0)
        post.chromatic_aberration = post.split_tone = post.vignette = post.dither = 0
        return post
