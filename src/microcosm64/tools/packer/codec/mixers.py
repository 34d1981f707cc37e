"""Logistic mixing: small neural networks that learn which predictions to trust.

A mixer is one neuron. It adds up logits by its weights, and after each bit the weights take a step
of gradient descent on the bit's cost (Mahoney, "Adaptive Weighing of Context Models for Lossless
Data Compression", 2005). It has many sets of weights, and a context chooses among them. As in PAQ8,
several mixers with different contexts feed a final one.

A weight has 16 bits after the point. It is stored as its difference from a plain weighted sum, the
*baseline*, so a set that has never been used gives a fair prediction.
"""

from typing import Annotated

from microcosm64.kernels.types import Array, i32, record, u8, u32
from microcosm64.tools.packer.codec.contexts import COUNTERS, GUESSES, MIXERS
from microcosm64.tools.packer.codec.logistic import LOGIT_LIMIT, PROBABILITY_BITS, Tables
from microcosm64.tools.packer.codec.rates import Rate

INPUTS = 2 * COUNTERS + GUESSES
FINAL = MIXERS
_WEIGHT_BITS = 16
_FIRST_WEIGHT_UNIT = 2**_WEIGHT_BITS // 2048
_IGNORED_ERROR_UNIT = 2**PROBABILITY_BITS // 4096
_SETS = 2**18
"""All the mixers' sets are in one hash table, with no checks."""
_AGE, _SET_WORDS = INPUTS, INPUTS + 1
"""After a set's weights comes the number of steps that it has taken."""
_STEP_BITS = 23
_HEAD_START, _OLDEST = 100, 4095
"""A set's early learning falls as 1 / (head start + age), until the oldest age."""


@record
class Mixers:
    inputs: Annotated[Array[i32], INPUTS + MIXERS + 1]
    """Logits: the first layer's inputs, and then each mixer's output."""
    input_sum: int
    sets: Annotated[Array[u32], MIXERS + 1]
    """The sets of weights that are predicting now."""
    probabilities: Annotated[Array[i32], MIXERS + 1]
    weights: Annotated[Array[i32], _SETS * _SET_WORDS]


def set_input(mixers: Mixers, index: int, logit: int) -> None:
    mixers.inputs[index] = logit
    mixers.input_sum += logit


def choose_set(mixers: Mixers, mixer: int, context: int) -> None:
    mixers.sets[mixer] = (context & _SETS - 1) * _SET_WORDS


def mix(mixers: Mixers, tables: Tables, rates: Array[u8], bias: int) -> int:
    """The probability of a 1. First set the inputs, and choose a set for each mixer."""
    baseline = bias + mixers.input_sum * rates[Rate.FIRST_WEIGHT] * _FIRST_WEIGHT_UNIT
    mixers.input_sum = 0
    mean_output = 0
    for mixer in range(MIXERS + 1):
        chosen = mixers.sets[mixer] + 0
        first, count, total = 0, INPUTS, baseline
        if mixer == FINAL:
            first, count, total = INPUTS, MIXERS, mean_output
        for index in range(count):
            total += mixers.weights[chosen + index] * mixers.inputs[first + index]
        logit = min(max(total >> _WEIGHT_BITS, -LOGIT_LIMIT), LOGIT_LIMIT - 1)
        mixers.inputs[INPUTS + mixer] = logit
        mixers.probabilities[mixer] = tables.squash[logit + LOGIT_LIMIT]
        mean_output += logit * ((1 << _WEIGHT_BITS) // MIXERS)
    return mixers.probabilities[FINAL] + 0


def train_mixers(mixers: Mixers, tables: Tables, rates: Array[u8], bit: int) -> None:
    for mixer in range(MIXERS + 1):
        # Going mostly by the final prediction, a mixer learns what the others have missed.
        predicted = (mixers.probabilities[mixer] + 3 * mixers.probabilities[FINAL]) >> 2
        error = (bit << PROBABILITY_BITS) - predicted
        if abs(error) <= rates[Rate.IGNORED_ERROR] * _IGNORED_ERROR_UNIT:
            continue
        chosen = mixers.sets[mixer] + 0
        age = mixers.weights[chosen + _AGE] & _OLDEST
        mixers.weights[chosen + _AGE] += age < _OLDEST
        early = rates[Rate.EARLY_LEARNING] * tables.reciprocals[_HEAD_START + age] >> 7
        first, count, rate = 0, INPUTS, rates[Rate.LEARNING] + early
        if mixer == FINAL:
            first, count, rate = INPUTS, MIXERS, rates[Rate.FINAL_LEARNING] + 0
        for index in range(count):
            step = mixers.inputs[first + index] * (error * rate) + (1 << _STEP_BITS - 1)
            mixers.weights[chosen + index] += step >> _STEP_BITS
