"""Chromatic aberration: a lens bends red and blue by different amounts."""

from dataclasses import dataclass
from typing import Annotated

from microcosm64 import checks
from microcosm64.render.post.effect import PostEffect, PostFrame


@dataclass(kw_only=True)
class AberrationOptions:
    chromatic_aberration: Annotated[float, checks.Range(0, 10)] = 0.35
    """At 1, red and blue are each up to 0.2% of the picture from green at its edge. Up to 10."""


class Aberration(PostEffect):
    def draw(self, frame: PostFrame, post: AberrationOptions, /) -> None:
        frame._fused["aberration"] = post.chromatic_aberration
