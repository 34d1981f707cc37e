"""A shader as its author wired it, whichever dialect or form it was saved in."""

from pathlib import Path
from typing import Any, NamedTuple

from microcosm64.compilers.glsl.parts import StagePart

LATE_MACROS = "HW_PERFORMANCE", "MC_JITTER", "mc_frag_coord"
"""The only macros that a pass is given. Their values are settled after its files are read."""

Expression = float | str | tuple[Any, ...]
"""A number, "WIDTH", "HEIGHT", or a function's name and its operands.

The function "$" is a tweak. Its operands are its track, its value, and whether it is replayed.
"""


class InputSpec(NamedTuple):
    """One input of a pass."""

    channel: int
    """Which of the user's files may take its place. With no `uniform`, it is that iChannel."""
    kind: str
    """pass, texture, cubemap, volume, keyboard, music, video, microphone, webcam, or show.

    Other dialects have fft, audio image, images, blank, and given, which is only for a user's file.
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
    uniform: str = ""
    """The sampler's name, if the shader declares it."""
    stand_in: str = ""
    """The function of dialects/pictures.glsl that is shown if it has no file."""
    is_fitted: bool = False
    """Whether its file is brought to the frame's size."""
    details: tuple[Any, ...] = ()
    """Its channel's arguments, or the names of a cubemap's faces."""


class Pass(NamedTuple):
    kind: str
    """image, buffer, cubemap, sound or common."""
    id: str
    code: StagePart
    inputs: list[InputSpec]
    format: str = "rgba32f"
    size: tuple[Expression, Expression] | None = None
    """A buffer's, unless that is the frame's."""


class Description(NamedTuple):
    folder: Path
    passes: list[Pass]
    main: str = ""
    """The id of the pass whose iChannels get the user's files, unless that is Image."""
