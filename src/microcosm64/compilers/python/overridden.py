"""Drops the methods of an engine's base class that every class which can be made replaces."""

import ast

from microcosm64.compilers.python.nodes import Function, last_word, written
from microcosm64.compilers.python.usage import Usage


def drop_overridden(usage: Usage) -> None:
    for name, cls in usage.classes.items():
        heirs = usage.heirs[cls] - {cls}
        is_only_a_base = all(
            isinstance(usage.parent[load], ast.ClassDef) for load in usage.loads.get(name, ())
        )
        is_ours = all(map(usage.externals.is_engines, usage.heirs[cls]))
        if heirs and is_only_a_base and is_ours and not usage.influences(cls):
            cls.body = [
                each
                for each in cls.body
                if not isinstance(each, Function) or _is_reached(usage, cls, heirs, each)
            ]


def _is_reached(
    usage: Usage, cls: ast.ClassDef, heirs: set[ast.ClassDef], method: Function
) -> bool:
    name = written(method.name)
    for load in usage.attribute_loads.get(name, ()):
        is_super = isinstance(load, ast.Attribute) and last_word(load.value) == "super"
        if is_super and usage.may_meet(cls, usage.owner(load)):
            return True
    for heir in heirs:
        line = usage.lineage(heir)
        nearer = (member for each in line[: line.index(cls)] for member in each.body)
        if not any(isinstance(each, Function) and each.name == method.name for each in nearer):
            return True
    return False
