"""Ties each name to its declaration, by GLSL's rules of scope."""

from collections import ChainMap
from dataclasses import dataclass

from microcosm64.compilers.glsl.syntax import Node

INTERFACE = {"uniform", "buffer", "in", "out", "attribute", "varying"}


@dataclass(eq=False)
class Symbol:
    """A function's overloads are one symbol."""

    name: str
    is_global: bool
    qualifiers: frozenset[str] = frozenset()
    is_function: bool = False


Scope = ChainMap[str, Symbol]


def qualifiers_of(node: Node) -> frozenset[str]:
    """Of a type, or of any other node that may start with them."""
    first = node.parts[0]
    return frozenset(part.text for part in first.parts if first.kind == "qualifiers")


def resolve(unit: Node) -> None:
    _visit(unit, ChainMap())


def _declare(node: Node, scope: Scope, qualifiers: frozenset[str] = frozenset()) -> None:
    if node.text:
        new = Symbol(node.text, len(scope.maps) == 1, qualifiers, node.kind == "prototype")
        node.symbol = scope.maps[0].setdefault(node.text, new)


def _visit_all(nodes: list[Node], scope: Scope) -> None:
    for node in nodes:
        _visit(node, scope)


def _visit(node: Node, scope: Scope) -> None:
    match node.kind:
        case "name":
            node.symbol = scope.get(node.text)
        case "variables" | "parameter" | "declared_test":
            _visit(node.parts[0], scope)
            for variable in node.parts[1:]:
                _visit_all(variable.parts, scope)  # in `float x = x`, the second is an outer one
                _declare(variable, scope, qualifiers_of(node.parts[0]))
        case "struct":
            _visit_members(node.parts[0], scope)
            _declare(node, scope)
        case "interface":
            _visit(node.parts[0], scope)
            members = _visit_members(node.parts[1], scope)
            for variable in node.parts[2:] or members:
                _visit_all(variable.parts, scope)
                _declare(variable, scope, qualifiers_of(node) | {"block"})
        case "requalify":
            _visit(node.parts[0], scope)
            for word in node.parts[1:]:
                word.kind, word.symbol = "name", scope.get(word.text)
        case "function" | "forward":
            prototype, inner = node.parts[0], scope.new_child()
            _visit(prototype.parts[0], scope)
            _declare(prototype, scope)
            _visit_all(prototype.parts[1:], inner)
            _visit_all(node.parts[1:], inner)
        case "block" | "for" | "while":
            _visit_all(node.parts, scope.new_child())
        case "if" | "do_while":
            for part in node.parts:
                _visit(part, scope.new_child())
        case _:
            _visit_all(node.parts, scope)


def _visit_members(members: Node, scope: Scope) -> list[Node]:
    """Gives their variables, which are in no scope."""
    variables = []
    for declaration in members.parts:
        _visit_all(declaration.parts[:1], scope)
        for variable in declaration.parts[1:]:
            _visit_all(variable.parts, scope)
            variables.append(variable)
    return variables
