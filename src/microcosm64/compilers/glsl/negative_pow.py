"""Makes `pow` of a negative number right wherever the exponent is whole.

GLSL leaves it undefined. Browsers give a number, which shaders have come to rely on, and desktop
drivers mostly give NaN. A fractional power stays undefined, since it has no right answer.
"""

import re
from itertools import pairwise

_DEPTHS = {"(": 1, "[": 1, ")": -1, "]": -1}
_BEFORE_A_CALL = "return", "else", "do", "case"
_NEVER_NEGATIVE = "abs", "distance", "exp", "exp2", "fract", "length", "smoothstep", "sqrt"
_NUMBER = r"((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[fF]?"


def with_whole_powers(parts: list[list[str]]) -> list[list[str]]:
    """`parts` are the tokens of each function and global, with macros expanded.

    Each token keeps its place, though its text may grow. A shader's own `pow` is left alone.
    """
    own = {word for part in parts for word in _declared(part)}
    if "pow" in own:
        return parts
    return [_rewritten(part, own) if "pow" in part else part for part in parts]


def _declared(words: list[str]) -> set[str]:
    """Its names that are anything but a call."""
    after_a_type = {b for a, b in pairwise(words) if a.isidentifier() and a not in _BEFORE_A_CALL}
    return after_a_type | {a for a, b in pairwise(words) if b != "("}


def _rewritten(words: list[str], own: set[str]) -> list[str]:
    result = list(words)
    body = words.index("{") if words[-1] == "}" and "{" in words else None
    is_const, brackets = False, 0
    for at, word in enumerate(words):
        is_const = word == "const" or (is_const and word != ";" and at != body)
        brackets += (word == "[") - (word == "]")
        if word != "pow" or len(arguments := _arguments(words, at + 1)) != 2:
            continue
        base, exponents = arguments[0], _numbers(arguments[1])
        is_fractional = exponents and all(each % 1 for each in exponents)
        if is_fractional or _is_never_negative(base, own):
            continue
        if exponents and not any(each % 2 for each in exponents) and "abs" not in own:
            result[at + 1] += "abs("
            result[at + 1 + len(base)] += ")"
        elif body and not is_const and not brackets:  # a constant may call only built-ins
            result[at] = "mc_pow"
    return result


def _arguments(words: list[str], opening: int) -> list[list[str]]:
    """Those of the call whose bracket opens there. There are none if it never closes."""
    arguments: list[list[str]] = [[]]
    depth = 0
    for at in range(opening + 1, len(words)):
        depth += _DEPTHS.get(words[at], 0)
        if depth < 0:
            return arguments
        if words[at] == "," and not depth:
            arguments.append([])
        else:
            arguments[-1].append(words[at])
    return []


def _as_call(words: list[str]) -> tuple[str, list[list[str]]]:
    """A function's name and arguments, if the expression is one call and no more."""
    arguments = _arguments(words, 1) if words[1:2] == ["("] else []
    is_whole = arguments and sum(len(each) + 1 for each in arguments) + 2 == len(words)
    return (words[0], arguments) if is_whole and words[0].isidentifier() else ("", [])


def _numbers(words: list[str]) -> list[float]:
    """The parts of a literal such as `-2.` or `vec3(2, 4, 2)`. Anything else has none."""
    name, arguments = _as_call(words)
    texts = map("".join, arguments if re.fullmatch("float|vec[234]", name) else [words])
    matches = [re.fullmatch(rf"(-?)(?!0\d+$){_NUMBER}", text) for text in texts]  # not octal
    return [float(each[1] + each[2]) for each in matches if each] if all(matches) else []


def _is_never_negative(words: list[str], own: set[str]) -> bool:
    name, arguments = _as_call(words)
    if name in own:
        return False
    floors = arguments if name == "max" else arguments[1:2] if name == "clamp" else [words]
    return name in _NEVER_NEGATIVE or any(min(_numbers(each), default=-1) >= 0 for each in floors)
