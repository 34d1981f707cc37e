"""The post stack's settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture

TONE_MAPS = "filmic", "agx", "neutral", None

_UPPER_LIMITS = {
    "exposure": 1e6,
    "bloom": 10,
    "bloom_threshold": 1e4,
    "occlusion": 1,
    "occlusion_radius": 1e6,
    "depth_of_field": 100,
    "focus": 1e12,
    "motion_blur": 0.1,
    "chromatic_aberration": 10,
    "light_amount": 1e4,
    "saturation": 4,
    "split_tone": 4,
    "vignette": 1,
    "fade": 1,
    "white": 1,
    "grain": 1,
    "dither": 4,
}


@dataclass(kw_only=True)
class Post:
    """Every number starts at 0. An effect at 0 is off, and draws nothing."""

    occlusion: float = 0.0
    """How much corners lose of the sky's light, up to 1."""
    occlusion_radius: float = 1.0
    """How near a thing must be to occlude, in the scene's units."""
    sun_direction: Sequence[float] | None = None
    """Towards the sun. It turns on contact shadows."""
    depth_of_field: float = 0.0
    """The radius of a far point's blur, in pixels of a picture 1080 lines high, up to 100."""
    focus: float = 0.0
    """The distance that is sharp. At 0 it is the camera's target."""
    motion_blur: float = 0.0025
    """How far a smear may reach each way, as a share of the picture's width, up to 0.1."""
    chromatic_aberration: float = 0.35
    """At 1, red and blue are each up to 0.2% of the picture from green at its edge. Up to 10."""
    bloom: float = 0.08
    """How much of the glow is added, up to 10."""
    bloom_threshold: float = 1.0
    """The luminance above which light glows."""
    light: Texture | Target | None = None
    """Light of the scene's own to add, such as shafts. It may be of a lower resolution."""
    light_amount: float = 1.0
    exposure: float = 1.1
    """Multiplies the light before the tone map."""
    tone_map: Literal["filmic", "agx", "neutral"] | None = "filmic"
    saturation: float = 1.08
    """1 leaves colours as they are, and 0 is grey. Up to 4."""
    split_tone: float = 1.0
    """Cools the shadows and warms the lights. Up to 4."""
    vignette: float = 0.32
    """How much the corners lose, up to 1."""
    fade: float = 1.0
    """0 is black, and 1 the whole picture."""
    white: float = 0.0
    """0 is the picture, and 1 pure white."""
    grain: float = 0.012
    """Film grain, as a share of the display's range, up to 1."""
    dither: float = 1.0
    """Noise that hides banding, in steps of the 8-bit output each way, up to 4."""

    @staticmethod
    def off() -> "Post":
        """Settings with which light goes through gamma and nothing else."""
        post = Post(exposure=1, saturation=1, tone_map=None, motion_blur=0, bloom=0, grain=0)
        post.chromatic_aberration = post.split_tone = post.vignette = post.dither = 0
        return post

    if __debug__:

        def __setattr__(self, name: str, value: Any) -> None:
            if value is getattr(Post, name, ...):
                pass  # a default, which may be None
            elif name in _UPPER_LIMITS:
                checks.number(f"post.{name}", value, 0, _UPPER_LIMITS[name])
            elif name == "tone_map":
                checks.choice("post.tone_map", value, TONE_MAPS)
            elif name == "sun_direction":
                checks.vector("post.sun_direction", value)
            elif name != "light":
                raise ArgumentError(f"post has no {name}: it has {', '.join(Post.__annotations__)}")
            elif not isinstance(value, Texture | Target):
                raise ArgumentError(f"post.light must be a Texture or a Target, not {brief(value)}")
            self.__dict__[name] = value
