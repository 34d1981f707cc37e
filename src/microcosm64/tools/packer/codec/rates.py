"""The numbers that the search tunes along with the contexts."""

from enum import IntEnum


class Rate(IntEnum):
    """A model file has their names, in small letters."""

    LEARNING = 0
    """How fast a first-layer mixer's weights move, once they have had much use."""
    EARLY_LEARNING = 1
    """How much faster they move at first."""
    FINAL_LEARNING = 2
    """How fast the final mixer's weights move."""
    BIAS_LEARNING = 3
    FIRST_WEIGHT = 4
    """What an input weighs before anything is learnt, in 2048ths."""
    COUNTER_GAIN = 5
    """Scales a counter's own logit against its map's, in 64ths."""
    IGNORED_ERROR = 6
    """A mixer learns nothing from a smaller error, in 4096ths. That saves much of the time."""


RATES = len(Rate)
LEAST_RATE, MOST_RATE = 1, 255
