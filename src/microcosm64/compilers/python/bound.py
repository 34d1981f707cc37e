"""Whether a variable of the production's is sure to have a value where it is read."""

import ast
import builtins
from typing import Any

from microcosm64.compilers.python.nodes import MARK, Function, targets_of
from microcosm64.compilers.python.resolve import A_MODULE
from microcosm64.compilers.python.usage import Usage

_MAY_DEFER_OR_CATCH = Function | ast.Lambda | ast.GeneratorExp | ast.Try | ast.With


def was_rehearsed(usage: Usage, node: ast.AST) -> bool:
    """Whether it runs only at import, where an error would have stopped the rehearsal."""
    for each in usage.ancestors(node):
        # A function's decorators and defaults run where it is defined.
        is_outside = isinstance(each, Function) and node not in each.body
        if isinstance(each, _MAY_DEFER_OR_CATCH) and not is_outside:
            return False
        node = each
    return node is usage.tree


def is_bound(usage: Usage, load: ast.Name) -> bool:
    externals = usage.externals
    if MARK not in load.id:
        return hasattr(builtins, load.id) or load.id == "__file__"
    if load.id in externals.bundle.outside or load.id == A_MODULE:
        return True
    stores = usage.stores_of(load)
    if any(isinstance(getattr(each, "ctx", each), ast.Del | ast.ExceptHandler) for each in stores):
        return False
    return any(externals.is_engines(each) or _comes_before(usage, each, load) for each in stores)


def _comes_before(usage: Usage, store: Any, load: ast.Name) -> bool:
    if isinstance(store, ast.arg):
        return True
    path = [load, *usage.ancestors(load)]
    statement = usage.statement_of(store)
    if isinstance(statement, ast.For) and store in targets_of(statement.target):
        return statement in path and path[path.index(statement) - 1] in statement.body
    is_plain = store is statement or (store in targets_of(statement) and statement.value)
    holder = usage.parent[statement]
    if not is_plain or holder not in path:
        return False
    if holder is usage.tree and not usage.externals.catches_mistakes:
        return True  # to read it too soon would have stopped the rehearsal
    reader = path[path.index(holder) - 1]
    return any(
        isinstance(block, list)
        and statement in block
        and reader in block[block.index(statement) + 1 :]
        for _, block in ast.iter_fields(holder)
    )
