"""Ready-made effects. `replace` changes their knobs, which docs/effects.md lists."""

from microcosm64.audio.effects.chorus import CHORUS, FLANGER
from microcosm64.audio.effects.compressor import COMPRESSOR
from microcosm64.audio.effects.crusher import CRUSHER
from microcosm64.audio.effects.delay import DELAY
from microcosm64.audio.effects.drive import DRIVE
from microcosm64.audio.effects.eq import EQ
from microcosm64.audio.effects.filter import FILTER
from microcosm64.audio.effects.ladder import LADDER
from microcosm64.audio.effects.phaser import PHASER
from microcosm64.audio.effects.reverb import HALL, REVERB
from microcosm64.audio.effects.saturator import SATURATOR
from microcosm64.audio.effects.widener import WIDENER

__all__ = [
    "CHORUS",
    "COMPRESSOR",
    "CRUSHER",
    "DELAY",
    "DRIVE",
    "EQ",
    "FILTER",
    "FLANGER",
    "HALL",
    "LADDER",
    "PHASER",
    "REVERB",
    "SATURATOR",
    "WIDENER",
]
