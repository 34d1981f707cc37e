"""Fits the model to a payload by hill climbing. It goes the same way on any number of cores."""

import os
import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from microcosm64.tools.packer.codec.coder import encoded
from microcosm64.tools.packer.codec.model import CONTEXTS, FEATURES, RATES
from microcosm64.tools.packer.codec.settings import Settings

ROUNDS, TRIES = 40, 8
"""For an effort of 1. The tries of a round run side by side."""

Change = dict[int, int]
"""New values, by their place among the masks and then the rates."""


def steps(effort: float) -> int:
    return TRIES * round(ROUNDS * effort)


def search(
    payload: bytes, start: Settings, effort: float, advance: Callable[[], object]
) -> Settings:
    def size_with(change: Change) -> int:
        return len(encoded(payload, _changed(best, change)).stream)

    best, chance = start, random.Random(bytes(start))  # so a second search tries other things
    least = size_with({})
    promising: Change = {}
    with ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), TRIES)) as pool:
        for _ in range(steps(effort) // TRIES):
            changes = [promising] * bool(promising)
            changes += (_mutation(best, chance) for _ in range(TRIES - len(changes)))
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


def _changed(settings: Settings, change: Change) -> Settings:
    numbers = [change.get(at, old) for at, old in enumerate(settings.masks + settings.rates)]
    return Settings(tuple(numbers[:CONTEXTS]), tuple(numbers[CONTEXTS:]))


def _mutation(settings: Settings, chance: random.Random) -> Change:
    if chance.random() < 0.2:
        at = chance.randrange(RATES)
        old = settings.rates[at]
        step = chance.choice((-1, 1)) * max(round(old * chance.uniform(0.1, 0.35)), 1)
        return {CONTEXTS + at: min(max(old + step, 1), 255)}
    at = chance.randrange(CONTEXTS)
    mask = chance.choice(settings.masks) if chance.random() < 0.15 else settings.masks[at]
    own = [feature for feature in range(FEATURES) if mask >> feature & 1]
    move = chance.choice(("add", "add", "drop", "swap")) if own else "add"
    if move != "add":
        mask ^= 1 << chance.choice(own)
    if move != "drop":
        mask |= 1 << chance.choice([f for f in range(FEATURES) if f not in own] or own)
    return {at: mask}
