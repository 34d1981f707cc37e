"""Reads the package's source with griffe. Nothing is imported, so every Python reads it alike."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import griffe


def load_package(source: Path) -> Any:
    extensions = griffe.load_extensions(_EveryAttribute())
    return griffe.load(
        "microcosm64", search_paths=[source], extensions=extensions, allow_inspection=False
    )


def resolved(module: griffe.Module, name: str) -> Any:
    """What a module's name stands for, through any imports."""
    member = module.members[name]
    target = member.final_target if member.is_alias else member
    # Such as `record = _record`.
    if target.is_attribute and isinstance(target.value, griffe.ExprName):
        other = target.parent.members.get(target.value.name)
        if other and not other.is_alias and other.is_function:
            return other
    return target


class _EveryAttribute(griffe.Extension):
    """Griffe misses `a, b = 1, 2`, and attributes that are set outside `__init__`.

    This rewrites each module's tree so that it sees them, and so that it sees what runs in place
    of what only a type checker reads.
    """

    def on_module_node(self, *, node: Any, **others: Any) -> None:
        for parent in ast.walk(node):
            if isinstance(parent, ast.ClassDef):
                parent.body += _attributes_of_methods(parent)
        node.body = [each for statement in node.body for each in _simplified(statement)]


def _simplified(statement: ast.stmt) -> Iterator[ast.stmt]:
    match statement:
        case ast.Assign([ast.Tuple(names)], value):
            unknown = [ast.Constant(...)] * len(names)
            values = value.elts if isinstance(value, ast.Tuple) else unknown
            for name, each in zip(names, values, strict=False):
                yield ast.copy_location(ast.Assign([name], each), statement)
        case ast.If(
            ast.Name("TYPE_CHECKING"), lazy_imports, [ast.ImportFrom("microcosm64.lazy"), _]
        ):
            yield from lazy_imports
        case ast.If(ast.Name("TYPE_CHECKING"), _, [_, *_] as at_run_time):
            yield from at_run_time
        case _:
            yield statement


def _attributes_of_methods(cls: ast.ClassDef) -> list[ast.stmt]:
    """`name = ...` for each `self.name` that griffe would miss, with any docstring after it."""
    known = {each.name for each in cls.body if isinstance(each, ast.FunctionDef)}
    known |= {ast.unparse(target) for each in cls.body for target in _targets(each)}
    methods = [each for each in cls.body if isinstance(each, ast.FunctionDef)]
    for node in (n for method in methods if method.name == "__init__" for n in ast.walk(method)):
        known |= {target.attr for target in _targets(node) if isinstance(target, ast.Attribute)}
    added: list[ast.stmt] = []
    for method in methods:
        for statement, following in pairwise([*method.body, None]):
            for node in ast.walk(statement):
                match node:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()) if name not in known:
                        known.add(name)
                        assignment = ast.Assign([ast.Name(name, ast.Store())], ast.Constant(...))
                        added.append(ast.fix_missing_locations(ast.copy_location(assignment, node)))
                        match following:
                            case ast.Expr(ast.Constant(str()) as text):
                                added.append(ast.copy_location(ast.Expr(text), following))
    return added


def _targets(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Assign):
        return node.targets
    return [node.target] if isinstance(node, ast.AnnAssign) else []
