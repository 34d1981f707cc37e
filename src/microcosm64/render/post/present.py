"""Onto the output, with film grain and dither. They come last, or the TAA would smooth them."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.gl.program import Program
from microcosm64.math.random import hash2
from microcosm64.render.post.effect import PostEffect, PostFrame

GRAIN_FPS = 24
"""It changes as often as film's does."""


@dataclass(kw_only=True)
class PresentOptions:
    grain: Annotated[float, checks.Range(0, 1)] = 0.012
    """Film grain, as a share of the display's range, up to 1."""
    dither: Annotated[float, checks.Range(0, 4)] = 1.0
    """Noise that hides banding, in steps of the 8-bit output each way, up to 4."""


class Present(PostEffect):
    def __init__(self) -> None:
        self._present = Program("present.frag")

    def draw(self, frame: PostFrame, post: Any, /) -> None:
        output, size = frame._output, frame.size
        left, bottom = (
            (outer - inner) // 2 for outer, inner in zip(output.size, size, strict=True)
        )
        self._present.draw(
            output,
            color_map=frame.color,
            area=(left, bottom, *size),
            grain=post.grain * post.fade * (1 - post.white),
            dither=post.dither / (4 if output._is_deep else 1),
            seed=hash2(math.floor(frame.time * GRAIN_FPS), 0) >> 1,
        )
