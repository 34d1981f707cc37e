"""A Shadertoy as its author wired it, whichever form it was saved in."""

from pathlib import Path
from typing import NamedTuple

from microcosm64.compilers.glsl.parts import StagePart

LATE_MACROS = "HW_PERFORMANCE", "MC_JITTER", "mc_frag_coord"
"""The only macros that a pass is given. Their values are settled after its files are read."""


class InputSpec(NamedTuple):
    """One input of a pass."""

    channel: int
    kind: str
    """pass, texture, cubemap, volume, keyboard, music, video, microphone, webcam, or show.

    A "lost buffer" or a "lost cubemap" is a pass that a JSON names but does not have.
    """
    name: str
    """A pass's id, or a file's place inside the media folder."""
    place: str
    """Where it is written, for messages."""
    filter: str = "linear"
    wrap: str = "clamp"
    is_upright: bool = True
    is_srgb: bool = False


class Pass(NamedTuple):
    kind: str
    """image, buffer, cubemap, sound or common."""
    id: str
    code: StagePart
    inputs: list[InputSpec]


class Description(NamedTuple):
    folder: Path
    passes: list[Pass]
