"""From linear light to display colour: exposure, the tone map and the grade.

Its pass, composite.frag, first applies the last four effects on linear light, which saves as many
full-screen passes.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from microcosm64 import checks
from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.render.post.effect import PostEffect, PostFrame

TONE_MAPS = "filmic", "agx", "neutral", None


@dataclass(kw_only=True)
class ToneMapOptions:
    exposure: Annotated[float, checks.Range(0, 1e6)] = 1.1
    """Multiplies the light before the tone map."""
    tone_map: Annotated[Literal["filmic", "agx", "neutral"] | None, checks.OneOf(TONE_MAPS)] = (
        "filmic"
    )
    saturation: Annotated[float, checks.Range(0, 4)] = 1.08
    """1 leaves colours as they are, and 0 is grey. Up to 4."""
    split_tone: Annotated[float, checks.Range(0, 4)] = 1.0
    """Cools the shadows and warms the lights. Up to 4."""
    vignette: Annotated[float, checks.Range(0, 1)] = 0.32
    """How much the corners lose, up to 1."""
    fade: Annotated[float, checks.Range(0, 1)] = 1.0
    """0 is black, and 1 the whole picture."""
    white: Annotated[float, checks.Range(0, 1)] = 0.0
    """0 is the picture, and 1 pure white."""


class ToneMap(PostEffect):
    def __init__(self, lens: UniformBlock) -> None:
        # llvmpipe works out every tone map that a program has, so the default gets its own.
        self._filmic = Program("composite.frag", defines={"MC_FILMIC": 1}, blocks=[lens])
        self._any = Program("composite.frag", blocks=[lens])
        # Half floats, although it is ready for display: 8-bit bands could not be dithered.
        self._graded = Target((1, 1), "rgba16f")

    def draw(self, frame: PostFrame, post: ToneMapOptions, /) -> None:
        frame._draw(
            self._filmic if post.tone_map == "filmic" else self._any,
            self._graded,
            color_map=frame.color,
            exposure=post.exposure,
            tone_map=TONE_MAPS.index(post.tone_map),
            saturation=post.saturation,
            split_tone=post.split_tone,
            vignette=post.vignette,
            fade=post.fade,
            white=post.white,
            **frame._fused,
        )
