"""Spells each byte as a few binary decisions, which are what the model predicts.

ASCII's own bits scatter the signs among the letters and digits. This prefix code asks better
questions: "a word or a sign?" first, and then "which kind?". It also asks fewer of them. The method
is known as alphabet decomposition (Volf, "Weighting Techniques in Data Compression", 2002).

The decisions so far are a *path* through the code's tree, written in binary after a leading 1.
There are two trees: one for text at the path 0b10, and one of plain bits for binary data at 0b11.
"""

from typing import Annotated

from microcosm64.kernels.types import Array, record, u8, u32

TEXT_ROOT, BINARY_ROOT = 0b10, 0b11
_LONGEST = 12
_CODES, _PATHS = (BINARY_ROOT + 1) * 256, BINARY_ROOT + 1 << _LONGEST

# Bytes that count upwards from the first, and the length of their codes. The codes are given out
# in this order, as the comments show. A byte that comes twice is spelled by its later code.
_RANGES = (
    (0, 256, 12),  # 0000........ any byte
    ("0", 8, 8),  # 00010...
    ("8", 2, 6),  # 00011.
    ("@", 32, 8),  # 001..... capitals
    ("`", 32, 8),  # 010..... small letters
    ("_", 1, 3),  # 011
    (".", 1, 4),  # 1000
    ("(", 1, 5),  # 10010
    ("[", 1, 5),  # 10011
    ("=", 1, 4),  # 1010
    (" ", 1, 5),  # 10110
    ("\t", 1, 6),  # 101110
    ("'", 1, 6),  # 101111
    (",", 1, 5),  # 11000
    (")", 1, 6),  # 110010
    ("]", 1, 6),  # 110011
    ("\n", 1, 6),  # 110100
    (";", 1, 6),  # 110101
    (":", 1, 6),  # 110110
    ("{", 1, 7),  # 1101110
    ("}", 1, 7),  # 1101111
    ("*", 1, 5),  # 11100
    ("/", 1, 5),  # 11101
    ("+", 1, 6),  # 111100
    ("-", 1, 6),  # 111101
    ("<", 1, 6),  # 111110
    (">", 1, 6),  # 111111
    (0, 256, 8),  # the tree for binary data
)
_RANGE_COUNT = len(_RANGES)
RANGES = bytes(
    number
    for first, count, length in _RANGES
    for number in (ord(first) if isinstance(first, str) else first, count - 1, _LONGEST - length)
)
"""As `fill_alphabet` reads them: the first byte, how many more, and the bits left spare."""


@record
class Alphabet:
    codes: Annotated[Array[u32], _CODES]
    """By root and byte: the byte's whole path, with zeros after it up to the longest."""
    leaves: Annotated[Array[u32], _PATHS]
    """By path: 256 plus the byte that it spells, or 0 if it goes on."""


def fill_alphabet(alphabet: Alphabet, ranges: Array[u8]) -> None:
    code = TEXT_ROOT << _LONGEST
    for row in range(_RANGE_COUNT):
        byte, spare_bits = ranges[3 * row] + 0, ranges[3 * row + 2] + 0
        for _ in range(ranges[3 * row + 1] + 1):
            alphabet.codes[((code >> _LONGEST) * 256 + byte) & _CODES - 1] = code
            alphabet.leaves[code >> spare_bits & _PATHS - 1] = 256 + byte
            byte, code = byte + 1, code + (1 << spare_bits)


def path_after(alphabet: Alphabet, root: int, byte: int, depth: int) -> int:
    """The path of `byte`, one decision past the first `depth`. That decision is its lowest bit."""
    return alphabet.codes[root * 256 + byte] >> _LONGEST - 1 - depth
