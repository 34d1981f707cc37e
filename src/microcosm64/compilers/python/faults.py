"""What becomes of code that cannot be packed, once all that is unused has gone."""

import ast
from typing import Any

from microcosm64.compilers.python.bundle import Bundle
from microcosm64.compilers.python.modules import SEAMS
from microcosm64.compilers.python.nodes import literal, parsed, rewritten
from microcosm64.compilers.python.unpackable import is_unpackable, problem_with
from microcosm64.compilers.python.usage import Survey

_ABSENT = f"{SEAMS}.making.Absent"


def faults_in(survey: Survey) -> list[Any]:
    """In the order in which they are written."""
    found: list[Any] = [node for node in survey.parent if problem_with(survey, node)]
    return sorted(found, key=lambda each: each.lineno)


def refuse_faults(survey: Survey) -> None:
    """A library is named at its import, if that is in the same file."""
    bundle = survey.surroundings.bundle
    for node in faults_in(survey):
        problem, outside = problem_with(survey, node), bundle.outside.get(getattr(node, "id", ""))
        is_library = outside and problem.startswith(f"{outside.module} is not in")
        place = bundle.imported_at.get(outside.module, node) if outside and is_library else node
        is_near = bundle.module_of(place) is bundle.module_of(node)
        raise bundle.fault(place if is_near else node, problem)


def drop_unpackable_asserts(survey: Survey) -> None:
    """They can only have been meant for while the piece is made."""
    asserts = (each for each in survey.parent if isinstance(each, ast.Assert))
    if gone := {each for each in asserts if is_unpackable(survey, each)}:
        rewritten(survey.tree, lambda node: [] if node in gone else node)


def is_for_absence(statement: ast.stmt, bundle: Bundle) -> bool:
    """Whether it defines what `make_absent` needs."""
    return getattr(statement, "name", "") == bundle.variable(_ABSENT)


def make_absent(survey: Survey) -> None:
    """Each fault becomes a value that stops the packed file if anything comes to depend on it."""
    bundle, faults = survey.surroundings.bundle, set(faults_in(survey))

    def rewrite(node: Any) -> Any:
        if node not in faults or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return node
        if getattr(node, "id", "") == "__file__":  # paths are made of it, to no effect
            return literal(bundle.module_of(node).file.name, node)
        return parsed(f"{bundle.variable(_ABSENT)}()", node)

    rewritten(survey.tree, rewrite)
