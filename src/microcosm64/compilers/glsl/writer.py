"""A tree as the shortest text, with only the brackets and braces that it needs."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from microcosm64.compilers.glsl.syntax import Node
from microcosm64.compilers.glsl.tokens import Token, joined

ASSIGNMENTS = "= += -= *= /= %= &= |= ^= <<= >>=".split()
_LEVELS = ",", " ".join(ASSIGNMENTS), "?", "||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >="
_BINDING = {
    sign: level
    for level, signs in enumerate((*_LEVELS, "<< >>", "+ -", "* / %"))
    for sign in signs.split()
}
_ARGUMENT, _CHOICE, _PREFIX, _POSTFIX = 1, 2, 14, 15
_DECLARATIONS = "variables", "lone_struct", "forward", "precision", "requalify"

Words = Iterator[str]


class Declaration(NamedTuple):
    """Something at the top level."""

    file: Path | None
    text: str
    node: Node | None = None
    """What `text` spells out. With `tokens`, it leads back to the source: see source_map.py."""
    tokens: Sequence[Token] = ()
    """All that its stage was parsed from."""


def declarations(unit: Node, tokens: Sequence[Token]) -> list[Declaration]:
    parts = _merged(unit.parts)
    return [Declaration(part.file, joined(words_of(part)), part, tokens) for part in parts]


def _merged(statements: list[Node]) -> list[Node]:
    """Without empty ones, and with neighbours of one type as one declaration."""
    result: list[Node] = []
    for statement in statements:
        if statement.kind == "variables" and result and result[-1].kind == "variables":
            ours, theirs = (list(words_of(each.parts[0])) for each in (statement, result[-1]))
            if ours == theirs and not {"layout", "struct"} & set(ours):
                parts = result.pop().parts + statement.parts[1:]
                statement = Node("variables", "", parts, file=statement.file)
        if statement.kind != "empty" or (result and result[-1].kind == "case"):
            result.append(statement)
    return result


def _listed(nodes: Iterable[Node]) -> Words:
    for index, node in enumerate(nodes):
        yield from [","] * (index > 0)
        yield from _within(node, _ARGUMENT)


def _within(node: Node, needed: int) -> Words:
    """An expression, in brackets if it binds more loosely than its place needs."""
    levels = {"binary": _BINDING.get(node.text, 0), "choice": _CHOICE, "prefix": _PREFIX}
    if levels.get(node.kind, _POSTFIX) < needed:
        yield from _sequence("(", node, ")")
    else:
        yield from words_of(node)


def _sequence(*pieces: str | Node | Iterable[str] | list[Node]) -> Words:
    for piece in pieces:
        for item in [piece] if isinstance(piece, str | Node) else piece:
            if isinstance(item, Node):
                yield from words_of(item)
            elif item:
                yield item


def _body(statement: Node) -> Node:
    """Without its braces, if it is one statement and declares nothing."""
    while statement.kind == "block" and len(inner := _merged(statement.parts)) == 1:
        if inner[0].kind in _DECLARATIONS:
            break
        statement = inner[0]
    return statement


def _would_take_an_else(statement: Node) -> bool:
    while statement.kind in ("if", "for", "while"):
        if statement.kind == "if" and len(statement.parts) == 2:
            return True
        statement = _body(statement.parts[-1])
    return False


def words_of(node: Node) -> Words:
    text, parts = node.text, node.parts
    match node.kind:
        case "name" | "number" | "word":
            return iter([text])
        case "binary":
            level, is_assignment = _BINDING[text], text in ASSIGNMENTS
            left = _within(parts[0], _PREFIX if is_assignment else level)
            return _sequence(left, text, _within(parts[1], level + (not is_assignment)))
        case "choice":
            test, otherwise = _within(parts[0], _CHOICE + 1), _within(parts[2], _CHOICE)
            return _sequence(test, "?", _within(parts[1], _ARGUMENT), ":", otherwise)
        case "prefix":
            return _sequence(text, _within(parts[0], _PREFIX))
        case "suffix":
            return _sequence(_within(parts[0], _POSTFIX), text)
        case "member" if parts[0].kind == "number":
            return _sequence("(", parts, ")", ".", text)
        case "member":
            return _sequence(_within(parts[0], _POSTFIX), ".", text)
        case "index":
            return _sequence(_within(parts[0], _POSTFIX), "[", parts[1:], "]")
        case "call":
            return _sequence(parts[0], "(", _listed(parts[1:]), ")")
        case "variable" | "setting":
            sizes = [part for part in parts if part.kind == "size"]
            value = parts[len(sizes) :]
            return _sequence(text, sizes, "=" * len(value), _listed(value))
        case "size":
            return _sequence("[", (w for part in parts for w in _within(part, _CHOICE)), "]")
        case "braces":
            return _sequence("{", _listed(parts), "}")
        case "layout":
            return _sequence("layout", "(", _listed(parts), ")")
        case "variables" | "requalify":
            return _sequence(parts[0], _listed(parts[1:]), ";")
        case "parameter":
            return (word for word in _sequence(parts) if word != "in" or _has_out(node))
        case "prototype":
            parameters = [part for part in parts[1:] if list(words_of(part)) != ["void"]]
            return _sequence(parts[0], text, "(", _listed(parameters), ")")
        case "struct":
            return _sequence("struct", text, parts)
        case "interface":
            return _sequence(parts[0], text, parts[1:], ";")
        case "block" | "members":
            return _sequence("{", _merged(parts), "}")
        case "precision":
            return _sequence("precision", parts, ";")
        case "do" | "empty" | "forward" | "jump" | "lone_struct":
            return _sequence(text, parts, ";")
        case "case":
            return _sequence("case" if parts else "default", parts, ":")
        case "if":
            then, *others = map(_body, parts[1:])
            if others and _would_take_an_else(then):
                then = Node("block", "", [then])
            return _sequence("if", "(", parts[0], ")", then, "else" * len(others), others)
        case "for":
            return _sequence("for", "(", parts[:2], ";", parts[2], ")", _body(parts[3]))
        case "while":
            return _sequence("while", "(", parts[0], ")", _body(parts[1]))
        case "do_while":
            return _sequence("do", _body(parts[0]), "while", "(", parts[1], ")", ";")
        case "switch":
            return _sequence("switch", "(", parts[0], ")", parts[1])
    return _sequence(parts)


def _has_out(parameter: Node) -> bool:
    return any(node.kind == "word" and node.text == "out" for node in parameter.walk())
