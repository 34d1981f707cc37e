"""What code outside the bundle might do with its names, and what the production might find out."""

import array
import ast
import builtins
import ctypes
import datetime
import io
import mmap
import re
import struct
import sys
import threading
import types
from collections import deque, namedtuple
from collections.abc import Collection, Iterator
from functools import cache
from importlib import import_module
from typing import Any

from microcosm64.compilers.python.bundle import Bundle
from microcosm64.compilers.python.nodes import MARK, Place, names_in, walk, words_of

_UNDERSTOOD = set(
    """abc array bisect cmath collections colorsys contextlib copy ctypes dataclasses enum functools
    heapq itertools math operator re statistics struct types typing""".split()
)
"""Their objects have no attributes but those that their code names, and those of these classes."""
_CLASSES: tuple[Any, ...] = (
    *(array.array, deque, namedtuple("Row", "_x", rename=True), mmap.mmap, struct.Struct, re.Match),
    *(re.Pattern, threading.Thread, threading.Event, datetime.datetime, datetime.timedelta),
    *(
        ctypes.c_int,
        ctypes.c_char * 1,
        ctypes.CFUNCTYPE(None),
        ctypes._Pointer,
        type(ctypes.Structure),
        type(vars(type("Row", (ctypes.Structure,), {"_fields_": [("x", ctypes.c_int)]}))["x"]),
    ),
    *(types.GeneratorType, types.FunctionType, types.CoroutineType, types.AsyncGeneratorType),
    *(type({}.keys()), types.MethodType),
)
_SHOW_NAMES = {"_asdict", "asdict", "__dict__", "_fields", "fields", "__annotations__", "vars"}
_SHOW_NAMES |= {"__getattr__", "__setattr__", "__getattribute__", "__set_name__", "__slots__"}
_SHOW_NAMES |= {"__delattr__", "__getstate__", "__reduce__", "__reduce_ex__", "_field_defaults"}
_MAKING_ATTRIBUTES = {"namedtuple", "SimpleNamespace", "make_dataclass", "new_class", "_fields_"}
_ABOUT_NAMES = NameError, UnboundLocalError, AttributeError, TypeError
"""Python's words for these errors have the names of variables, attributes and functions."""
_CATCHING = {"suppress", "__exit__", "__aexit__", "ExitStack", "Thread", "submit", "asyncio"}
_READING_ERRORS = {"__exit__", "__aexit__", "exc_info", "exception", "__context__", "format_exc"}


class Externals:
    """It is made once, from all of the code, so it errs towards caution.

    `reads` are the production's lines that opened a file in the rehearsal. `foreign` are attributes
    that are made at run time, such as OpenGL's entry points.
    """

    def __init__(
        self, tree: ast.Module, bundle: Bundle, reads: Collection[Place], foreign: Collection[str]
    ) -> None:
        self.bundle, self.reads = bundle, reads
        self.trusts_all = False
        """Whether the production is taken for the engine. Such a program is never written."""
        self.own = own = ast.Module([each for each in tree.body if not self.is_engines(each)], [])
        """The production's statements."""
        self.own_words = words = set(words_of(own))
        nodes = list(walk(own))
        self.libraries = {bundle.outside[n].module for n in names_in(own) if n in bundle.outside}
        self.libraries |= {each.module or "" for each in nodes if isinstance(each, ast.ImportFrom)}
        self.libraries |= {a.name for n in nodes if isinstance(n, ast.Import) for a in n.names}
        classes = [each for each in (*_CLASSES, *vars(builtins).values()) if isinstance(each, type)]
        has_handlers = any(isinstance(each, ast.ExceptHandler) for each in nodes)
        if not (has_handlers or words & _READING_ERRORS or any("Error" in each for each in words)):
            # The engine never handles one either, so no code can hold one.
            classes = [each for each in classes if not issubclass(each, SyntaxError)]
        self._used = {name for each in classes for name in dir(each)}
        self._theirs = self._used | {*foreign}
        self._used |= {*dir(io.TextIOWrapper), *dir(io.BufferedRandom)}
        for name in self.libraries:
            self._used |= _vocabulary(name)
            self._theirs |= _vocabulary(name) & words
            self._theirs |= _members(name) if name in _UNDERSTOOD else words
        for node in walk(tree):  # as in sys.platform
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", 0) in bundle.outside:
                self._theirs.add(node.attr)
        if words & _MAKING_ATTRIBUTES or any(map(self._makes_a_class, nodes)):
            self._theirs |= words
        decorators = {d for each in nodes for d in getattr(each, "decorator_list", ())}
        decorators |= {each.func for each in decorators if isinstance(each, ast.Call)}
        self.may_inspect = bool(words & _SHOW_NAMES) or any(
            self.outside_name(each) == "dataclasses.dataclass" and each not in decorators
            for each in nodes
        )
        """Whether the production may get at attributes without naming them, as `asdict` does."""
        handlers = [h for h in nodes if isinstance(h, ast.ExceptHandler) and self._is_wide(h.type)]
        self.catches_mistakes = bool(handlers or words & _CATCHING or any(map(_swallows, nodes)))
        """Whether it may carry on after a NameError, an AttributeError or a TypeError."""
        self.reads_mistakes = any(each.name for each in handlers) or bool(words & _READING_ERRORS)
        """Whether it may read Python's words for one."""

    def is_engines(self, node: ast.AST) -> bool:
        return self.trusts_all or self.bundle.module_of(node).is_engine

    def may_have(self, attribute: str) -> bool:
        """Whether an object that is not of a bundled class may have it."""
        return attribute in self._theirs

    def may_use(self, attribute: str) -> bool:
        """Whether a library may look for it on the production's objects, as `print` for `write`."""
        return attribute in self._used

    def outside_name(self, node: ast.AST) -> str:
        """Such as "math.sin" or "len". For anything of the bundle's own it is empty."""
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            owner = self.outside_name(node.value)
            return (
                f"{owner}{node.attr}" if owner.endswith(".") else owner and f"{owner}.{node.attr}"
            )
        if not isinstance(node, ast.Name):
            return ""
        outside = self.bundle.outside.get(node.id) or self.bundle.imported_into.get(node.id)
        return ".".join(outside or [node.id] * (MARK not in node.id))

    def _makes_a_class(self, node: ast.AST) -> bool:
        """As `Enum("Side", "left right")` does."""
        if not isinstance(node, ast.Call):
            return False
        name = self.outside_name(node.func)
        return len(node.args) > 1 and (name == "type" or name.startswith(("enum.", "typing.Named")))

    def _is_wide(self, caught: ast.expr | None) -> bool:
        if isinstance(caught, ast.Tuple):
            return any(map(self._is_wide, caught.elts))
        kind = getattr(builtins, self.outside_name(caught), None) if caught else None
        return not isinstance(kind, type) or any(issubclass(each, kind) for each in _ABOUT_NAMES)


def _swallows(node: ast.AST) -> bool:
    """A `finally` that leaves ends any error."""
    last = (each for step in getattr(node, "finalbody", ()) for each in ast.walk(step))
    return any(isinstance(each, ast.Return | ast.Break | ast.Continue) for each in last)


@cache
def _members(library: str) -> frozenset[str]:
    classes = (each for each in vars(import_module(library)).values() if isinstance(each, type))
    return frozenset(name for each in classes for name in dir(each))


@cache
def _vocabulary(library: str) -> frozenset[str]:
    """The names in the Python code of a standard module, and of its parts."""
    top = library.partition(".")[0]
    if top not in sys.stdlib_module_names:
        return frozenset()
    loaded = [module for name, module in [*sys.modules.items()] if name.partition(".")[0] == top]
    loaders: list[Any] = [getattr(module, "__spec__", None) for module in loaded]
    codes = (s.loader.get_code(s.name) for s in loaders if s and hasattr(s.loader, "get_code"))
    return frozenset(name for code in codes if code for name in _names_in_code(code))


def _names_in_code(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names_in_code(constant)
        elif isinstance(constant, str) and constant.isidentifier():
            yield constant
