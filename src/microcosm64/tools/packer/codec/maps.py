"""Adaptive maps, which learn what a state is worth: how often a 1 has followed it.

The state is a counter's history, or what is known of a guess. Mahoney calls this indirect
modelling, and the table a StateMap. Each entry here also has a *bias*, which is added to every
mixer's sum and trained on the final error. It makes up for what the mixers get wrong in that state.
"""

from typing import Annotated

from microcosm64.kernels.types import Array, i32, record, u32
from microcosm64.tools.packer.codec.contexts import COUNTERS, GUESSES
from microcosm64.tools.packer.codec.logistic import Tables, step_towards, stretch

MAPS = COUNTERS + GUESSES
_STATES = 8192
_ENTRY_WORDS, _BIAS = 2, 1
_COUNT_BITS = 8
_COUNTS = 1 << _COUNT_BITS


@record
class Maps:
    chosen: Annotated[Array[u32], MAPS]
    """The entries that are predicting now."""
    entries: Annotated[Array[i32], MAPS * _STATES * _ENTRY_WORDS]
    """A probability less a half in 24 bits, with a count of its uses in 8, and then the bias."""


def choose_entry(maps: Maps, index: int, state: int) -> None:
    maps.chosen[index] = (index * _STATES + (state & _STATES - 1)) * _ENTRY_WORDS


def logit_and_bias(maps: Maps, tables: Tables, index: int) -> tuple[int, int]:
    chosen = maps.chosen[index] + 0
    return stretch(tables, maps.entries[chosen] + 0), maps.entries[chosen + _BIAS] + 0


def update_maps(maps: Maps, tables: Tables, bit: int, bias_step: int) -> None:
    for index in range(MAPS):
        chosen = maps.chosen[index] + 0
        entry = maps.entries[chosen] + 0
        count = entry & _COUNTS - 1
        entry += step_towards(tables, entry, _COUNT_BITS, bit, count)
        maps.entries[chosen] = entry + (count < _COUNTS - 1)  # from then on, a moving average
        maps.entries[chosen + _BIAS] += bias_step
