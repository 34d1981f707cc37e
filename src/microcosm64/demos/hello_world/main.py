"""Hello World."""

import microcosm64 as mc

from .overview import Overview
from .song import SONG

show = mc.Show(Overview(SONG), music=SONG, aspect=16 / 9)
