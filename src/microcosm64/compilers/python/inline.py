"""Puts a function that is called once, and a variable that is read once, where they are used.

So the engine may be cut into as many well-named pieces as its reader would like, at no cost in
bytes. A production's code is left as it is: to move it could change when it fails or what it frees.
"""

import ast
from typing import Any

from microcosm64.compilers.python.evaluation_order import comes_first, steps_of
from microcosm64.compilers.python.fold import UNKNOWN, constant
from microcosm64.compilers.python.nodes import (
    MARK,
    at,
    defaults,
    last_word,
    literal,
    names_in,
    parameters,
    rewritten,
    statement_of,
    walk,
    written,
)
from microcosm64.compilers.python.usage import Usage

_BOUND_TO_ITS_FRAME = (
    ast.Yield | ast.YieldFrom | ast.Await | ast.Global | ast.Nonlocal | ast.ClassDef
)
_CLOSURES = ast.Lambda | ast.FunctionDef | ast.GeneratorExp
_OUT_OF_ORDER = ast.GeneratorExp | ast.Try | ast.With
_BLOCKS = ast.For | ast.While | ast.Try | ast.With
_MAX_BLOCKS = 8
"""Python allows 20 loops and the like inside one another."""


def inline_functions(usage: Usage) -> None:
    calls = filter(usage.externals.is_engines, usage.calls)
    bodies = {call: each for call in calls if (each := _sole_callee(usage, call))}
    busy: set[ast.AST] = set()

    def rewrite(node: Any) -> Any:
        steps: list[Any] = [*steps_of(node)] if isinstance(node, ast.stmt) else []
        for call in filter(bodies.get, steps):
            function, host = bodies[call], usage.function_of(call)
            is_free = isinstance(host, ast.FunctionDef) and function not in (host, *busy)
            if is_free and (statements := _in_place_of(usage, node, call, function)):
                busy.update((function, host))
                function.body = []
                return statements
        return node

    rewritten(usage.tree, rewrite)


def _sole_callee(usage: Usage, call: ast.Call) -> ast.FunctionDef | None:
    callees = usage.callees(call) or []
    function = callees[0] if len(callees) == 1 else None
    if not isinstance(function, ast.FunctionDef) or function.decorator_list:
        return None
    if not usage.externals.is_engines(function):
        return None
    if usage.function_of(function) or function.args.vararg or function.args.kwarg:
        return None
    name = written(function.name)
    if function.name.endswith(MARK):
        owner = usage.owner(function)
        loads = [x for x in usage.attribute_loads[name] if usage.may_meet(usage.owner(x), owner)]
        receiver = getattr(call.func, "value", None)
        if not receiver or usage.class_named(receiver) or "super" in names_in(receiver):
            return None
    else:
        loads = usage.loads[function.name]
    is_movable = not any(isinstance(each, _BOUND_TO_ITS_FRAME) for each in walk(function))
    is_movable &= "super" not in names_in(function)
    return function if loads == [call.func] and is_movable else None


def _in_place_of(usage: Usage, statement: Any, call: Any, function: Any) -> list[ast.stmt]:
    """Nothing if it cannot be done."""
    blocks = [each for each in usage.ancestors(call) if isinstance(each, _BLOCKS)]
    inside = [each for step in function.body for each in walk(step)]
    if blocks and any(isinstance(each, _CLOSURES) for each in inside):
        return []  # they would come to share their variables
    if len(blocks) + sum(isinstance(each, _BLOCKS) for each in inside) > _MAX_BLOCKS:
        return []
    given = _arguments(call, function)
    if given is None or not comes_first(usage, call, statement):
        return []
    body: list[Any] = [
        at(call, ast.Assign([ast.Name(n, ast.Store())], v)) for n, v in given.items()
    ]
    body += function.body
    ends_in_return = bool(body) and isinstance(body[-1], ast.Return)
    if isinstance(statement, ast.Return) and statement.value is call:
        return body if ends_in_return else [*body, at(statement, ast.Return(None))]
    if sum(isinstance(each, ast.Return) for each in inside) > ends_in_return:
        return []
    result = (body.pop().value if ends_in_return else None) or literal(None, call)
    if isinstance(statement, ast.Expr) and statement.value is call:
        return [*body, statement_of(result)]
    return [*body, rewritten(statement, lambda node: result if node is call else node)]


def _arguments(call: Any, function: ast.FunctionDef) -> dict[str, ast.expr] | None:
    """By parameter, in the order in which they are worked out."""
    values = [call.func.value, *call.args] if function.name.endswith(MARK) else call.args
    has_star = any(isinstance(each, ast.Starred) for each in values)
    if has_star or not all(each.arg for each in call.keywords):
        return None
    names = [each.arg for each in parameters(function.args)]
    given = dict(zip(names, values, strict=False))
    by_keyword = {written(name): name for name in names}
    given |= {by_keyword.get(each.arg, ""): each.value for each in call.keywords}
    for name, default in defaults(function.args).items():
        if constant(default) is not UNKNOWN:
            given.setdefault(name, literal(constant(default), call))
    return given if given.keys() == set(names) else None


def inline_variables(usage: Usage) -> None:
    aliases: dict[str, str] = {}

    def rewrite(node: Any) -> Any:
        for field in "body", "orelse":
            block = getattr(node, field, None)
            if isinstance(block, list) and not isinstance(node, ast.Module | ast.ClassDef):
                for index in reversed(range(len(block))):
                    if _is_passed_on(usage, block, index, aliases):
                        del block[index]
        return node

    rewritten(usage.tree, rewrite)
    for node in walk(usage.tree):
        while isinstance(node, ast.Name) and node.id in aliases:
            node.id = aliases[node.id]


def _is_passed_on(usage: Usage, block: list[Any], index: int, aliases: dict[str, str]) -> bool:
    """If the statement sets a local variable, try to do without that."""
    match block[index]:
        case ast.Assign([ast.Name(name) as target], value) if usage.is_local(name):
            stores, loads = usage.stores[name], usage.loads[name]
        case _:
            return False
    if not usage.externals.is_engines(target):
        return False
    if len(stores) > 1:
        return constant(value) is not UNKNOWN and _spread(usage, name, value, block[index + 1 :])
    if isinstance(value, ast.Name) and _is_set_before(usage, value, target):
        aliases[name] = value.id
        return True
    is_target = name in aliases.values()
    if len(loads) != 1 or is_target or not block[index + 1 :]:
        return False
    keeps_alive = last_word(usage.parent[loads[0]]) in ("addressof", "id", "buffer_info", "ref")
    binds = any(isinstance(each, ast.NamedExpr) for each in walk(value))
    if keeps_alive or binds or not comes_first(usage, loads[0], block[index + 1]):
        return False
    rewritten(block[index + 1], lambda node: value if node is loads[0] else node)
    return True


def _is_set_before(usage: Usage, source: ast.Name, copy: ast.Name) -> bool:
    """Whether a variable stays as it is for as long as its copy is in use."""
    stores = usage.stores.get(source.id, [])
    if len(stores) != 1:
        return False
    loops = {each for each in usage.ancestors(stores[0]) if isinstance(each, ast.For | ast.While)}
    block = usage.parent[usage.parent[copy]]
    is_used_here = all(block in usage.ancestors(load) for load in usage.loads[copy.id])
    is_called_again = not usage.is_local(source.id) and source.id in usage.shared
    return not is_called_again and (not loops or (is_used_here and _comes_after(usage, copy)))


def _comes_after(usage: Usage, copy: ast.Name) -> bool:
    """Whether all its readers follow it in its block, and so are in the same turn of a loop."""
    statement = usage.parent[copy]
    block = usage.parent[statement].body
    later = block[block.index(statement) :] if statement in block else []
    nodes = {each for step in later for each in walk(step)}
    is_captured = any(isinstance(each, _CLOSURES) for each in nodes)
    return not is_captured and nodes.issuperset(usage.loads[copy.id])


def _spread(usage: Usage, name: str, value: ast.expr, later: list[Any]) -> bool:
    """Put a constant wherever it is read before the variable is set again."""
    function = usage.function_of(usage.stores[name][0])
    for use in *usage.loads[name], *usage.stores[name]:
        is_unordered = any(isinstance(each, _OUT_OF_ORDER) for each in usage.ancestors(use))
        if is_unordered or usage.function_of(use) is not function:
            return False

    def filled(node: Any) -> Any:
        is_read = isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load)
        return literal(constant(value), node) if is_read else node

    for count, statement in enumerate(later, 1):
        nodes = list(ast.walk(statement))  # which has `break` and `continue` too
        stores = [each for each in nodes if each in usage.stores[name]]
        if any(isinstance(each, ast.Break | ast.Continue) for each in nodes):
            return False
        if stores:
            if not isinstance(statement, ast.Assign) or not set(stores) <= set(statement.targets):
                return False
            for each in later[:count]:
                rewritten(each, filled)
            return True
    return False
