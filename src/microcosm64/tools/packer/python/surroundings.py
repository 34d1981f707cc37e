"""What code outside the bundle might do with the names of attributes."""

import array
import ast
import builtins
import ctypes
import datetime
import importlib
import mmap
import re
import struct
import threading
import types
from collections import deque, namedtuple
from collections.abc import Iterator

from microcosm64.gl.table import Table
from microcosm64.tools.packer.python.bundle import Bundle
from microcosm64.tools.packer.python.nodes import MARK, binding_field, names_in, written

_UNDERSTOOD = set(
    """abc array bisect cmath collections colorsys contextlib copy ctypes dataclasses enum functools
    heapq itertools math operator re statistics struct types typing""".split()
)
"""Their objects have no attributes but those of the classes below."""
_CLASSES = (
    *(array.array, deque, namedtuple("Row", "_x", rename=True), mmap.mmap, struct.Struct, re.Match),
    *(re.Pattern, threading.Thread, threading.Event, datetime.datetime, datetime.timedelta),
    *(
        ctypes.c_int,
        ctypes.c_char * 1,
        ctypes.CFUNCTYPE(None),
        ctypes._Pointer,
        type(ctypes.Structure),
    ),
    *(types.GeneratorType, types.FunctionType),
)
_SHOW_NAMES = {"_asdict", "asdict", "__dict__", "_fields", "fields", "__annotations__", "vars"}
_SHOW_NAMES |= {"__getattr__", "__setattr__", "__getattribute__", "__set_name__", "__slots__"}


def words_of(node: ast.AST) -> Iterator[str]:
    """Every variable, attribute and keyword, as it was written."""
    for each in ast.walk(node):
        if isinstance(each, ast.Name | ast.Attribute | ast.keyword) or binding_field(each):
            fields = (getattr(each, field, None) for field in ("id", "attr", "arg", "name"))
            yield from map(written, filter(None, fields))


class Surroundings:
    def __init__(self, tree: ast.Module, bundle: Bundle) -> None:
        self.bundle = bundle
        own = ast.Module([each for each in tree.body if not self.is_engines(each)], [])
        self._own_words = set(words_of(own))
        used = [bundle.outside[name] for name in names_in(own) if name in bundle.outside]
        libraries = {each.module for each in used}
        if any(isinstance(each, ast.Import | ast.ImportFrom) for each in ast.walk(own)):
            libraries.add("an unknown one")
        classes = [*_CLASSES, *vars(builtins).values()]
        for name in libraries & _UNDERSTOOD:
            classes += vars(importlib.import_module(name)).values()
        self._theirs = {name for each in classes if isinstance(each, type) for name in dir(each)}
        self._theirs |= {name for name in dir(Table) if name[0].isupper()}
        for node in ast.walk(tree):  # as in sys.platform
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", 0) in bundle.outside:
                self._theirs.add(node.attr)
        if libraries - _UNDERSTOOD or {"namedtuple", "SimpleNamespace"} & self._own_words:
            self._theirs |= self._own_words
        self.may_inspect = bool(self._own_words & _SHOW_NAMES)
        """Whether the production may get at attributes without naming them, as `asdict` does."""

    def is_engines(self, node: ast.AST) -> bool:
        return self.bundle.module_of(node).is_engine

    def may_have(self, attribute: str) -> bool:
        """Whether an object that is not of a bundled class may have it."""
        return attribute in self._theirs

    def outside_name(self, node: ast.AST) -> str:
        """Such as "math.sin" or "len". For anything of the bundle's own it is empty."""
        if not isinstance(node, ast.Name):
            return ""
        return ".".join(self.bundle.outside.get(node.id, [node.id] * (MARK not in node.id)))
