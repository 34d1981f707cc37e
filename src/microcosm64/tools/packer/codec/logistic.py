"""Probabilities, logits, and the tables that turn one into the other.

A probability is that of a 1, in 16 bits. Its logit is ln(p / (1 - p)), with 8 bits after the point.
Predictions are added up as logits, where one that is nearly certain outweighs many that are not.
`stretch` and `squash` are the names that Matt Mahoney's PAQ compressors use.
"""

from typing import Annotated

from microcosm64.kernels.types import Array, i16, i32, record

PROBABILITY_BITS = 16
LOGIT_LIMIT = 12 << 8
"""Beyond a logit of 12, a probability of 16 bits no longer changes."""
_LOGITS = 2 * LOGIT_LIMIT
_LEAST_PROBABILITY = 27_070
"""At the lowest logit, in 32 bits. From here, the curve passes a half at a logit of 0."""
_STRETCH_BITS = 12
_STRETCHES = 1 << _STRETCH_BITS


@record
class Tables:
    squash: Annotated[Array[i32], _LOGITS]
    stretch: Annotated[Array[i16], _STRETCHES]
    reciprocals: Annotated[Array[i32], _LOGITS]
    """1 / (n + 1.5) in 16 bits: how far an average of n values moves towards the next one."""


def fill_tables(tables: Tables) -> None:
    """Follows the logistic curve by Euler's method on p' = p (1 - p), which needs no `exp`."""
    probability, filled = _LEAST_PROBABILITY, 0
    for index in range(_LOGITS):
        tables.squash[index] = probability >> 32 - PROBABILITY_BITS | 1  # never 0: see `arithmetic`
        tables.reciprocals[index] = 2**17 // (2 * index + 3)
        rounded = probability + (1 << 31 - _STRETCH_BITS) >> 32 - _STRETCH_BITS
        while filled < rounded:
            tables.stretch[filled + _STRETCHES // 2 & _STRETCHES - 1] = index - LOGIT_LIMIT
            filled += 1
        probability += probability * (2**32 - probability) >> 32 + 8


def stretch(tables: Tables, entry: int) -> int:
    """The logit of a 32-bit entry whose top bits are a probability less a half.

    Counters and maps are stored in that way, so that fresh memory means "as likely as not".
    """
    return tables.stretch[entry >> 32 - _STRETCH_BITS & _STRETCHES - 1] + 0


def step_towards(tables: Tables, entry: int, low_bits: int, bit: int, count: int) -> int:
    """What to add to such an entry, as the average of `count` bits, to take in one more.

    Its `low_bits` hold something else, and are left alone. The step rounds towards the bit.
    """
    target = (bit << 32) - 2**31 - bit
    distance = (target >> low_bits) - (entry >> low_bits)
    return (distance * tables.reciprocals[count] >> 16) + 1 - bit << low_bits
