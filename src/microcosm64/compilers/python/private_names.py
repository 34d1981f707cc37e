"""Spells out private names as Python does: inside the class `Box`, `__lid` is `_Box__lid`."""

import ast
from typing import Any

from microcosm64.compilers.python.nodes import binding_field


def mangle(node: Any, cls: str = "") -> None:
    """Once that is done, code means the same in any class and under any class's name."""

    def spelled(name: str) -> str:
        is_private = cls and name.startswith("__") and not name.endswith("__")
        return f"_{cls}{name}" if is_private else name

    inner = node.name.lstrip("_") if isinstance(node, ast.ClassDef) else cls
    match node:
        case ast.Name():
            node.id = spelled(node.id)
        case ast.Attribute():
            node.attr = spelled(node.attr)
        case ast.Global() | ast.Nonlocal():
            node.names = [*map(spelled, node.names)]
        case _ if (field := binding_field(node)) and getattr(node, field):
            setattr(node, field, spelled(getattr(node, field)))
    for child in ast.iter_child_nodes(node):
        mangle(child, inner if isinstance(child, ast.stmt) else cls)
