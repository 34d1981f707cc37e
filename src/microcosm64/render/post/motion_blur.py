"""Motion blur: each pixel is smeared along its own movement."""

from dataclasses import dataclass
from typing import Annotated

from microcosm64 import checks
from microcosm64.render.post.effect import PostEffect, PostFrame


@dataclass(kw_only=True)
class MotionBlurOptions:
    motion_blur: Annotated[float, checks.Range(0, 0.1)] = 0.0025
    """How far a smear may reach each way, as a share of the picture's width, up to 0.1."""


class MotionBlur(PostEffect):
    def draw(self, frame: PostFrame, post: MotionBlurOptions, /) -> None:
        if frame._age:
            frame._fused |= {"motion_map": frame.motion, "motion_reach": post.motion_blur}
