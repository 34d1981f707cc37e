"""Light that a scene has drawn into a target of its own, such as shafts."""

from dataclasses import dataclass
from typing import Annotated

from microcosm64 import checks
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.render.post.effect import PostEffect, PostFrame


@dataclass(kw_only=True)
class AddedLightOptions:
    light: Annotated[Texture | Target | None, checks.Kind([Texture, Target])] = None
    """Light of the scene's own to add, such as shafts. It may be of a lower resolution."""
    light_amount: Annotated[float, checks.Range(0, 1e4)] = 1.0
    """Multiplies that light."""


class AddedLight(PostEffect):
    def draw(self, frame: PostFrame, post: AddedLightOptions, /) -> None:
        if post.light:
            frame._fused |= {"light_map": post.light, "light_amount": post.light_amount}
