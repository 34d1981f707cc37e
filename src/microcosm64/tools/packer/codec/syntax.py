"""Features from a rough reading of the code: words, signs and brackets.

They mean much the same in minified Python and GLSL, so one lexer serves both. It knows nothing of
strings or comments. Where it is wrong, the features are only less useful.

Minified names say little, so in the *tokens* a short name or a number stands only for its kind, and
a closed bracket hides what was in it. `a=mix(b,c,.5)*` and `d=mix(e,f*2.,g)*` then end alike.
"""

from functools import reduce
from typing import Annotated

from microcosm64.kernels.types import Array, record, u8, u32
from microcosm64.tools.packer.codec.contexts import (
    BINARY_SECTION,
    GLSL_SECTION,
    LAST_BYTES,
    LAST_TOKENS,
    Feature,
    hashed,
)

_TAB, _NEWLINE, _COMMA, _COLON, _SEMICOLON, _UNDERSCORE = b"\t\n,:;_"
_OPEN_ROUND, _CLOSE_ROUND, _OPEN_CURLY, _CLOSE_CURLY = b"(){}"
_ZERO, _NINE, _CAPITAL_A, _SMALL_A, _SMALL_Z = b"09Aaz"
_CASE_BIT = 32
"""It makes a capital a small letter, and a square bracket a curly one."""
_DEF = reduce(hashed, b"def", 0)
_MODRM_MASK = 0b11_000_111

_LONG = 3
"""Words are not told apart by their length beyond this."""
_KINDS_PER_CLASS = _LONG + 1
_FIRST_NAME_KIND = (_CAPITAL_A >> 5) * _KINDS_PER_CLASS
_WORD_TOKEN = 128
"""Tokens below this are signs."""
_TOKENS_MASK = 2 ** (8 * LAST_TOKENS) - 1
_ONE_COMMA, _ARGUMENT_MASK = 256, 2047
_BRACKETS, _STEMS = 256, 2**16
_LETTER_CYCLE = _SMALL_Z + 1 - _CAPITAL_A
"""Going back by this much puts A after z, as it is in the minifiers' names."""
_SKIPPED_LETTERS = 2
"""A minifier passes over a name that is taken, such as `as`."""


@record
class Syntax:
    tokens: int
    """The last few, a byte each."""
    stem: u32
    """The word without its last letter."""
    tabs: u32
    outer_tokens: Annotated[Array[int], _BRACKETS]
    """These three are a stack of how things stood at each open bracket."""
    outer_callees: Annotated[Array[u32], _BRACKETS]
    outer_arguments: Annotated[Array[u32], _BRACKETS]
    names_used: Annotated[Array[u8], _STEMS]
    """By stem. Names are given out in order of first use: after `ca` and `cb`, `cc` is the next."""


def read_byte(syntax: Syntax, features: Array[u32], byte: int) -> None:
    previous = features[Feature.BYTE_1] + 0
    is_letter = _SMALL_A <= byte | _CASE_BIT <= _SMALL_Z
    if is_letter or byte == _UNDERSCORE or _ZERO <= byte <= _NINE:
        _extend_word(syntax, features, byte)
    else:
        if features[Feature.WORD]:
            _end_word(syntax, features, previous)
        _read_sign(syntax, features, byte, previous)

    starts_part = byte < _SMALL_A <= previous
    part = 0 if starts_part else features[Feature.WORD_PART] + 0
    features[Feature.WORD_PART] = hashed(part, byte | _CASE_BIT) if is_letter else 0
    features[Feature.WORD_LENGTH] = features[Feature.WORD_KIND] % _KINDS_PER_CLASS
    features[Feature.MODRM] = byte & _MODRM_MASK
    letter = _SMALL_A + syntax.names_used[features[Feature.WORD] % _STEMS]
    features[Feature.NEW_LETTER] = letter - _LETTER_CYCLE if letter > _SMALL_Z else letter
    key, newer = 0, byte
    for back in range(max(LAST_BYTES, LAST_TOKENS)):
        features[Feature.BYTE_1 + back], newer = newer, features[Feature.BYTE_1 + back] + 0
        key = features[Feature.TOKENS_1 + back] = hashed(key, syntax.tokens >> 8 * back & 255)


def _extend_word(syntax: Syntax, features: Array[u32], byte: int) -> None:
    syntax.stem = features[Feature.WORD]
    features[Feature.WORD] = hashed(syntax.stem + 0, byte)
    if not features[Feature.WORD_KIND]:  # ASCII has digits, capitals and small letters 32 apart
        features[Feature.WORD_KIND] = (byte >> 5) * _KINDS_PER_CLASS
    if features[Feature.WORD_LENGTH] < _LONG:
        features[Feature.WORD_KIND] += 1


def _end_word(syntax: Syntax, features: Array[u32], last_letter: int) -> None:
    word, token = features[Feature.WORD] + 0, features[Feature.WORD_KIND] + 0
    if features[Feature.WORD_LENGTH] == _LONG and token >= _FIRST_NAME_KIND:
        token = features[Feature.LONG_NAME] = word
    syntax.tokens = syntax.tokens << 8 | _WORD_TOKEN | token % _WORD_TOKEN
    if not features[Feature.FIRST_WORD]:
        features[Feature.FIRST_WORD] = word
    rank = last_letter - _SMALL_A  # which is negative for a digit
    if _CAPITAL_A <= last_letter < _SMALL_A:
        rank += _LETTER_CYCLE
    if 0 <= rank - syntax.names_used[syntax.stem % _STEMS] <= _SKIPPED_LETTERS:
        syntax.names_used[syntax.stem % _STEMS] = rank + 1


def _read_sign(syntax: Syntax, features: Array[u32], byte: int, previous: int) -> None:
    depth, word = features[Feature.DEPTH] + 0, features[Feature.WORD] + 0
    if byte == _OPEN_ROUND or byte | _CASE_BIT == _OPEN_CURLY:
        top = depth % _BRACKETS
        syntax.outer_tokens[top] = syntax.tokens
        syntax.outer_callees[top] = features[Feature.CALLEE]
        syntax.outer_arguments[top] = features[Feature.ARGUMENT]
        features[Feature.CALLEE], features[Feature.ARGUMENT] = word, byte
        depth += 1
    elif byte == _CLOSE_ROUND or byte | _CASE_BIT == _CLOSE_CURLY:
        depth -= depth > 0
        top = depth % _BRACKETS
        syntax.tokens = syntax.outer_tokens[top]
        features[Feature.CALLEE] = syntax.outer_callees[top]
        features[Feature.ARGUMENT] = syntax.outer_arguments[top]
    elif byte == _COMMA:
        features[Feature.ARGUMENT] = features[Feature.ARGUMENT] + _ONE_COMMA & _ARGUMENT_MASK
    elif byte == _TAB:
        syntax.tabs += 1
    elif byte == _NEWLINE:
        features[Feature.INDENT], syntax.tabs = 2 * syntax.tabs + (previous == _COLON), 0
        features[Feature.FIRST_WORD] = 0
    elif byte == 0 and features[Feature.SECTION] < BINARY_SECTION:
        features[Feature.SECTION] += 1

    is_glsl = features[Feature.SECTION] == GLSL_SECTION
    if word == _DEF or (is_glsl and byte == _CLOSE_CURLY and depth == 0):
        features[Feature.FUNCTION] += 1
        syntax.names_used[0] = 0  # its locals begin at `a` again
    if byte == _SEMICOLON or byte >= _OPEN_CURLY:
        features[Feature.FIRST_WORD] = 0
    syntax.tokens = (syntax.tokens << 8 | byte) & _TOKENS_MASK
    features[Feature.SIGNS] = (features[Feature.SIGNS] & 0xFFFF) << 8 | byte
    features[Feature.DEPTH] = depth
    features[Feature.WORD] = features[Feature.WORD_KIND] = 0
