"""The order in which a statement does things, and what may be moved past them."""

import ast
from collections.abc import Iterator
from typing import Any

from microcosm64.compilers.python.nodes import Comprehension, Function, children, walk, written
from microcosm64.compilers.python.usage import Usage


def steps_of(node: Any) -> Iterator[ast.AST]:
    """Each part as it is finished. One that may skip or repeat the rest is given in their place."""
    match node:
        case ast.Assign(_, value) | ast.Return(value) | ast.Expr(value):
            parts = [value]
        case ast.If(test) | ast.IfExp(test) | ast.For(_, test) | ast.BoolOp(_, [test, *_]):
            parts = [test]
        case ast.Compare(left, _, [right, *_]):
            parts = [left, right]
        case ast.Dict(keys, values):
            parts = [each for pair in zip(keys, values, strict=True) for each in pair]
        case _ if isinstance(node, Comprehension):
            parts = [node.generators[0].iter]
        case ast.stmt() | ast.Lambda() | ast.NamedExpr():
            parts = []
        case _:
            parts = children(node)
    for part in filter(None, parts):
        yield from steps_of(part)
    yield node


def comes_first(usage: Usage, wanted: ast.AST, statement: ast.stmt) -> bool:
    """Whether working `wanted` out just before the statement comes to the same."""
    own = set(walk(wanted))
    for step in steps_of(statement):
        if step is wanted:
            return True
        if step not in own and not is_steady(usage, step):
            return False
    return False


def is_steady(usage: Usage, node: ast.AST) -> bool:
    """Whether a step does nothing, and gives the same whatever other code has run before it."""
    match node:
        case ast.Name(name):
            stores = usage.stores.get(name, [])
            return len(stores) < 2 or name not in usage.shared
        case ast.Attribute(attr=name):
            stores = usage.attribute_stores.get(name, [])
            return name not in ("value", "raw") and all(_is_for_good(usage, s) for s in stores)
    return isinstance(node, ast.Constant | ast.Tuple | ast.List | ast.keyword | ast.Lambda)


def _is_for_good(usage: Usage, store: ast.AST) -> bool:
    if isinstance(store, Function):
        return not store.decorator_list
    function = usage.function_of(store)
    is_in_constructor = function and written(getattr(function, "name", "")) == "__init__"
    return bool(
        is_in_constructor and usage.owner(store) and not usage.has_fields(usage.owner(store))
    )
