"""Literals, as short as they can be with the same value."""

import re

import numpy as np

from microcosm64.compilers.glsl.syntax import Node, integer


def _is_float(text: str) -> bool:
    return not re.fullmatch(r"0[xX]\w+|\d+[uU]?", text)


def type_of(node: Node) -> str:
    """An expression's type where that is plain to see, and otherwise nothing."""
    match node.kind, node.text, node.parts:
        case "number", text, _:
            if _is_float(text):
                return "double" if text[-2:].lower() == "lf" else "float"
            return "uint" if text[-1] in "uU" else "int"
        case "prefix", "-", [operand]:
            return type_of(operand)
        case "binary", "+" | "-" | "*" | "/", [left, right]:
            kind = type_of(left)
            return kind if kind == type_of(right) and kind in ("float", "int") else ""
        case "call", _, [Node("name", text, _, None), *_] if re.fullmatch(
            r"[iub]?vec\d|mat\d", text
        ):
            return text
    return ""


def shortest(text: str) -> str:
    if not _is_float(text):
        value, suffix = integer(text), "u" * (text[-1] in "uU")
        # An int's bits may be written in hexadecimal although its decimal would overflow.
        return text if value >= 2**31 and not suffix else f"{value}{suffix}"
    exact = float(text.rstrip("fFlL"))
    if text[-2:].lower() == "lf" or not (exact == 0 or 1e-37 < exact < 1e38):
        return text
    single = np.float32(exact)
    plain = np.format_float_positional(single).lstrip("0") if single else "0."
    digits, _, power = np.format_float_scientific(single).partition("e")
    digits = digits.replace(".", "")
    return min(plain, f"{digits}e{int(power) - len(digits) + 1}", key=len)


def shorten(unit: Node) -> None:
    for node in unit.walk():
        if node.kind == "number":
            node.text = shortest(node.text)


def loosen_constructors(unit: Node) -> None:
    """`vec2(1.,-2.)` as `vec2(1,-2)`: a constructor converts its arguments in every GLSL."""
    for node in unit.walk():
        if node.kind == "call" and re.fullmatch(r"vec\d|mat\d", type_of(node)):
            for index, argument in enumerate(node.parts):
                is_negated = argument.kind == "prefix" and argument.text == "-"
                number = argument.parts[0] if is_negated else argument
                if re.fullmatch(r"[1-9]\d{0,6}\." if is_negated else r"\d{1,7}\.", number.text):
                    whole = Node("number", number.text[:-1])  # anew, since a constant's is shared
                    node.parts[index] = Node("prefix", "-", [whole]) if is_negated else whole
