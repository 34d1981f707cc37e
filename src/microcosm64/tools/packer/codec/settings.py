"""The part of the model that is fitted to a payload, and the small file that keeps it."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from microcosm64.errors import PackError, brief
from microcosm64.paths import shown
from microcosm64.tools.packer.codec import format_1
from microcosm64.tools.packer.codec.contexts import (
    COUNTERS,
    FEATURES_PER_CONTEXT,
    FIRST_COUNTER,
    FIRST_GUESS,
    FOLLOWERS,
    GUESSES,
    MATCHES,
    MIXERS,
    Context,
    Feature,
)
from microcosm64.tools.packer.codec.rates import LEAST_RATE, MOST_RATE, Rate

FORMAT = 2
MAX_FILE_BYTES = 2**16
_KINDS = "text", "binary"
_USERS = {
    "followers": FOLLOWERS,
    "matches": MATCHES,
    "counters": COUNTERS,
    "guesses": GUESSES,
    "mixers": MIXERS + 1,
}
"""How many contexts each has, in the model's order."""
_FEATURES = {feature.name.lower(): feature for feature in Feature if feature}


class Settings(NamedTuple):
    contexts: tuple[Context, ...]
    """Those for text, and then those for binary data."""
    rates: tuple[int, ...]

    def __bytes__(self) -> bytes:
        """A Model's `choices` and `rates`."""
        choices = (bytes(each).ljust(FEATURES_PER_CONTEXT, b"\0") for each in self.contexts)
        return b"".join(choices) + bytes(self.rates)

    def as_json(self) -> str:
        names = ([feature.name.lower() for feature in each] for each in self.contexts)
        stored: dict[str, object] = {"format": FORMAT}
        for kind in _KINDS:
            stored[kind] = {user: [next(names) for _ in range(n)] for user, n in _USERS.items()}
        stored["rates"] = {rate.name.lower(): self.rates[rate] for rate in Rate}
        one_context = r'\[\s+("[^][]*")\s+\]'  # which is put on one line
        text = json.dumps(stored, indent=2)
        return re.sub(one_context, lambda found: f"[{' '.join(found[1].split())}]", text) + "\n"


def read_settings(file: Path) -> Settings:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"it is over {MAX_FILE_BYTES} bytes")
        stored = json.loads(file.read_bytes())
        if stored["format"] == 1:
            return _from_format_1(stored)
        if stored["format"] == FORMAT:
            return _from_format_2(stored)
        raise ValueError(
            f"it is of format {brief(stored['format'])}, and this version reads 1 and {FORMAT}"
        )
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        problem = f"it has no {error}" if isinstance(error, KeyError) else error
        raise PackError(
            f"{shown(file)} is not a model ({problem}): delete it to start anew"
        ) from None


def built_in() -> Settings:
    """What the search found for our own productions."""
    return read_settings(Path(__file__).with_name("built_in.json"))


def _from_format_1(stored: Any) -> Settings:
    """The built-in model, with what the file's search found as its last counters for text."""
    contexts, rates = built_in()
    counters = contexts[FIRST_COUNTER:FIRST_GUESS]
    found = [each for each in format_1.own_contexts(stored) if each not in counters]
    found = found[: format_1.MOST_KEPT]
    return Settings((*contexts[: FIRST_GUESS - len(found)], *found, *contexts[FIRST_GUESS:]), rates)


def _from_format_2(stored: Any) -> Settings:
    contexts: list[Context] = []
    for kind in _KINDS:
        for user, count in _USERS.items():
            if not isinstance(lists := stored[kind][user], list) or len(lists) != count:
                raise ValueError(f"{kind}.{user} must be a list of {count} contexts")
            contexts += map(_context, lists)
    rates = tuple(stored["rates"][rate.name.lower()] for rate in Rate)
    if not all(type(rate) is int and LEAST_RATE <= rate <= MOST_RATE for rate in rates):
        raise ValueError(f"its rates must be whole numbers from {LEAST_RATE} to {MOST_RATE}")
    return Settings(tuple(contexts), rates)


def _context(names: object) -> Context:
    if not isinstance(names, list) or len(names) > FEATURES_PER_CONTEXT:
        raise ValueError(f"{brief(names)} is not a list of up to {FEATURES_PER_CONTEXT} features")
    for name in names:
        if not isinstance(name, str) or name not in _FEATURES:
            raise ValueError(f"there is no feature {brief(name)}")
    return tuple(_FEATURES[name] for name in names)
