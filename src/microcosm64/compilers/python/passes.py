"""The passes, in order."""

import ast
import gc
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from typing import Protocol

from microcosm64.compilers.python import emit
from microcosm64.compilers.python.bundle import Bundle
from microcosm64.compilers.python.debug_info import drop_annotations
from microcosm64.compilers.python.externals import Externals
from microcosm64.compilers.python.fold import Folder
from microcosm64.compilers.python.inline import inline_functions, inline_variables
from microcosm64.compilers.python.nodes import Place, rewritten, walk
from microcosm64.compilers.python.overridden import drop_overridden
from microcosm64.compilers.python.refusals import (
    drop_unpackable_asserts,
    faults_in,
    is_for_absence,
    make_absent,
    refuse_faults,
)
from microcosm64.compilers.python.rename import rename, rename_plainly
from microcosm64.compilers.python.shake import Shaker
from microcosm64.compilers.python.specialise import specialise
from microcosm64.compilers.python.strip import drop_slashes, strip, strip_unheard_logging
from microcosm64.compilers.python.usage import Usage


class Lowering(Protocol):
    """Puts a program's stored results in the place of the code that works them out."""

    def lower(self, analysed: Callable[[], Usage]) -> None:
        """Before anything is shaken out. What is costly to work out may be left blank."""

    def fill_in(self, usage: Usage) -> None:
        """The blanks that are still there."""


class Passes:
    """Takes a bundle's tree to its shortest text."""

    def __init__(
        self,
        tree: ast.Module,
        bundle: Bundle,
        reads: Collection[Place] = (),
        foreign: Collection[str] = (),
    ) -> None:
        """`reads` and `foreign` are as `Externals` takes them."""
        self.tree, self._bundle = tree, bundle
        own = [each for each in tree.body if not bundle.module_of(each).is_engine]
        drop_annotations(ast.Module(own, []))
        rewritten(tree, emit.without_f_string)
        self._externals = Externals(tree, bundle, reads, foreign)

    def usage(self) -> Usage:
        return Usage(self.tree, self._externals)

    def optimise(self, lowering: Lowering | None = None) -> None:
        strip(self.usage())
        if lowering:
            lowering.lower(self.usage)
        if any(isinstance(each, ast.Assert) for each in walk(self._externals.own)):
            drop_unpackable_asserts(self.usage())
        helpers = deepcopy([each for each in self.tree.body if is_for_absence(each, self._bundle)])
        self._shrink()
        if faults_in(self.usage()):
            self._refuse_what_is_needed()
            rest = [each for each in self.tree.body if not is_for_absence(each, self._bundle)]
            self.tree.body = [*helpers, *rest]  # which had been shaken out
            make_absent(self.usage())
            self._shrink()
        if lowering:
            lowering.fill_in(self.usage())
        self._shrink(inline_variables, inline_functions)

    def _refuse_what_is_needed(self) -> None:
        """A debugging branch or an unused method may hold a fault, with no proof that it is unused.

        That is no reason to refuse a production, so here a copy is shrunk on trust.
        """
        trial = copy(self)
        trial.tree, trial._externals = deepcopy(self.tree), copy(self._externals)
        trial._externals.trusts_all = True
        trial._shrink()
        refuse_faults(trial.usage())

    def _shrink(self, *more: Callable[[Usage], None]) -> None:
        size = None
        while size != (size := len((first := self.usage()).parent)):
            Shaker(first).shake()
            Folder(self.usage()).fold()
            for step in drop_overridden, specialise, *more:
                step(self.usage())
            if "getLogger" in self._externals.own_words:
                strip_unheard_logging(self.usage())

    def finish(self, kept: dict[str, str], is_plain: bool = False) -> None:
        """Gives the tree its imports and its last names. `kept` has those that some must have."""
        self.tree.body[:0] = emit.imports(self.tree, self._bundle, may_fail=is_plain)
        (rename_plainly if is_plain else rename)(usage := self.usage(), kept)
        if not is_plain:
            drop_slashes(usage)
        self.tree.body[:0] = emit.with_dotted_patterns(self.tree)


@contextmanager
def deep_and_uncollected() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 10_000)  # each term of a long sum is a level of its tree
    gc.disable()  # it would search the same large tree over and over
    try:
        yield
    finally:
        gc.enable()
        sys.setrecursionlimit(limit)
