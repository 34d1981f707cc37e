"""Runs a few small modules as Python does and as the optimiser leaves them, with no engine.

A module whose name starts with "engine" counts as the engine's. `main.play` is what is used.
"""

import ast
import gc
import io
import sys
import tempfile
import warnings
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path
from textwrap import dedent
from unittest import mock

from microcosm64.compilers.python import emit, modules
from microcosm64.compilers.python.bundle import Bundle
from microcosm64.compilers.python.nodes import MARK
from microcosm64.compilers.python.passes import Passes
from microcosm64.tools.sources.production import PACKAGE, Imports


@contextmanager
def saved(files):
    """`files` gives each module's text by its path, with no suffix."""

    def find(name):
        module = usual(name)
        if module and name.startswith("engine"):
            module.is_engine = True
        return module

    usual = modules.find
    with tempfile.TemporaryDirectory() as folder, mock.patch.object(modules, "find", find):
        for name, text in files.items():
            file = Path(folder, f"{name}.py")
            file.parent.mkdir(exist_ok=True)
            file.write_text(dedent(text))
        Imports.switch_to(Path(folder))
        try:
            yield
        finally:
            sys.path_importer_cache.pop(folder, None)


@contextmanager
def _uncollected():
    """Or an earlier program's `__del__` may print in this one's trace. It is quicker too."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def traced(load):
    """What is printed by `load`, which must not fail, and by the function that it gives."""
    with redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(), _uncollected():
        warnings.simplefilter("ignore")
        play = load()
        try:
            play()
        except Exception as error:
            is_missing = isinstance(error, NameError | AttributeError | ImportError)
            print("it ended with", "a missing name" if is_missing else type(error).__name__)
    return printed.getvalue()


def source_trace():
    return traced(lambda: import_module(f"{PACKAGE}.main").play)


def packed_trace(text):
    def load():
        exec(text, program := {"__name__": "__main__", "__file__": "packed"})
        return program["play"]

    return traced(load)


def bundled():
    """The passes, with `play` in use, and its variable."""
    bundle = Bundle(modules.find(f"{PACKAGE}.main"), [], {})
    tree, play = bundle.tree(), bundle.variable(f"{PACKAGE}.main.play")
    tree.body.append(ast.parse(f"print({play})").body[0])
    return Passes(tree, bundle), play


@_uncollected()
def packed_text(is_plain=False):
    passes, play = bundled()
    if not is_plain:
        passes.optimise()
    passes.tree.body.pop()
    passes.finish({play: "play"}, is_plain)
    return "".join((emit.plain if is_plain else emit.minified)(passes.tree.body))


def readable(passes):
    """The test's own modules as they stand, with each variable as it was written."""
    bundle = passes.usage().externals.bundle
    own = [each for each in passes.tree.body if bundle.module_of(each).name != modules.SUPPORT]
    words = "".join(emit.plain(own)).split(MARK)
    return words[0] + "".join(word.lstrip("0123456789") for word in words[1:])
