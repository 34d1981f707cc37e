"""What a shader's text says of a uniform, where the driver tells only of the part that it uses."""

import re
from functools import lru_cache

from microcosm64.compilers.glsl.constant_expressions import evaluate, split

_MAX_NAMES = 64
"""In one length, through all its macros. A circle of them ends here too."""


@lru_cache(64)
def declared_length(source: str, name: str) -> int | None:
    """That of the array `name` or `struct.name`. None if only the driver could work it out."""
    owner, _, member = name.rpartition(".")
    start = r"\bstruct\b[^{]*\{[^}]*?" if owner else r"\buniform\b[^;]*?"
    size = r"\[([^]]*)\]"
    found = re.findall(rf"{start}(?:\b{member}\s*{size}|{size}\s*{member}\b(?!\s*\[))", source)
    lengths = {_value(after or before, source) for after, before in found}
    # Under #if it may be declared twice. None of the data is dropped unless it fits neither.
    return None if None in lengths else max(filter(None, lengths), default=None)


def _value(expression: str, source: str) -> int | None:
    words = split(expression)
    for _ in range(_MAX_NAMES):
        at = next((at for at, word in enumerate(words) if word.isidentifier()), None)
        if at is None:
            return evaluate(words)
        macros = re.findall(rf"#\s*define\s+{words[at]}\b(.*)", source)
        constants = re.findall(rf"\bconst\b[^;(]*?\b{words[at]}\s*=([^;,]*)", source)
        if len(meanings := {*macros, *(f"({each})" for each in constants)}) != 1:
            return None
        words[at : at + 1] = split(meanings.pop())
    return None
