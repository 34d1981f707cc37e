"""The value of an `#if`."""

import operator
from collections.abc import Callable

from microcosm64.gl.listing import Line
from microcosm64.tools.minifier.syntax import Node, integer, parse_expression
from microcosm64.tools.minifier.tokens import Token, fault

_BINARY: dict[str, Callable[[int, int], int]] = {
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
_UNARY: dict[str, Callable[[int], int]] = {
    "+": operator.pos,
    "-": operator.neg,
    "~": operator.invert,
    "!": operator.not_,
}


def is_true(tokens: list[Token], line: Line) -> bool:
    try:
        return bool(_value(parse_expression(tokens, line)))
    except (KeyError, ValueError, ArithmeticError):
        raise fault(line, "this condition is not one of whole numbers") from None


def _value(node: Node) -> int:
    match node.kind, node.text, node.parts:
        case "name", _, _:
            return 0
        case "number", text, _:
            return integer(text)
        case "prefix", sign, [operand]:
            return _UNARY[sign](_value(operand))
        case "binary", "&&", [left, right]:
            return bool(_value(left) and _value(right))
        case "binary", "||", [left, right]:
            return bool(_value(left) or _value(right))
        case "binary", sign, [left, right]:
            return _BINARY[sign](_value(left), _value(right))
    raise ValueError
