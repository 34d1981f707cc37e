"""The value of an `#if`, or of any other constant of whole numbers."""

from collections.abc import Callable

from microcosm64.compilers.glsl.constant_expressions import BINARY, UNARY
from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.compilers.glsl.syntax import Node, integer, parse_expression
from microcosm64.compilers.glsl.tokens import Token, fault


def is_true(tokens: list[Token], line: Line) -> bool:
    try:
        return bool(value_of(parse_expression(tokens, line), lambda name: 0))
    except (KeyError, ValueError, ArithmeticError):
        raise fault(line, "this condition is not one of whole numbers") from None


def value_of(node: Node, named: Callable[[str], int]) -> int:
    """Raises a ValueError unless it is all whole numbers."""
    match node.kind, node.text, node.parts:
        case "name", name, _:
            return named(name)
        case "number", text, _:
            return integer(text)
        case "prefix", sign, [operand]:
            return UNARY[sign](value_of(operand, named))
        case "binary", "&&", [left, right]:
            return bool(value_of(left, named) and value_of(right, named))
        case "binary", "||", [left, right]:
            return bool(value_of(left, named) or value_of(right, named))
        case "binary", sign, [left, right]:
            return BINARY[sign](value_of(left, named), value_of(right, named))
    raise ValueError
