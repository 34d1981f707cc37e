"""What becomes of code that cannot be packed, once all that is unused has gone."""

import ast
from typing import Any

from microcosm64.compilers.python.bundle import Bundle
from microcosm64.compilers.python.modules import SUPPORT
from microcosm64.compilers.python.nodes import literal, parsed, rewritten
from microcosm64.compilers.python.unpackable import is_unpackable, problem_with
from microcosm64.compilers.python.usage import Usage

_ABSENT = f"{SUPPORT}.Absent"


def faults_in(usage: Usage) -> list[Any]:
    """In the order in which they are written."""
    found: list[Any] = [node for node in usage.parent if problem_with(usage, node)]
    return sorted(found, key=lambda each: each.lineno)


def refuse_faults(usage: Usage) -> None:
    """A library is named at its import, if that is in the same file."""
    bundle = usage.externals.bundle
    for node in faults_in(usage):
        problem, outside = problem_with(usage, node), bundle.outside.get(getattr(node, "id", ""))
        is_library = outside and problem.startswith(f"{outside.module} is not in")
        place = bundle.imported_at.get(outside.module, node) if outside and is_library else node
        is_near = bundle.module_of(place) is bundle.module_of(node)
        raise bundle.fault(place if is_near else node, problem)


def drop_unpackable_asserts(usage: Usage) -> None:
    """They can only have been meant for while the piece is made."""
    asserts = (each for each in usage.parent if isinstance(each, ast.Assert))
    if gone := {each for each in asserts if is_unpackable(usage, each)}:
        rewritten(usage.tree, lambda node: [] if node in gone else node)


def is_for_absence(statement: ast.stmt, bundle: Bundle) -> bool:
    """Whether it defines what `make_absent` needs."""
    return getattr(statement, "name", "") == bundle.variable(_ABSENT)


def make_absent(usage: Usage) -> None:
    """Each fault becomes a value that stops the packed file if anything comes to depend on it."""
    bundle, faults = usage.externals.bundle, set(faults_in(usage))

    def rewrite(node: Any) -> Any:
        if node not in faults or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return node
        if getattr(node, "id", "") == "__file__":  # paths are made of it, to no effect
            return literal(bundle.module_of(node).file.name, node)
        return parsed(f"{bundle.variable(_ABSENT)}()", node)

    rewritten(usage.tree, rewrite)
