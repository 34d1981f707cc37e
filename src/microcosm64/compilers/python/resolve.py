"""Rewrites one module so that each name is the variable that it stands for."""

import ast
import builtins
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from types import ModuleType
from typing import Any

from microcosm64.compilers.python.modules import Module
from microcosm64.compilers.python.nodes import (
    MARK,
    Comprehension,
    at,
    binding_field,
    parsed,
    rewritten,
    statement_of,
    words_of,
)
from microcosm64.compilers.python.symbols import External, Meaning, SymbolTable

_ASKING_FOR_VERSIONS = {"version_info", "hasattr", "AttributeError"}
"""A module with one of these may name a function that only some Pythons have."""
_OF_EVERY_MODULE = {*vars(ModuleType("")), "__file__", "__path__", "__dict__"}
A_MODULE = f"module{MARK}value"

Guard = Callable[[Module, str, str, ast.AST], ast.expr | None]
"""Reads a module's global that may be missing, and raises the error named. None if it is there."""


class Resolver:
    """`imports` gives what takes the place of each import."""

    def __init__(
        self,
        symbols: SymbolTable,
        module: Module,
        imports: Mapping[Any, list[ast.stmt]],
        guard: Guard,
    ) -> None:
        self._symbols, self._module, self._imports, self._guard = symbols, module, imports, guard
        self._scopes, self._top = symbols.scopes(module), symbols.top(module)
        self.modules_named: dict[ast.AST, Module | External] = {}
        self.assigned: dict[ast.AST, list[str]] = defaultdict(list)
        """By the node of a scope: the other modules' globals that it sets."""
        self._first: dict[ast.AST, ast.stmt] = {}
        """By the target of a `+=` or a `del`: what must be done before that."""
        nodes = self._scopes.keys()
        self._in_patterns = {n for p in nodes if isinstance(p, ast.pattern) for n in ast.walk(p)}
        self._updated = {each.target for each in nodes if isinstance(each, ast.AugAssign)}
        self._minds_versions = not module.is_engine and not _ASKING_FOR_VERSIONS.isdisjoint(
            words_of(module.tree)
        )

    def statements(self) -> list[ast.stmt]:
        first = [*self._built_ins_hidden_late()]
        if "__getattr__" in self._top.bindings and not self._module.is_engine:
            binding = self._top.bindings["__getattr__"][0]
            problem = "a module's __getattr__ cannot be packed, since modules are joined into one"
            raise self._module.fault(binding[0] if type(binding) is tuple else binding, problem)
        return [*first, *rewritten(ast.Module(self._top.statements[:], []), self._rewrite).body]

    def _built_ins_hidden_late(self) -> Iterator[ast.stmt]:
        for name, node in self._symbols.hidden_late.get(self._module, {}).items():
            target = ast.Name(str(self._global(name)), ast.Store())
            yield at(node, ast.Assign([target], parsed(name, node)))

    def _rewrite(self, node: Any) -> Any:
        match node:
            case ast.Name():
                return self._variable(node)
            case ast.Attribute(value, name) if owner := self.modules_named.get(value):
                if isinstance(owner, Module):
                    return self._member(node, owner)
                if self._is_fixed(owner, name):
                    return self._standing_for(External(owner.module, name), node)
            case ast.AugAssign(target) if target in self._first:
                return [self._first[target], node]
            case ast.Delete(targets) if self._first.keys() & targets:
                steps = ((self._first.get(e), at(node, ast.Delete([e]))) for e in targets)
                return [each for step in steps for each in step if each]
            case ast.Global() if self._scopes[node] is self._top:
                return []
            case ast.Global(names) | ast.Nonlocal(names):
                symbols = (self._meaning(node, name) for name in names)
                node.names = [each for each in symbols if isinstance(each, str)]
                return [node] * bool(node.names)
            case ast.Import() | ast.ImportFrom():
                return self._imports[node]
            case _ if (field := binding_field(node)) and not isinstance(node, ast.alias):
                setattr(node, field, self._meaning(node, getattr(node, field)))
        if node in self.assigned:
            node.body.insert(0, at(node, ast.Global(self.assigned[node])))
        return node

    def _meaning(self, node: ast.AST, name: str) -> Meaning | None:
        scope = self._scopes[node].owner(name)
        if not scope or scope is self._top:
            return self._global(name, isinstance(getattr(node, "ctx", None), ast.Load))
        return self._symbols.of(self._module, scope, name)

    def _global(self, name: str, is_read: bool = True) -> Meaning | None:
        symbols, module = self._symbols, self._module
        if is_read and f"{module.name}.{name}" in symbols.stand_ins:
            return symbols.member(module, name)
        is_bound = name in self._top.bindings or (module, name) in symbols.assigned
        return symbols.of(module, self._top, name) if is_bound else None

    def _standing_for(self, meaning: Meaning, node: Any, context: Any = None) -> ast.expr:
        name = self._symbols.variable_of(meaning) if isinstance(meaning, External) else meaning
        new = at(node, ast.Name(name if isinstance(name, str) else A_MODULE, context or node.ctx))
        if not isinstance(meaning, str):
            self.modules_named[new] = meaning
        return new

    def _variable(self, node: ast.Name) -> ast.expr:
        meaning = self._meaning(node, node.id)
        if node.id == "__name__" and not meaning:
            return at(node, ast.Constant(self._module.name))
        new = self._standing_for(meaning or node.id, node)
        is_read = isinstance(node.ctx, ast.Load)
        is_member = meaning == node.id + MARK and (is_read or node in self._updated)
        if is_member and (value := self._in_class(node)):
            if is_read:
                return value
            self._first[new] = at(
                node, ast.Assign([self._standing_for(meaning or "", node)], value)
            )
        return new

    def _in_class(self, node: ast.Name) -> ast.expr | None:
        """Until a class has a name of its own, it sees the global, as in `SIZE = SIZE`."""
        is_set = self._scopes[node].has_set(node.id, node)
        outer = self._global(node.id) or (hasattr(builtins, node.id) and node.id)
        if is_set or not outer:
            return None
        value = self._standing_for(outer, node, ast.Load())
        if is_set is False:
            return value
        either: Any = parsed(f"{node.id}{MARK} if {node.id!r} in locals() else 0", node)
        either.test.comparators[0].func.lineno = 0  # it is the packer's own, and so no fault
        either.orelse = value
        return either  # type: ignore[no-any-return]

    def _member(self, node: ast.Attribute, owner: Module) -> ast.expr:
        if node.attr in _OF_EVERY_MODULE:
            return node  # which uses the module as a value
        meaning = self._symbols.member(owner, node.attr)
        new = self._standing_for(meaning, node)
        if not isinstance(meaning, str):
            return new
        if not isinstance(node.ctx, ast.Load):
            if isinstance(scope := self._scopes[node].node, Comprehension):
                problem = "a comprehension that counts in a module's global cannot be packed"
                raise self._module.fault(node, f"{problem}: use a loop")
            self.assigned[scope].append(meaning)
        is_read = node in self._updated or not isinstance(node.ctx, ast.Store)
        if is_read and node not in self._in_patterns:
            guarded = self._guard(owner, node.attr, "AttributeError", node)
            if guarded and isinstance(node.ctx, ast.Load):
                return guarded
            if guarded:
                self._first[new] = statement_of(guarded)
        return new

    def _is_fixed(self, owner: External, name: str) -> bool:
        """Whether an attribute can be imported once and for all, as `sys.stdout` cannot."""
        if owner.name or not owner.is_standard or self._minds_versions:
            return False
        value = getattr(sys.modules.get(owner.module), name, None)
        is_assigned = (owner, name) in self._symbols.assigned
        return (callable(value) or isinstance(value, int | float)) and not is_assigned
