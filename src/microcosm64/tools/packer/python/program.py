"""The passes, in order."""

import ast
import gc
import sys
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from microcosm64.tools.packer.python import emit
from microcosm64.tools.packer.python.bundle import Bundle
from microcosm64.tools.packer.python.faults import refuse_faults
from microcosm64.tools.packer.python.fold import Folder
from microcosm64.tools.packer.python.inline import inline_functions, inline_variables
from microcosm64.tools.packer.python.lower import STAND_INS, Binary, Lowering, Place
from microcosm64.tools.packer.python.modules import SEAMS, Module
from microcosm64.tools.packer.python.nodes import rewritten
from microcosm64.tools.packer.python.rename import rename
from microcosm64.tools.packer.python.shake import Shaker
from microcosm64.tools.packer.python.specialise import specialise
from microcosm64.tools.packer.python.strip import strip
from microcosm64.tools.packer.python.surroundings import Surroundings
from microcosm64.tools.packer.python.survey import Survey

PAYLOAD_NAME = "P"
_START = 'if"__main__"==__name__:main();__import__("os")._exit(0)'
"""The system tidies up faster than Python, and without pulling memory from under the synth."""


class Python(NamedTuple):
    pieces: list[tuple[Module | None, str]]
    """The program's text, by the module that each stretch came from."""
    binary: list[Binary]
    check: str
    """Run after the program, it defines `check`, as in seams/check.py."""


def pack_python(
    entry: Module,
    settled: Mapping[Place, Any],
    recorded: list[Any],
    reads: Collection[Place],
    glsl_words: Collection[str],
    *,
    keeps_names: bool = False,
) -> Python:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 10_000)  # each term of a long sum is a level of its tree
    gc.disable()  # it would search the same large tree over and over
    try:
        return _packed(entry, settled, recorded, reads, glsl_words, keeps_names)
    finally:
        gc.enable()
        sys.setrecursionlimit(limit)


def _packed(
    entry: Module,
    settled: Mapping[Place, Any],
    recorded: list[Any],
    reads: Collection[Place],
    glsl_words: Collection[str],
    keeps_names: bool,
) -> Python:
    stand_ins = STAND_INS | {f"{SEAMS}.given.show": f"{entry.name}.show"}
    bundle = Bundle(entry, f"{SEAMS}.making", stand_ins)
    tree = bundle.tree(f"{SEAMS}.check")
    kept = {bundle.variable(f"{SEAMS}.{name}.{name}"): name for name in ("main", "check")}
    anchor = ast.parse(f"print({','.join(kept)})").body[0]  # so that both are used, in any way
    tree.body.append(ast.copy_location(anchor, tree.body[-1]))
    kept[bundle.variable(f"{SEAMS}.given.PAYLOAD")] = PAYLOAD_NAME
    rewritten(tree, emit.without_f_string)
    surroundings = Surroundings(tree, bundle)

    def survey() -> Survey:
        return Survey(tree, surroundings)

    def shrink(*more: Callable[[Survey], None]) -> None:
        size = None
        while size != (size := len((first := survey()).parent)):
            Shaker(first).shake()
            Folder(survey()).fold()
            for step in specialise, *more:
                step(survey())

    strip(survey())
    lowering = Lowering(bundle, settled, recorded, glsl_words)
    lowering.lower(survey())
    shrink()
    refuse_faults(survey(), reads)
    lowering.fill_in(survey())
    shrink()
    shrink(inline_variables, inline_functions)
    tree.body.remove(anchor)
    checking = [s for s in tree.body if bundle.module_of(s).name == f"{SEAMS}.check"]
    own = [each for each in tree.body if each not in checking]
    imports = emit.imports(tree, bundle)
    tree.body[:0] = imports
    if not keeps_names:
        rename(survey(), kept)
    origins = [*[None] * len(imports), *map(bundle.module_of, own), None]
    texts = [*emit.minified([*imports, *own]), _START]
    pieces = list(zip(origins, texts, strict=True))
    return Python(pieces, lowering.binary, "".join(emit.minified(checking)))
