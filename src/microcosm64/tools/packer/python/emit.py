"""Writes the program out, and keeps account of which module each stretch came from."""

import ast
from itertools import groupby
from typing import Any

import python_minifier

from microcosm64.tools.packer.python.bundle import Bundle
from microcosm64.tools.packer.python.nodes import at, names_in, rewritten

_CONVERSIONS = {-1: "", ord("r"): "!r", ord("s"): "!s", ord("a"): "!a"}


def imports(tree: ast.Module, bundle: Bundle) -> list[ast.stmt]:
    """For all that the program still uses of the standard library."""
    used = sorted((bundle.outside[n], n) for n in set(names_in(tree)) & bundle.outside.keys())
    whole = [ast.alias(each.module, name) for each, name in used if not each.name]
    statements: list[ast.stmt] = [ast.Import(whole)] * bool(whole)
    for module, group in groupby((pair for pair in used if pair[0].name), lambda p: p[0].module):
        statements.append(ast.ImportFrom(module, [ast.alias(o.name, n) for o, n in group], 0))
    return [ast.fix_missing_locations(each) for each in statements]


def without_f_string(node: Any) -> Any:
    """A newer Python may write one in a way that 3.10 cannot read."""
    if not isinstance(node, ast.JoinedStr):
        return node
    values: list[ast.expr] = []
    template = ""
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            # A specification has by now become a constant, or a call of format.
            spec: Any = part.format_spec
            is_fixed = isinstance(spec, ast.Constant)
            values += [part.value] if is_fixed or not spec else [part.value, spec]
            ending = f":{spec.value if is_fixed else '{}'}" if spec else ""
            template += f"{{{_CONVERSIONS[part.conversion]}{ending}}}"
        elif isinstance(part, ast.Constant):
            template += str(part.value).replace("{", "{{").replace("}", "}}")
    if not values:
        return at(node, ast.Constant(template.format()))
    return at(
        node, ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), values, [])
    )


def minified(statements: list[ast.stmt]) -> list[str]:
    """The text of each statement. Hoisting literals would pack worse."""
    texts = []
    for statement in statements:
        source = ast.unparse(ast.fix_missing_locations(rewritten(statement, _completed)))
        text = python_minifier.minify(
            source, remove_annotations=False, hoist_literals=False, rename_locals=False
        )
        texts.append(text + "\n")
    return texts


def _completed(node: Any) -> Any:
    if getattr(node, "body", None) == []:
        node.body = [ast.Pass()]
    match node:
        case ast.Try(handlers=[], finalbody=[]):
            return node.body + node.orelse
        case ast.While(ast.Constant(True)):
            node.test = ast.Constant(1)
    return node
