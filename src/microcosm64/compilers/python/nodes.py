"""Small helpers for syntax trees.

Once modules are bundled, each variable has a name of its own: the written one, a MARK and a number.
A name in a class's body ends in a bare MARK, since it is an attribute. Built-ins stay as they are.
"""

import ast
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

MARK = "\u00b7"
LINES_IN_A_MODULE = 10**6
"""A node's line number also tells its module, whose number is in the millions."""

Function = ast.FunctionDef | ast.AsyncFunctionDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Node = TypeVar("_Node", bound=ast.AST)

Place = tuple[str, int]
"""A file and a line."""

Rewrite = Callable[[Any], Any]
"""Gives what takes a node's place. For a statement, that may be a list of any length."""

_PLAIN_FIELDS = set(
    """arg asname attr conversion ctx id is_async kind kwd_attrs level module name op ops rest
    simple str tag type_comment type_ignores""".split()
)
_LEAVES = ast.Constant, ast.MatchSingleton, ast.Global, ast.Nonlocal


def _kinds(base: type[ast.AST]) -> Iterator[type[ast.AST]]:
    yield base
    for kind in base.__subclasses__():
        yield from _kinds(kind)


_CHILD_FIELDS = {
    kind: () if kind in _LEAVES else tuple(f for f in kind._fields if f not in _PLAIN_FIELDS)
    for kind in _kinds(ast.AST)
}
"""By the kind of node: the fields that hold other nodes."""
BINDING_FIELDS: dict[type, str] = {ast.MatchMapping: "rest", ast.arg: "arg", ast.alias: "asname"}
BINDING_FIELDS |= dict.fromkeys(
    (
        ast.FunctionDef,
        ast.AsyncFunctionDef,
        ast.ClassDef,
        ast.ExceptHandler,
        ast.MatchAs,
        ast.MatchStar,
    ),
    "name",
)


def written(name: str) -> str:
    return name.partition(MARK)[0]


def module_number(node: ast.AST) -> int:
    return getattr(node, "lineno", 0) // LINES_IN_A_MODULE


def at(place: ast.AST, node: _Node) -> _Node:
    """`node`, as if all of it that is new had been written at `place`."""
    return ast.fix_missing_locations(ast.copy_location(node, place))


def parsed(text: str, place: ast.AST) -> ast.expr:
    node = ast.parse(text, mode="eval").body
    for each in ast.walk(node):
        ast.copy_location(each, place)
    return node


def literal(value: object, place: ast.AST) -> ast.expr:
    if value is None or type(value) is bool or (type(value) is int and value >= 0):
        return ast.copy_location(ast.Constant(value), place)
    return parsed(ast.unparse(ast.Constant(value)), place)  # type: ignore[arg-type]


def statement_of(value: ast.expr) -> ast.stmt:
    return at(value, ast.Expr(value))


def declaration(name: str, place: ast.AST) -> ast.stmt:
    """`name: 0`, which does nothing but make a variable its function's own."""
    return at(place, ast.AnnAssign(ast.Name(name, ast.Store()), ast.Constant(0), None, 1))


def children(node: ast.AST) -> list[Any]:
    """Bar operators, contexts and `pass`. The passes spend much of their time here."""
    found = []
    for field in _CHILD_FIELDS[type(node)]:
        value = getattr(node, field, None)
        if type(value) is list:
            found += [each for each in value if each is not None and each._fields]
        elif value is not None:
            found.append(value)
    return found


def walk(node: ast.AST) -> list[Any]:
    """The node and all inside it, as `children` gives them, breadth first."""
    nodes = [node]
    for each in nodes:
        if _CHILD_FIELDS[type(each)]:
            nodes += children(each)
    return nodes


def rewritten(node: Any, rewrite: Rewrite) -> Any:
    """Apply `rewrite` to every node, children first. A body may come out empty."""
    for field in _CHILD_FIELDS[type(node)]:
        value = getattr(node, field, None)
        if type(value) is list:
            items: list[Any] = []
            for item in value:
                new = item and rewritten(item, rewrite)
                if type(new) is list:
                    items += new
                else:
                    items.append(new)
            value[:] = items
        elif value is not None:
            setattr(node, field, rewritten(value, rewrite))
    return rewrite(node)


def parameters(arguments: ast.arguments) -> list[ast.arg]:
    stars = filter(None, (arguments.vararg, arguments.kwarg))
    return [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, *stars]


def defaults(arguments: ast.arguments) -> dict[str, ast.expr]:
    ordered = arguments.posonlyargs + arguments.args
    pairs = [
        *zip(reversed(ordered), reversed(arguments.defaults), strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    return {parameter.arg: value for parameter, value in pairs if value}


def targets_of(node: ast.AST) -> list[ast.Name]:
    """The variables that an assignment sets."""
    match node:
        case ast.Assign(parts) | ast.Tuple(parts) | ast.List(parts):
            return [each for part in parts for each in targets_of(part)]
        case ast.AugAssign(part) | ast.AnnAssign(part) | ast.Starred(part):
            return targets_of(part)
    return [node] if isinstance(node, ast.Name) else []


def names_in(node: ast.AST) -> Iterator[str]:
    return (each.id for each in walk(node) if type(each) is ast.Name)


def binding_field(node: ast.AST) -> str | None:
    """The field in which a node other than a Name holds a variable that it binds."""
    field = BINDING_FIELDS.get(type(node))
    return field if field and (field == "asname" or getattr(node, field)) else None


def bound_by(node: ast.AST) -> str | None:
    """The variable that this very node binds."""
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    field = binding_field(node)
    return getattr(node, field) if field else None


def in_its_scope(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all inside it, bar the variables and bodies of functions and the like."""
    yield node
    for child in children(node):
        is_body = isinstance(child, ast.stmt) and isinstance(node, Function | ast.ClassDef)
        is_lambdas = isinstance(node, ast.Lambda) and child is node.body
        is_counter = isinstance(node, ast.comprehension) and child is node.target
        if not (is_body or is_lambdas or is_counter or isinstance(child, ast.arg)):
            yield from in_its_scope(child)


def last_word(node: ast.AST | None) -> str:
    """`c` of `a.b.c`, of `c(...)` and of `c[...]`."""
    match node:
        case ast.Call(inner) | ast.Subscript(inner):
            return last_word(inner)
        case ast.Name(name) | ast.Attribute(attr=name):
            return written(name)
    return ""


def words_of(node: ast.AST) -> Iterator[str]:
    """Every variable, attribute and keyword, as it was written."""
    for each in walk(node):
        if isinstance(each, ast.Name | ast.Attribute | ast.keyword) or binding_field(each):
            fields = (getattr(each, field, None) for field in ("id", "attr", "arg", "name"))
            yield from map(written, filter(None, fields))
