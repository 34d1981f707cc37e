"""Two ways to ask "what came next the last time?", which both give features.

A *match* points just after the last place that had the same context, and expects the payload to go
on as it did there. It is the match model of PAQ, or LZ77 as a prediction, and covers long repeats.

*Followers* are the two bytes that came next the last two times. In a context of their own, they
make what PAQ8 calls an indirect context, which learns patterns such as "x, y, and so z".
"""

from typing import Annotated

from microcosm64.kernels.types import Array, record, u8, u32
from microcosm64.tools.packer.codec.contexts import FOLLOWERS, MATCHES, Feature

_SLOTS = 2**20
_LONGEST = 15
"""Longer matches are hardly more reliable."""


@record
class Matches:
    places: Annotated[Array[u32], MATCHES]
    """Of the byte that each match expects."""
    follower_slots: Annotated[Array[u32], FOLLOWERS]
    last_places: Annotated[Array[u32], _SLOTS]
    """By context: how long the text was when it last came."""
    followers: Annotated[Array[u32], _SLOTS]


def update_match(
    matches: Matches, index: int, context: int, features: Array[u32], text: Array[u8], size: int
) -> None:
    """After a byte, which is the last of the `size` that `text` has so far."""
    place = min(matches.places[index] + 1, size - 1)
    length = features[Feature.MATCH_LENGTH_1 + index] + 0
    if features[Feature.MATCH_BYTE_1 + index] == features[Feature.BYTE_1]:
        length += length < _LONGEST
    else:
        length = 0
        # With no other candidate it goes on, since it may be only a name that differed.
        if matches.last_places[context % _SLOTS]:
            place = matches.last_places[context % _SLOTS] + 0
    matches.places[index], matches.last_places[context % _SLOTS] = place, size
    features[Feature.MATCH_LENGTH_1 + index] = length
    features[Feature.MATCH_BYTE_1 + index] = text[place]


def update_followers(matches: Matches, index: int, context: int, features: Array[u32]) -> None:
    before = features[Feature.FOLLOWERS_1 + index] & 255
    matches.followers[matches.follower_slots[index]] = before << 8 | features[Feature.BYTE_1]
    slot = matches.follower_slots[index] = context % _SLOTS
    features[Feature.FOLLOWERS_1 + index] = matches.followers[slot]
