"""Features of the payload so far, and the contexts that are made of them.

A *feature* is one number, such as the last byte or a hash of the function that is being called. A
*context* is a hash of up to four features. Every other part of the model looks things up by
context, and the model file says which features each context has.
"""

from enum import IntEnum

from microcosm64.kernels.types import Array, u8, u32


class Feature(IntEnum):
    """A model file has their names, in small letters."""

    NOTHING = 0
    BYTE_1 = 1
    """The last byte. BYTE_2 is the one before it."""
    BYTE_2 = 2
    BYTE_3 = 3
    BYTE_4 = 4
    BYTE_5 = 5
    BYTE_6 = 6
    TOKENS_1 = 7
    """The last token before this word, which is always a sign. TOKENS_2 is the last two."""
    TOKENS_2 = 8
    TOKENS_3 = 9
    TOKENS_4 = 10
    TOKENS_5 = 11
    TOKENS_6 = 12
    WORD = 13
    """The name or number so far, or 0 after a sign."""
    WORD_KIND = 14
    """Its length up to 3, and whether it began with a digit, a capital or a small letter."""
    WORD_LENGTH = 15
    WORD_PART = 16
    """Its letters since the last underscore or capital, whatever their case."""
    LONG_NAME = 17
    """The last name of three letters or more, which is one that the minifier left alone."""
    FIRST_WORD = 18
    """Of the statement."""
    SIGNS = 19
    """The last three bytes that were not in words."""
    CALLEE = 20
    """The word before the innermost open bracket."""
    ARGUMENT = 21
    """That bracket, and the number of commas in it."""
    DEPTH = 22
    """How many brackets are open."""
    FUNCTION = 23
    """How many functions came before this one."""
    INDENT = 24
    """Of the line before, and whether it ended in a colon."""
    SECTION = 25
    """0 in Python, 1 in GLSL, and 2 in machine code and data."""
    MODRM = 26
    """The last byte without its middle three bits. In x86 code they name a register."""
    FOLLOWERS_1 = 27
    """The two bytes that came next, the last two times that a follower's context was as now."""
    FOLLOWERS_2 = 28
    MATCH_LENGTH_1 = 29
    MATCH_LENGTH_2 = 30
    NEW_LETTER = 31
    """The byte that would make this word a name that is new. This and the next two are guesses."""
    MATCH_BYTE_1 = 32
    """The byte that a match expects."""
    MATCH_BYTE_2 = 33


Context = tuple[Feature, ...]

FEATURES = len(Feature)
FEATURES_PER_CONTEXT = 4
LAST_BYTES = LAST_TOKENS = 6
GLSL_SECTION, BINARY_SECTION = 1, 2

FOLLOWERS, MATCHES, COUNTERS, GUESSES, MIXERS = 2, 2, 16, 3, 4
# The contexts, by what uses them. The final mixer has one too.
FIRST_MATCH = FOLLOWERS
FIRST_COUNTER = FIRST_MATCH + MATCHES
FIRST_GUESS = FIRST_COUNTER + COUNTERS
FIRST_MIXER = FIRST_GUESS + GUESSES
CONTEXTS = FIRST_MIXER + MIXERS + 1
"""Text has this many, and binary data has as many of its own."""

_ODD_MULTIPLIER = 0x2C9277B5


def hashed(seed: int, value: int) -> int:
    """Multiplicative hashing, in 32 bits. The shift brings the well-mixed top bits down."""
    mixed = (seed + value + 1) * _ODD_MULTIPLIER & 0xFFFFFFFF
    return mixed ^ mixed >> 15


def context_hash(choices: Array[u8], context: int, features: Array[u32]) -> int:
    """`choices` lists the features of each context: those for text, and then for binary data."""
    key = context << 16
    for place in range(FEATURES_PER_CONTEXT):
        key = hashed(key, features[choices[context * FEATURES_PER_CONTEXT + place]] + 0)
    return key
