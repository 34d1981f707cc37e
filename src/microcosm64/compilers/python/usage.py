"""What a whole program does with each name: the facts that every rewrite goes by.

There are no types. An attribute is known by its name, and by its class where that is plain, as in
`self.size`. Whatever cannot be told apart counts as the same thing.
"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from microcosm64.compilers.python.externals import Externals
from microcosm64.compilers.python.nodes import (
    BINDING_FIELDS,
    MARK,
    Function,
    binding_field,
    children,
    last_word,
    parameters,
    written,
)

BY_NAME = dict.fromkeys(("getattr", "hasattr", "setattr", "delattr"), slice(1, 2))
BY_NAME |= {"operator.attrgetter": slice(None), "operator.methodcaller": slice(1)}
"""Functions that take the names of attributes, and which of their arguments those are."""
_WITH_FIELDS = {"NamedTuple", "Structure", "Union", "dataclass"}
_HARMLESS = {"ABC", "SimpleNamespace", "object", "tuple", "Exception", *_WITH_FIELDS}
_CALLED_AS_WRITTEN = {"staticmethod", "classmethod", "contextmanager"}
_PLAIN_DECORATORS = {"property", "setter", *_CALLED_AS_WRITTEN}

_NOTED = {ast.Constant, ast.Call, ast.Global, ast.Nonlocal, ast.MatchClass, *BINDING_FIELDS}

Owner = ast.ClassDef | None
"""The class of an attribute's object, if it is known."""


class Usage:
    def __init__(self, tree: ast.Module, externals: Externals) -> None:
        self.tree, self.externals = tree, externals
        self.parent: dict[ast.AST, Any] = {}
        self.loads: dict[str, list[Any]] = defaultdict(list)
        self.stores: dict[str, list[Any]] = defaultdict(list)
        self.attribute_loads: dict[str, list[Any]] = defaultdict(list)
        self.attribute_stores: dict[str, list[Any]] = defaultdict(list)
        """An attribute's targets, and its bindings in the bodies of classes."""
        self.calls: list[ast.Call] = []
        self.words: set[str] = set()
        """Those in any string."""
        self.by_string: set[str] = set()
        """Attributes that may be reached through a string."""
        self.classes: dict[str, ast.ClassDef] = {}
        self.shared: set[str] = set()
        """Variables that some function declares global or nonlocal."""
        self._hides_names = False
        """Whether the production gives `getattr` a name that is not yet known to be a constant."""
        self._pinned: dict[str, bool] = {}
        self._selves: dict[str, ast.ClassDef] = {}
        self._definitions: list[ast.ClassDef] = []
        self._lineages: dict[ast.ClassDef, list[ast.ClassDef]] = {}
        nodes, parent = [tree], self.parent
        for node in nodes:
            kind: Any = type(node)
            if kind is ast.Name or kind is ast.Attribute:  # as half of all nodes are
                self._note_name(node)
            elif kind in _NOTED:
                self._note(node)
            for child in () if kind is ast.Name else children(node):
                parent[child] = node
                nodes.append(child)
        self.heirs: dict[ast.ClassDef, set[ast.ClassDef]] = defaultdict(set)
        """Each class and all that derive from it."""
        for each in self._definitions:
            for ancestor in self.lineage(each):
                self.heirs[ancestor].add(each)

    def _note_name(self, node: Any) -> None:
        if type(node) is ast.Attribute:
            name, loads, stores = node.attr, self.attribute_loads, self.attribute_stores
        elif node.id[-1:] == MARK:
            name, loads, stores = written(node.id), self.attribute_loads, self.attribute_stores
        else:
            name, loads, stores = node.id, self.loads, self.stores
        context = type(node.ctx)
        if context is not ast.Store or type(self.parent[node]) is ast.AugAssign:
            loads[name].append(node)
        if context is not ast.Load:
            stores[name].append(node)

    def _note(self, node: Any) -> None:
        match node:
            case ast.Constant(str(text)):
                self.words.update(re.findall(r"\w+", text))
                if "{" in text:
                    self.by_string.update(re.findall(r"\.(\w+)", text))
            case ast.Call():
                self.calls.append(node)
                for each in self.names_given(node):
                    if isinstance(each, ast.Constant):
                        self.by_string.update(str(each.value).split("."))
                    elif not self.externals.is_engines(node):
                        self._hides_names = True
            case ast.Global(names) | ast.Nonlocal(names):
                self.shared.update(names)
            case ast.MatchClass():
                self.by_string.update(node.kwd_attrs)
            case _ if (field := binding_field(node)) and (name := getattr(node, field)):
                if name.endswith(MARK):
                    self.attribute_stores[written(name)].append(node)
                else:
                    self.stores[name].append(node)
        if isinstance(node, ast.ClassDef):
            self.classes[node.name] = node
            self._definitions.append(node)
            # A production may call a method on any object, so its `self` proves nothing.
            for method in node.body if self.externals.is_engines(node) else ():
                if isinstance(method, Function) and self.has_self(method):
                    self._selves[parameters(method.args)[0].arg] = node

    def names_given(self, call: ast.Call) -> list[ast.expr]:
        """The arguments that name an attribute, as the second of `getattr` does."""
        return call.args[BY_NAME.get(self.externals.outside_name(call.func), slice(0))]

    @staticmethod
    def has_self(function: Function) -> bool:
        is_static = "staticmethod" in map(last_word, function.decorator_list)
        is_method = function.name.endswith(MARK) and not is_static
        return is_method and bool(function.args.posonlyargs + function.args.args)

    def ancestors(self, node: ast.AST) -> Iterator[Any]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def statement_of(self, node: ast.AST) -> Any:
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def function_of(self, node: ast.AST) -> Any:
        return next((e for e in self.ancestors(node) if isinstance(e, Function | ast.Lambda)), None)

    def is_local(self, name: str) -> bool:
        """Whether a variable is one function's, and no other can set it."""
        stores = self.stores.get(name)
        return bool(stores and name not in self.shared and self.function_of(stores[0]))

    def stores_of(self, load: ast.Name | ast.Attribute) -> list[Any]:
        """All that binds a variable, or any attribute of that name."""
        if isinstance(load, ast.Name) and not load.id.endswith(MARK):
            return self.stores.get(load.id, [])
        return self.attribute_stores.get(last_word(load), [])

    def outside_word(self, node: ast.AST) -> str:
        """The last word of a base or a decorator, unless it is only spelled like a library's."""
        while isinstance(node, ast.Call | ast.Subscript):
            node = node.func if isinstance(node, ast.Call) else node.value
        is_own = isinstance(node, ast.Name) and any(
            not isinstance(each, ast.alias) for each in self.stores_of(node)
        )
        return last_word(node) + MARK * is_own

    def class_named(self, node: ast.AST) -> Owner:
        if isinstance(node, ast.Name) and len(self.stores.get(node.id, ())) == 1:
            return self.classes.get(node.id)
        return None

    def lineage(self, cls: ast.ClassDef) -> list[ast.ClassDef]:
        """The class and then its bundled ancestors, with a shared one after all of its heirs."""
        if cls not in self._lineages:
            bases = filter(None, map(self.class_named, cls.bases))
            line = [cls, *(each for base in bases for each in self.lineage(base))]
            self._lineages[cls] = list(dict.fromkeys(reversed(line)))[::-1]
        return self._lineages[cls]

    def influences(self, cls: ast.ClassDef) -> set[str]:
        """The outside bases, the decorators and the metaclasses of all the class's kin."""
        return {
            self.outside_word(each)
            for heir in self.heirs[cls]
            for kin in self.lineage(heir)
            for each in (*kin.bases, *kin.decorator_list, *kin.keywords)
            if not self.class_named(each)
        } - {"ABC", "SimpleNamespace", "object"}

    def is_opaque(self, cls: Owner) -> bool:
        """Whether code that we cannot see may use its members, as an Enum's or a Thread's does."""
        return bool(cls and self.influences(cls) - _HARMLESS)

    def has_fields(self, cls: Owner) -> bool:
        return bool(cls and self.influences(cls) & _WITH_FIELDS)

    def class_of(self, member: ast.AST) -> ast.ClassDef:
        """The class in whose body it stands."""
        return next(each for each in self.ancestors(member) if isinstance(each, ast.ClassDef))

    def owner(self, node: ast.AST) -> Owner:
        """Of an attribute, or of a name in a class's body."""
        cls = self._written_owner(node)
        # Such a class may have ancestors or heirs that the tree does not show.
        return None if cls and not self.externals.is_engines(cls) and self.is_opaque(cls) else cls

    def _written_owner(self, node: ast.AST) -> Owner:
        if not isinstance(node, ast.Attribute):
            return self.class_of(node)
        match node.value:
            case ast.Name(name) if name in self._selves and len(self.stores[name]) == 1:
                return self._selves[name]
            case ast.Call(ast.Name("super"), []):
                return self.class_of(node.value)
        return self.class_named(node.value)

    def may_meet(self, one: Owner, other: Owner) -> bool:
        return not one or not other or not self.heirs[one].isdisjoint(self.heirs[other])

    def sources(self, load: ast.AST) -> list[Any] | None:
        """All that may have given an attribute its value. None if that is not only our code."""
        name, owner = last_word(load), self.owner(load)
        stores = [
            each
            for each in self.attribute_stores.get(name, ())
            if self.may_meet(owner, self.owner(each))
        ]
        is_ours = (owner and not self.influences(owner)) or not self.externals.may_have(name)
        return stores if is_ours and stores and not self.is_pinned(name) else None

    def is_pinned(self, name: str) -> bool:
        """Whether an attribute is used in ways that the tree does not show."""
        if name not in self._pinned:
            is_hidden = self.externals.may_inspect or self._hides_names
            is_named = name.startswith("__") or name in self.by_string
            stores = self.attribute_stores.get(name, ())
            self._pinned[name] = is_hidden or is_named or any(map(self._pins, stores))
        return self._pinned[name]

    def _pins(self, store: Any) -> bool:
        if self.is_opaque(self._written_owner(store)):
            return True
        if self.externals.is_engines(store):
            return False
        is_decorated = isinstance(store, Function) and not self.is_plain(store)
        return is_decorated or isinstance(self.parent[store], ast.AnnAssign)  # a field has a repr

    def is_plain(self, function: Function) -> bool:
        return set(map(self.outside_word, function.decorator_list)) <= _PLAIN_DECORATORS

    def value_of(self, store: ast.AST) -> ast.expr | None:
        """What a target is set to, if that is plain."""
        statement = self.parent[store]
        return statement.value if isinstance(statement, ast.Assign) else None

    def constructor(self, classes: list[ast.ClassDef]) -> Function | None:
        for cls in classes:
            for each in cls.body:
                if isinstance(each, Function) and written(each.name) == "__init__":
                    return each
        return None

    def callees(self, call: ast.Call) -> list[Any] | None:
        """The functions that a call may reach, or a class that has no `__init__` of its own."""
        found: list[Any] | None = None
        match call.func:
            case ast.Attribute(ast.Call(ast.Name("super"), []), "__init__"):
                cls: Any = self.class_of(call)
                if not self._is_made_plainly(cls):
                    return None
                lines = (self.lineage(heir) for heir in self.heirs[cls])
                found = list({self.constructor(line[line.index(cls) + 1 :]) for line in lines})
            case ast.Name(name) if cls := self.class_named(call.func):
                is_plain = self._is_made_plainly(cls)
                return [self.constructor(self.lineage(cls)) or cls] if is_plain else None
            case ast.Name(name) if not name.endswith(MARK):
                found = self.stores.get(name)
            case ast.Attribute():
                found = self.sources(call.func)
        return found if found and all(map(self._is_called_as_written, found)) else None

    def _is_made_plainly(self, cls: ast.ClassDef) -> bool:
        """Whether a call's arguments go to an `__init__` that can be seen, and nowhere else."""
        if self.externals.is_engines(cls):
            return True
        return not self.influences(cls) and not any(
            self.may_meet(cls, self.owner(each))
            for each in self.attribute_stores.get("__new__", ())
        )

    def _is_called_as_written(self, node: object) -> bool:
        if not isinstance(node, Function):
            return False
        return set(map(self.outside_word, node.decorator_list)) <= _CALLED_AS_WRITTEN
