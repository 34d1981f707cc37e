"""Fits the model to a payload by hill climbing. It goes the same way on any number of cores."""

import os
import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from microcosm64.tools.packer.codec.coder import encoded
from microcosm64.tools.packer.codec.contexts import (
    BINARY_SECTION,
    CONTEXTS,
    FEATURES_PER_CONTEXT,
    Context,
    Feature,
)
from microcosm64.tools.packer.codec.rates import LEAST_RATE, MOST_RATE, RATES
from microcosm64.tools.packer.codec.settings import Settings

ROUNDS, TRIES = 40, 8
"""For an effort of 1. The tries of a round run side by side."""

_RATE_CHANCE = 0.1
_COPY_CHANCE = 0.1
"""That a try starts from a copy of another context, which is a way out of a dead end."""
_MOVES = "add", "add", "drop", "swap", "swap"

Change = dict[int, Context | int]
"""New values, by their place among the contexts and then the rates."""


def steps(effort: float) -> int:
    return TRIES * round(ROUNDS * effort)


def search(
    payload: bytes, start: Settings, effort: float, advance: Callable[[], object]
) -> Settings:
    def size_with(change: Change) -> int:
        return len(encoded(payload, _changed(best, change)).stream)

    best, chance = start, random.Random(bytes(start))  # so a second search tries other things
    least, binary_share = size_with({}), _binary_share(payload)
    promising: Change = {}
    with ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), TRIES)) as pool:
        for _ in range(steps(effort) // TRIES):
            changes = [promising] * bool(promising)
            changes += (_mutation(best, binary_share, chance) for _ in range(TRIES - len(changes)))
            sizes = []
            for size in pool.map(size_with, changes):
                sizes.append(size)
                advance()
            gains = sorted((size, index) for index, size in enumerate(sizes) if size < least)
            # The best is taken. The others are tried again together, on top of it.
            promising = {k: v for _, index in gains[:0:-1] for k, v in changes[index].items()}
            if gains:
                least, best = gains[0][0], _changed(best, changes[gains[0][1]])
    return best


def _binary_share(payload: bytes) -> float:
    """The contexts for binary data get this share of the tries, and so none if there is none."""
    sections = payload.split(b"\0", BINARY_SECTION)
    return len(sections[-1]) / len(payload) if len(sections) > BINARY_SECTION else 0


def _changed(settings: Settings, change: Change) -> Settings:
    contexts, rates = list(settings.contexts), list(settings.rates)
    for at, value in change.items():
        if isinstance(value, int):
            rates[at - len(contexts)] = value
        else:
            contexts[at] = value
    return Settings(tuple(contexts), tuple(rates))


def _mutation(settings: Settings, binary_share: float, chance: random.Random) -> Change:
    if chance.random() < _RATE_CHANCE:
        at = chance.randrange(RATES)
        old = settings.rates[at]
        step = chance.choice((-1, 1)) * max(round(old * chance.uniform(0.1, 0.35)), 1)
        return {len(settings.contexts) + at: min(max(old + step, LEAST_RATE), MOST_RATE)}
    first = CONTEXTS if chance.random() < binary_share else 0
    peers = settings.contexts[first : first + CONTEXTS]
    at = chance.randrange(CONTEXTS)
    features = list(chance.choice(peers) if chance.random() < _COPY_CHANCE else peers[at])
    # A feature is likelier to be added, the more contexts have found it of use.
    candidates = [*Feature][1:] + [feature for context in peers for feature in context]
    added = chance.choice([each for each in candidates if each not in features])
    move = chance.choice(_MOVES) if features else "add"
    if move != "add" or len(features) == FEATURES_PER_CONTEXT:
        features.remove(chance.choice(features))
    if move != "drop":
        features.append(added)
    return {first + at: tuple(sorted(features))}
