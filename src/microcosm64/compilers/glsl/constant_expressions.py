"""Whole-number expressions as GLSL's preprocessor has them, in which some values may be unknown."""

import operator
import re
from collections.abc import Callable, Sequence

BINARY: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: int(a / b),  # towards zero, as in C
    "%": lambda a, b: a - b * int(a / b),
    "<<": lambda a, b: a << (b & 63),
    ">>": lambda a, b: a >> (b & 63),
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
UNARY: dict[str, Callable[[int], int]] = {
    "+": operator.pos,
    "-": operator.neg,
    "~": operator.invert,
    "!": operator.not_,
}
_LOOSEST_FIRST = "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"
_PRECEDENCE = {sign: rank for rank, signs in enumerate(_LOOSEST_FIRST) for sign in signs.split()}


def split(text: str) -> list[str]:
    """Its numbers, names and operators."""
    return re.findall(r"[\w.]+|&&|\|\||<<|>>|[<>=!]=|\S", text)


def evaluate(words: Sequence[str]) -> int | None:
    """None if it is malformed or depends on a name. `0 && NAME` is 0, and `1 || NAME` is 1."""
    left = ["", *reversed(words)]
    try:
        value = _expression(left, 0)
    except (IndexError, ValueError, RecursionError):
        return None
    return value if left == [""] else None


def _expression(left: list[str], least: int) -> int | None:
    value = _operand(left)
    while _PRECEDENCE.get(left[-1], -1) >= least:
        sign = left.pop()
        value = _applied(sign, value, _expression(left, _PRECEDENCE[sign] + 1))
    return value


def _operand(left: list[str]) -> int | None:
    word = left.pop()
    if word in UNARY:
        value = _operand(left)
        return None if value is None else int(UNARY[word](value))
    if word == "(":
        value = _expression(left, 0)
        if left.pop() != ")":
            raise ValueError
        return value
    if word[0].isalpha() or word[0] == "_":
        return None
    digits = word.lower().removesuffix("u")
    return int(digits, 16 if digits.startswith("0x") else 8 if digits.startswith("0") else 10)


def _applied(sign: str, a: int | None, b: int | None) -> int | None:
    if sign in ("&&", "||"):
        decisive = sign == "||"
        if any(each is not None and bool(each) == decisive for each in (a, b)):
            return int(decisive)
        return None if a is None or b is None else int(not decisive)
    if a is None or b is None or (sign in "/%" and not b):
        return None
    # Drivers differ in how wide their numbers are, so one past 32 bits is left to them.
    value = int(BINARY[sign](a, b)) if max(abs(a), abs(b)) < 2**31 else 2**31
    return value if abs(value) < 2**31 else None
