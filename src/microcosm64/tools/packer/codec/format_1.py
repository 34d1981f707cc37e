"""Model files of format 1, which had 14 contexts as masks of 21 features, and 12 rates.

Its rates were tuned for mixers that work differently, and today's built-in contexts do better than
its own did. So what carries over is the contexts that a search found for the production itself.
"""

from typing import Any

from microcosm64.tools.packer.codec.contexts import FEATURES_PER_CONTEXT, Context, Feature

MOST_KEPT = 2
"""Each one that is kept takes the place of a built-in context."""
_BUILT_IN = 1, 3, 64, 22528, 4416, 1048576, 646, 139264, 263680, 6, 9792, 2112, 1073152, 12288
_RATES = 12
_FEATURES = (
    *(Feature(Feature.BYTE_1 + back) for back in range(6)),
    Feature.WORD,
    Feature.TOKENS_2,  # for the word before
    Feature.LONG_NAME,  # for the word before that
    Feature.CALLEE,
    Feature.ARGUMENT,
    Feature.FIRST_WORD,
    Feature.SIGNS,
    Feature.TOKENS_1,
    Feature.WORD_KIND,  # for the classes of the last four bytes
    Feature.FOLLOWERS_2,  # for the followers of a byte
    Feature.FOLLOWERS_2,  # for those of a pair
    Feature.FOLLOWERS_1,  # for those of a word
    Feature.MATCH_BYTE_2,
    Feature.MATCH_LENGTH_2,
    Feature.DEPTH,
)
"""The nearest feature to each bit of a mask."""


def own_contexts(stored: Any) -> list[Context]:
    """Those that were not built in, and that fit in a context."""
    masks, rates = stored["masks"], stored["rates"]
    has_masks = _are_within(masks, len(_BUILT_IN), range(2 ** len(_FEATURES)))
    if not (has_masks and _are_within(rates, _RATES, range(1, 256))):
        raise ValueError("its numbers are out of range")
    contexts = (
        tuple(sorted({feature for bit, feature in enumerate(_FEATURES) if mask >> bit & 1}))
        for mask in masks
        if mask not in _BUILT_IN
    )
    return [each for each in dict.fromkeys(contexts) if len(each) <= FEATURES_PER_CONTEXT]


def _are_within(numbers: Any, count: int, allowed: range) -> bool:
    return len(numbers) == count and all(type(n) is int and n in allowed for n in numbers)
