"""Hello World: one blue blob, from a big bang of toys to a beach."""

import microcosm64 as mc

from .jungle.scene import Jungle
from .score import SCORE
from .sea.scene import Sea
from .song import SONG
from .toys.end_card import EndCard
from .toys.scene import Toys

toys = Toys()
show = mc.Show(
    {
        SCORE.span("intro", "outro"): toys,
        SCORE.span("space", "burn_out"): Sea(),
        SCORE.span("white", "cadence"): Jungle(),
        "coda": EndCard(toys),
    },
    music=SONG,
    aspect=16 / 9,
)
