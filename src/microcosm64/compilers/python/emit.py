"""Writes the program out as text, one top-level statement at a time."""

import ast
from functools import reduce
from itertools import groupby
from typing import Any

import python_minifier

from microcosm64.compilers.python.bundle import Bundle
from microcosm64.compilers.python.nodes import MARK, at, names_in, rewritten

_CONVERSIONS = {-1: "", ord("r"): "!r", ord("s"): "!s", ord("a"): "!a"}
_GLOBALS = f"globals{MARK}0"
_ONLY_SPELLING: dict[str, Any] = dict.fromkeys(
    """remove_annotations hoist_literals rename_locals convert_posargs_to_args constant_folding
    remove_dead_branches""".split(),
    False,
)


def imports(tree: ast.Module, bundle: Bundle, may_fail: bool = False) -> list[ast.stmt]:
    """For all that the program still names. They may fail if unused code has been left in."""
    used = sorted((bundle.outside[n], n) for n in set(names_in(tree)) & bundle.outside.keys())
    groups = [[each] for each in used] if may_fail else [used]
    statements: list[ast.stmt] = []
    for group in groups:
        whole = [ast.alias(each.module, name) for each, name in group if not each.name]
        statements += [ast.Import(whole)] * bool(whole)
        for module, parts in groupby(
            (pair for pair in group if pair[0].name), lambda p: p[0].module
        ):
            statements.append(ast.ImportFrom(module, [ast.alias(o.name, n) for o, n in parts], 0))
    if may_fail:
        statements = [
            ast.Try([each], [ast.ExceptHandler(None, None, [])], [], []) for each in statements
        ]
    return [ast.fix_missing_locations(each) for each in statements]


def without_f_string(node: Any) -> Any:
    """A newer Python may write one in a way that 3.10 cannot read.

    Each value is formatted before the next is worked out, as in an f-string. So a new call of
    `format` starts at any value that is more than a name.
    """
    if not isinstance(node, ast.JoinedStr):
        return node
    runs: list[tuple[list[str], list[ast.expr]]] = [([], [])]
    for part in node.values:
        if isinstance(part, ast.Constant):
            runs[-1][0].append(str(part.value).replace("{", "{{").replace("}", "}}"))
        elif isinstance(part, ast.FormattedValue):
            # A specification has by now become a constant, or a call of format.
            spec: Any = part.format_spec
            is_fixed = isinstance(spec, ast.Constant) and not {"{", "}"} & {*str(spec.value)}
            values = [part.value] if is_fixed or not spec else [part.value, spec]
            if runs[-1][1] and not all(isinstance(e, ast.Name | ast.Constant) for e in values):
                runs.append(([], []))
            ending = f":{spec.value if is_fixed else '{}'}" if spec else ""
            runs[-1][0].append(f"{{{_CONVERSIONS[part.conversion]}{ending}}}")
            runs[-1][1].extend(values)
    if not runs[0][1]:
        return at(node, ast.Constant("".join(runs[0][0]).format()))
    calls: list[ast.expr] = [
        ast.Call(ast.Attribute(ast.Constant("".join(template)), "format", ast.Load()), values, [])
        for template, values in runs
    ]
    return at(node, reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), calls))


def with_dotted_patterns(tree: ast.Module) -> list[ast.stmt]:
    """`case state.IDLE` has lost its dot, and would now bind a name. Gives what the mend needs."""
    count = 0

    def dotted(value: ast.expr) -> ast.expr:
        nonlocal count
        if not isinstance(value, ast.Name):
            return value
        count += 1
        return at(value, ast.Attribute(ast.Name(_GLOBALS, ast.Load()), value.id, ast.Load()))

    for node in ast.walk(tree):
        if isinstance(node, ast.MatchValue):
            node.value = dotted(node.value)
        elif isinstance(node, ast.MatchMapping):
            node.keys = [*map(dotted, node.keys)]
    view = ast.parse(f"{_GLOBALS}=type('',(),{{}})();{_GLOBALS}.__dict__=globals()")
    return view.body * bool(count)


def minified(statements: list[ast.stmt]) -> list[str]:
    """The text of each statement. Hoisting literals would pack worse."""
    return [python_minifier.minify(text, **_ONLY_SPELLING) + "\n" for text in plain(statements)]


def plain(statements: list[ast.stmt]) -> list[str]:
    whole = (ast.fix_missing_locations(rewritten(each, _completed)) for each in statements)
    return [ast.unparse(each) + "\n" for each in whole]


def places(statements: list[ast.stmt], text: str, bundle: Bundle) -> dict[int, str]:
    """The file and line of each of the production's statements, by its line in plain `text`."""
    before, after = (
        [each for each in ast.walk(tree) if isinstance(each, ast.stmt)]
        for tree in (ast.Module(statements, []), ast.parse(text))
    )
    modules = map(bundle.module_of, before)
    return {
        new.lineno: module.place(old)
        for old, new, module in zip(before, after, modules, strict=True)
        if not module.is_engine
    }


def _completed(node: Any) -> Any:
    if getattr(node, "body", None) == []:
        node.body = [ast.Pass()]
    match node:
        case ast.Try(handlers=[], finalbody=[]):
            node.finalbody = [ast.Pass()]
        case ast.While(ast.Constant(True)):
            node.test = ast.Constant(1)
    return node
