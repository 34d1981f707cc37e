"""A production and the engine as one short Python program."""

import ast
from typing import NamedTuple

from microcosm64.compilers.python import emit
from microcosm64.compilers.python.bundle import Bundle
from microcosm64.compilers.python.modules import Module
from microcosm64.compilers.python.passes import Passes, deep_and_uncollected
from microcosm64.gl.table import Table
from microcosm64.tools.packer.lowering import STAND_INS, Binary, Lowering, definitions_in
from microcosm64.tools.packer.rehearsal_facts import Rehearsed

PAYLOAD_NAME = "P"
_ALWAYS_BUNDLED = "packed.lookup packed.kernels".split()
"""Lowering may refer to these, though nothing in the runtime imports them."""
_START = 'if"__main__"==__name__:main();__import__("os")._exit(0)'
"""The system tidies up faster than Python, and without pulling memory from under the synth."""


class Python(NamedTuple):
    pieces: list[tuple[Module | None, str]]
    """The program's text, by the module that each stretch came from."""
    binary: list[Binary]
    check: str
    """Run after the program, it defines `check`, as in packed/check_host.py."""
    places: dict[int, str]
    """In text that is not optimised: the file and line that each of the production's came from."""
    statements: list[ast.stmt]
    """What each of the pieces spells out, bar the last, which starts the program."""
    modules: list[Module]
    """All that were bundled, by their numbers."""


def pack_python(entry: Module, rehearsed: Rehearsed, *, is_plain: bool = False) -> Python:
    """Plain Python is only joined and lowered. It shows what the optimiser broke."""
    with deep_and_uncollected():
        stand_ins = {f"microcosm64.{a}": f"microcosm64.{b}" for a, b in STAND_INS.items()}
        stand_ins["microcosm64.packed.generated.show"] = f"{entry.name}.show"
        bundle = Bundle(entry, [f"microcosm64.{name}" for name in _ALWAYS_BUNDLED], stand_ins)
        for definition in definitions_in([each.value for each in rehearsed.records]):
            bundle.include(definition.__module__)
        tree = bundle.tree("microcosm64.packed.check_host")
        kept = {
            bundle.variable(f"microcosm64.packed.{path}"): path.partition(".")[2]
            for path in ("main.main", "check_host.check")
        }
        anchor = ast.parse(f"print({','.join(kept)})").body[0]  # so that both are used, in any way
        tree.body.append(ast.copy_location(anchor, tree.body[-1]))
        kept[bundle.variable("microcosm64.packed.generated.PAYLOAD")] = PAYLOAD_NAME
        entry_points = [name for name in dir(Table) if name[0].isupper()]
        passes = Passes(tree, bundle, rehearsed.reads, entry_points)
        lowering = Lowering(bundle, rehearsed, is_plain)
        if is_plain:
            lowering.lower(passes.usage)
            lowering.fill_in(passes.usage())
        else:
            passes.optimise(lowering)
        tree.body.remove(anchor)
        passes.finish(kept, is_plain)
        checking = [
            s for s in tree.body if bundle.module_of(s).name == "microcosm64.packed.check_host"
        ]
        body = [each for each in tree.body if each not in checking]
        write = emit.plain if is_plain else emit.minified
        texts = write(body)
        origins = [bundle.module_of(each) if each.lineno > 1 else None for each in body]
        return Python(
            [*zip(origins, texts, strict=True), (None, _START)],
            lowering.binary,
            "".join(write(checking)),
            emit.places(body, "".join(texts), bundle) if is_plain else {},
            body,
            bundle.modules,
        )
