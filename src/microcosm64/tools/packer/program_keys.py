"""Tells each call that makes a program which of the packed GLSL is its own.

A call that always made the same program is given its number. Any other is given a key, made of the
names, defines and blocks that differed: see packed/program_source.py. So their order matters only
among programs that one call made from the same names, such as the passes of a Shadertoy.
"""

import ast
import logging
from collections import defaultdict
from typing import Any

from microcosm64.compilers.python.nodes import LINES_IN_A_MODULE, at, literal, parsed, rewritten
from microcosm64.compilers.python.purity import Purity
from microcosm64.compilers.python.unpackable import is_unpackable
from microcosm64.compilers.python.usage import Usage
from microcosm64.errors import PackError
from microcosm64.packed.lookup import key_of
from microcosm64.tools.packer.rehearsal_facts import ProgramBuild, Site

log = logging.getLogger(__name__)

_UNREHEARSED = "microcosm64.packed.lookup.unrehearsed"


def after_effects(usage: Usage, unused: list[ast.expr], value: ast.expr) -> ast.expr:
    """`value`, after those of a replaced call's arguments that may have a side effect."""
    effects = Purity(usage).effects
    kept = [
        each
        for each in unused
        if not usage.externals.is_engines(each)
        and not (effects.changes_nothing(each) or is_unpackable(usage, each))
    ]
    if not kept:
        return value
    return at(
        value, ast.Subscript(ast.Tuple([*kept, value], ast.Load()), literal(-1, value), ast.Load())
    )


def lower_programs(usage: Usage, builds: list[ProgramBuild]) -> dict[int, list[int]]:
    """Gives the numbers of the programs that have each key, in the order of their building."""
    bundle = usage.externals.bundle
    makers = {bundle.variable(f"microcosm64.gl.program.{n}") for n in ("Program", "ComputeProgram")}
    by_site: dict[Site, list[ProgramBuild]] = defaultdict(list)
    for build in builds:
        by_site[build.site].append(build)
    keyed: list[tuple[int, ProgramBuild]] = []
    new: dict[ast.AST, ast.expr] = {}
    for call in usage.calls:
        if getattr(call.func, "id", "") in makers and all(each.arg for each in call.keywords):
            end = (call.end_lineno or 0) % LINES_IN_A_MODULE, call.end_col_offset or 0
            if made := by_site.pop((str(bundle.module_of(call).file), *end), None):
                keyed += _fitted(usage, call, made, len(keyed))
            else:
                new[call] = parsed(f"{bundle.variable(_UNREHEARSED)}()", call)
    # What is left was made by way of a subclass or another name, and keeps all its arguments.
    others = (each for each in builds if each.site in by_site)
    keyed += ((key_of(each.code, each.defines, each.blocks), each) for each in others)
    rewritten(usage.tree, lambda node: new.get(node, node))
    return _table(keyed)


def warn_of_unrehearsed(usage: Usage) -> None:
    bundle = usage.externals.bundle
    for load in usage.loads.get(bundle.variable(_UNREHEARSED), ()):
        if not usage.externals.is_engines(load):
            problem = "the rehearsal never made this program, so the packed file stops if it must"
            log.warning("%s: %s", bundle.module_of(load).place(load), problem)


def _fitted(
    usage: Usage, call: ast.Call, made: list[ProgramBuild], label: int
) -> list[tuple[int, ProgramBuild]]:
    """Changes the call, and gives the key of each build unless it needs none."""

    def varies(part: str) -> bool:
        return len({repr(getattr(each, part)) for each in made}) > 1

    # During a draw, another screen or other keys may lead to a name that was never met.
    is_open = any(each.is_in_draw for each in made) and not all(
        isinstance(each, ast.Constant) for each in call.args
    )
    keeps_code = all(each.is_named for each in made) and (is_open or varies("code"))
    given = next((each for each in call.keywords if each.arg == "defines"), None)
    defines: Any = given.value if given else literal(None, call)
    keeps_code &= not any(is_unpackable(usage, each) for each in call.args)
    keeps_defines = varies("defines") and not is_unpackable(usage, defines)
    is_keyed = keeps_code or varies("number")
    unused = [*call.args * (not keeps_code), *[defines] * (not (is_keyed and keeps_defines))]
    call.keywords = [each for each in call.keywords if each is not given]
    if not is_keyed:
        call.args = [after_effects(usage, unused, literal(made[0].number, call))]
        return []
    call.args = call.args if keeps_code else [literal(None, call)]
    parts = [after_effects(usage, unused, literal(label, call)), *[defines] * keeps_defines]
    call.keywords.append(at(call, ast.keyword("defines", ast.Tuple(parts, ast.Load()))))
    return [
        (
            key_of(
                e.code if keeps_code else (None, None),
                (label, *[e.defines] * keeps_defines),
                e.blocks,
            ),
            e,
        )
        for e in made
    ]


def _table(keyed: list[tuple[int, ProgramBuild]]) -> dict[int, list[int]]:
    by_key: dict[int, list[ProgramBuild]] = defaultdict(list)
    for key, build in keyed:
        by_key[key].append(build)
    table = {}
    for key, made in by_key.items():
        other = next((each for each in made if each.number != made[0].number), None)
        if other and any(each.is_in_draw and each.is_named for each in made):
            problem = f"another material's shader, {made[0].place}, has the same name"
            raise PackError(f"{other.place}:1: {problem}: rename one")
        table[key] = [e.number for e in made if e.run == made[0].run] if other else [made[0].number]
    return table
