"""An ISF pass's WIDTH or HEIGHT, parsed into plain data. Nothing in it is ever run as Python."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from microcosm64.formats.shadertoy.description import Expression
from microcosm64.formats.tweaks import Tweak

MAX_LENGTH = 200
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.Pow: "pow"}
_ARITIES = dict.fromkeys(("floor", "ceil", "round", "abs", "sqrt"), 1)
_ARITIES |= dict.fromkeys(("min", "max", "pow"), 2)


def parse(text: str, inputs: Mapping[str, Tweak]) -> Expression:
    """A ValueError says what is wrong."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"it is past {MAX_LENGTH} characters")
    if not re.fullmatch(r"[\w\s$.,+*/%()-]*", text, re.ASCII):
        raise ValueError("it may have only numbers, $names, arithmetic and functions")
    try:
        tree = ast.parse(" ".join(re.sub(r"\$(?=[A-Za-z_])", "_", text).split()), mode="eval")
    except SyntaxError:
        raise ValueError("it is not an expression") from None
    return _as_data(tree.body, inputs)


def _as_data(node: Any, inputs: Mapping[str, Tweak]) -> Expression:
    match node:
        case ast.Constant(number) if type(number) in (int, float) and abs(number) < 1e30:  # type: ignore[arg-type]
            return float(number)  # type: ignore[arg-type]
        case ast.Name("_WIDTH" | "_HEIGHT" as side):
            return side[1:]
        case ast.Name(name) if name[0] == "_":
            tweak = inputs.get(name[1:])
            if not tweak or isinstance(tweak.default, tuple):
                raise ValueError(f"${name[1:]} is not an input with one number")
            return "$", tweak.tracks[0], float(tweak.value), tweak.is_replayed
        case ast.UnaryOp(ast.USub(), operand):
            return "-", 0.0, _as_data(operand, inputs)
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            return _OPERATORS[type(operator)], _as_data(left, inputs), _as_data(right, inputs)
        case ast.Call(ast.Name(name), arguments, []) if len(arguments) == _ARITIES.get(name):
            return name, *(_as_data(each, inputs) for each in arguments)
    raise ValueError(f"it has something other than arithmetic and {', '.join(_ARITIES)}")
