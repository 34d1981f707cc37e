"""Predicts each decision of a payload from all that came before, in the manner of Mahoney's lpaq.

    bytes -> syntax, matches -> features -> contexts -> counters -> maps -> mixers -> probability
                                         -> guesses ------------->

The encoder and the decoder both call `predict` and then `learn` for each decision. So they hold the
same model at every step, and nothing that it learns has to be stored.
"""

from typing import Annotated

from microcosm64.kernels.types import Array, record, u8, u32
from microcosm64.tools.packer.codec.alphabet import (
    BINARY_ROOT,
    RANGES,
    TEXT_ROOT,
    Alphabet,
    fill_alphabet,
    path_after,
)
from microcosm64.tools.packer.codec.contexts import (
    BINARY_SECTION,
    CONTEXTS,
    COUNTERS,
    FEATURES,
    FEATURES_PER_CONTEXT,
    FIRST_COUNTER,
    FIRST_GUESS,
    FIRST_MATCH,
    FIRST_MIXER,
    GUESSES,
    MIXERS,
    Feature,
    context_hash,
)
from microcosm64.tools.packer.codec.counters import (
    SUMMARIES,
    UNSEEN,
    Counters,
    choose_buckets,
    find_counter,
    history_of,
    summary_of,
    update_counters,
)
from microcosm64.tools.packer.codec.logistic import PROBABILITY_BITS, Tables, fill_tables, stretch
from microcosm64.tools.packer.codec.maps import (
    MAPS,
    Maps,
    choose_entry,
    logit_and_bias,
    update_maps,
)
from microcosm64.tools.packer.codec.matches import Matches, update_followers, update_match
from microcosm64.tools.packer.codec.mixers import (
    FINAL,
    Mixers,
    choose_set,
    mix,
    set_input,
    train_mixers,
)
from microcosm64.tools.packer.codec.rates import RATES, Rate
from microcosm64.tools.packer.codec.syntax import Syntax, read_byte

CACHE_LINE_BYTES = 64
_CHOICES = 2 * CONTEXTS * FEATURES_PER_CONTEXT
_HEADER_BYTES = 4 * (4 + FEATURES) + _CHOICES + RATES + len(RANGES)
"""What a Model has before its counters."""
_PADDING = -_HEADER_BYTES % CACHE_LINE_BYTES

_SITUATIONS = 2 * SUMMARIES
_REFUTED, _EXPECTS_ZERO = 0, 1
_VERDICTS = 3
"""A guess has been refuted by this byte's decisions so far, or expects a 0, or expects a 1."""
_DEPTHS = 16


@record
class Model:
    """It starts as zeros, but for `coder.header`. The first fields take the least code to reach."""

    size: u32
    """How many bytes are done."""
    root: u32
    path: u32
    depth: u32
    """How many of this byte's decisions are done."""
    features: Annotated[Array[u32], FEATURES]
    choices: Annotated[Array[u8], _CHOICES]
    rates: Annotated[Array[u8], RATES]
    ranges: Annotated[Array[u8], len(RANGES) + _PADDING]
    """Padded so that the counters start on a cache line."""
    counters: Counters
    hashes: Annotated[Array[u32], CONTEXTS]
    within_byte: Annotated[Array[u32], MIXERS + 1]
    """What each mixer adds to its context."""
    syntax: Syntax
    alphabet: Alphabet
    tables: Tables
    maps: Maps
    matches: Matches
    mixers: Mixers


def start(model: Model) -> None:
    fill_tables(model.tables)
    fill_alphabet(model.alphabet, model.ranges)
    model.root = model.path = TEXT_ROOT


def predict(model: Model) -> int:
    """The probability that the next decision is a 1."""
    choose_buckets(model.counters, model.hashes, model.path + 0, model.depth + 0)
    _ask_counters(model)
    verdicts = _ask_guesses(model)
    bias = _ask_maps(model)
    # Besides its context, each of the first three mixers goes by something within the byte.
    within = model.within_byte
    within[0], within[1], within[2] = model.path, verdicts, model.depth
    for mixer in range(MIXERS + 1):
        choose_set(model.mixers, mixer, model.hashes[FIRST_MIXER + mixer] + 0 + within[mixer])
    return mix(model.mixers, model.tables, model.rates, bias)


def _ask_counters(model: Model) -> None:
    """A history is read in the light of the one before it, and of whether a byte is beginning."""
    neighbour = UNSEEN
    for index in range(COUNTERS):
        counter = find_counter(model.counters, index)
        history = history_of(counter)
        situation = neighbour + SUMMARIES * (model.depth == 0)
        choose_entry(model.maps, index, history * _SITUATIONS + situation)
        logit = stretch(model.tables, counter) * model.rates[Rate.COUNTER_GAIN] >> 6
        set_input(model.mixers, MAPS + index, logit)
        neighbour = summary_of(history)


def _ask_guesses(model: Model) -> int:
    """A guess is a whole byte, and its map learns how often it is right. Gives all the verdicts."""
    verdicts = 0
    for index in range(GUESSES):
        byte = model.features[Feature.NEW_LETTER + index] + 0
        expected = path_after(model.alphabet, model.root + 0, byte, model.depth + 0)
        verdict, context = _REFUTED, 0
        if expected >> 1 == model.path:
            verdict, context = _EXPECTS_ZERO + expected % 2, model.hashes[FIRST_GUESS + index] + 0
        verdicts = verdicts * _VERDICTS + verdict
        choose_entry(model.maps, COUNTERS + index, context + verdicts * _DEPTHS + model.depth)
    return verdicts


def _ask_maps(model: Model) -> int:
    """Gives the sum of their biases."""
    bias = 0
    for index in range(MAPS):
        logit, own_bias = logit_and_bias(model.maps, model.tables, index)
        set_input(model.mixers, index, logit)
        bias += own_bias
    return bias


def learn(model: Model, text: Array[u8], bit: int) -> None:
    """Takes in the decision. If that ends a byte, the byte is added to `text`."""
    error = (bit << PROBABILITY_BITS) - model.mixers.probabilities[FINAL]
    train_mixers(model.mixers, model.tables, model.rates, bit)
    update_maps(model.maps, model.tables, bit, error * model.rates[Rate.BIAS_LEARNING] >> 6)
    update_counters(model.counters, model.tables, bit)
    model.path = 2 * model.path + bit
    model.depth += 1
    leaf = model.alphabet.leaves[model.path]
    if leaf:
        _end_byte(model, text, leaf % 256)


def _end_byte(model: Model, text: Array[u8], byte: int) -> None:
    text[model.size] = byte
    model.size += 1
    read_byte(model.syntax, model.features, byte)
    is_binary = model.features[Feature.SECTION] == BINARY_SECTION
    model.root = model.path = BINARY_ROOT if is_binary else TEXT_ROOT
    model.depth = 0
    for index in range(CONTEXTS):  # followers and matches come first, since they give features
        context = context_hash(model.choices, index + CONTEXTS * is_binary, model.features)
        model.hashes[index] = context
        if index < FIRST_MATCH:
            update_followers(model.matches, index, context, model.features)
        elif index < FIRST_COUNTER:
            match = index - FIRST_MATCH
            update_match(model.matches, match, context, model.features, text, model.size + 0)
