"""Joins modules into one, in the order in which they run, with each variable named apart."""

import ast
import importlib
import importlib.util
import sys
from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from microcosm64.errors import PackError
from microcosm64.tools.packer.python import modules
from microcosm64.tools.packer.python.modules import Module
from microcosm64.tools.packer.python.nodes import (
    LINES_IN_A_MODULE,
    MARK,
    at,
    binding_field,
    module_number,
    rewritten,
    statement_of,
)
from microcosm64.tools.packer.python.scopes import Import, Scope, scopes_of


class Outside(NamedTuple):
    """Something from a module that is not bundled, or that module itself if `name` is empty."""

    module: str
    name: str = ""


Meaning = str | Module | Outside
"""A variable's name, or what an import stands for."""


class Bundle:
    """The module `helpers` comes first. `stand_ins` maps a `module.name` to its replacement."""

    def __init__(self, entry: Module, helpers: str, stand_ins: Mapping[str, str]) -> None:
        self.modules: list[Module] = []
        self.outside: dict[str, Outside] = {}
        """By the variable that holds it. The imports are written once it is known which stay."""
        self.imported_at: dict[str, ast.AST] = {}
        self.module_values: list[ast.AST] = []
        """Where a module is used as a value. They are faults, unless they are shaken out."""
        self._stand_ins = stand_ins
        self._found: dict[str, Module | None] = {entry.name: entry}
        self._scopes: dict[Module, dict[ast.AST, Scope]] = {}
        self._variables: dict[object, str] = {}
        self._numbers = count()
        self._begun: set[Module] = set()
        self._loaders: dict[Module, str] = {}
        self._engine: list[ast.stmt] = []
        self._late: list[Module] = []
        self._run(self._module(helpers), is_sure=True)
        self._own = self._statements(entry)

    def tree(self, last: str) -> ast.Module:
        """The engine, the production, and then the module `last`."""
        ending = self._statements(self._module(last))
        while self._late:
            self._run(self._late.pop(), is_sure=True)
        return ast.Module([*self._engine, *self._own, *ending], [])

    def variable(self, path: str) -> str:
        """The variable of a global, given as `module.name`."""
        module, _, name = path.rpartition(".")
        meaning = self._member(self._module(module), name)
        return self.variable_of(meaning) if isinstance(meaning, Outside) else str(meaning)

    def module_of(self, node: ast.AST) -> Module:
        return self.modules[module_number(node)]

    def fault(self, node: ast.AST, problem: str) -> PackError:
        return self.module_of(node).fault(node, problem)

    def _module(self, name: str) -> Any:
        if name not in self._found:
            self._found[name] = modules.find(name)
        return self._found[name] or Outside(name)

    def _scopes_of(self, module: Module) -> dict[ast.AST, Scope]:
        if module not in self._scopes:
            module.read(len(self.modules))
            self.modules.append(module)
            for node in ast.walk(module.tree):
                if isinstance(node, ast.ImportFrom):
                    node.module = "." * node.level + (node.module or "")
                    node.module = importlib.util.resolve_name(node.module, module.package)
                    node.level = 0
                    if node.names[0].name == "*":
                        node.names = [at(node, ast.alias(n, n)) for n in _public(node.module)]
            self._scopes[module] = scopes_of(module.tree)
        return self._scopes[module]

    def fresh(self, key: object, name: str) -> str:
        if key not in self._variables:
            self._variables[key] = f"{name}{MARK}{next(self._numbers)}"
        return self._variables[key]

    def variable_of(self, outside: Outside) -> str:
        variable = self.fresh(outside, outside.name or outside.module.rpartition(".")[2])
        self.outside[variable] = outside
        return variable

    def _member(self, module: Module | Outside, name: str) -> Meaning:
        if isinstance(module, Outside):
            return Outside(module.module, name)
        if stand_in := self._stand_ins.get(f"{module.name}.{name}"):
            other, _, name = stand_in.rpartition(".")
            self._run(self._module(other), is_sure=True)
            return self._member(self._module(other), name)
        top = self._scopes_of(module)[module.tree]
        # A package's `from . import part` means the part, and not itself.
        first = top.bindings.get(name, [None])[0]
        if not first or (
            isinstance(first, tuple) and getattr(first[0], "module", "") == module.name
        ):
            part: Meaning = self._module(f"{module.name}.{name}")
            return part
        return self._meaning(module, top, name)

    def _imported(self, statement: Import, alias: ast.alias) -> Meaning:
        if isinstance(statement, ast.ImportFrom):
            return self._member(self._module(statement.module or ""), alias.name)
        meaning: Meaning = self._module(alias.name if alias.asname else alias.name.split(".")[0])
        return meaning

    def _meaning(self, module: Module, scope: Scope, name: str) -> Meaning:
        """An import is only another name for its target, unless either is bound again."""
        bindings = scope.bindings[name]
        if all(isinstance(each, tuple) for each in bindings) and not scope.is_class:
            meanings = {self._imported(*each) for each in bindings}
            if len(meanings) == 1 and not self._must_run(module, *bindings[0]):
                return meanings.pop()
        if scope.is_class:
            return name + MARK
        return self.fresh((scope, name), name)

    def _must_run(self, module: Module, statement: Import, alias: ast.alias) -> bool:
        source = self._module(getattr(statement, "module", alias.name))
        if isinstance(source, Outside):
            is_plain = statement in module.tree.body and (alias.asname or "." not in alias.name)
            return _is_standard(source.module) and not is_plain
        bindings = self._scopes_of(source)[source.tree].bindings.get(alias.name, ())
        is_variable = sum(not isinstance(each, tuple) for each in bindings) > 1
        return isinstance(statement, ast.ImportFrom) and is_variable and not source.is_engine

    def _run(self, module: Module | Outside, is_sure: bool) -> list[ast.stmt]:
        """What an import of the module does here. The engine does no work at import."""
        if isinstance(module, Outside):
            return []
        if module not in self._begun:
            if module.is_engine and not is_sure:
                self._late.append(module)
            elif module.is_engine:
                statements = self._statements(module)
                self._engine += statements
            elif is_sure:
                return self._statements(module)
            else:
                self._make_loader(module)
        if module in self._loaders:
            call = ast.Call(ast.Name(self._loaders[module], ast.Load()), [], [])
            call.lineno = module.number * LINES_IN_A_MODULE
            return [statement_of(ast.fix_missing_locations(call))]
        return []

    def _make_loader(self, module: Module) -> None:
        """A module that may never be imported is a function, which does nothing the second time."""
        top = self._scopes_of(module)[module.tree]
        name = self._loaders[module] = self.fresh(module, "load")
        own = [self.fresh((top, each), each) for each in top.bindings]
        loader: Any = ast.parse(f"def {name}():\n global {','.join([name, *own])}\n {name}=int")
        ast.increment_lineno(loader, module.number * LINES_IN_A_MODULE)
        loader.body[0].body += self._statements(module)
        self._engine += loader.body

    def _statements(self, module: Module) -> list[ast.stmt]:
        self._begun.add(module)
        scopes = self._scopes_of(module)
        meanings: dict[ast.AST, Module | Outside] = {}

        def meaning_of(node: ast.AST, name: str) -> Meaning | None:
            scope = scopes[node].owner(name)
            if scope and scope.is_class and isinstance(getattr(node, "ctx", 0), ast.Load):
                bound_at = min(getattr(each, "lineno", 0) for each in scope.bindings[name])
                if bound_at >= node.lineno and scope.parent:  # type: ignore[attr-defined]
                    scope = scopes[module.tree].owner(name)  # as in `SIZE = SIZE`
            if scope and not scope.parent and isinstance(getattr(node, "ctx", 0), ast.Load):
                return (
                    self._member(module, name)
                    if f"{module.name}.{name}" in self._stand_ins
                    else self._meaning(module, scope, name)
                )
            return self._meaning(module, scope, name) if scope else None

        def standing_for(meaning: Meaning, node: Any) -> ast.expr:
            name = self.variable_of(meaning) if isinstance(meaning, Outside) else meaning
            new = at(node, ast.Name(name if isinstance(name, str) else MARK, node.ctx))
            if not isinstance(meaning, str):
                meanings[new] = meaning
            return new

        def rewrite(node: Any) -> Any:
            match node:
                case ast.Name(name):
                    meaning = meaning_of(node, name)
                    if name == "__name__" and not meaning:
                        return at(node, ast.Constant(module.name))
                    return standing_for(meaning or name, node)
                case ast.Attribute(owner, name) if isinstance(meanings.get(owner), Module):
                    return standing_for(self._member(meanings[owner], name), node)
                case ast.Attribute(owner, name, ast.Load()) if _is_fixed(meanings.get(owner), name):
                    return standing_for(self._member(meanings[owner], name), node)
                case ast.Global(names) | ast.Nonlocal(names):
                    node.names = [str(meaning_of(node, name) or name) for name in names]
                case ast.Import() | ast.ImportFrom():
                    return imports.pop(node)
                case _ if (field := binding_field(node)) and not isinstance(node, ast.alias):
                    setattr(node, field, meaning_of(node, getattr(node, field)))
            return node

        statements = [node for node in scopes if isinstance(node, Import)]
        imports = {node: self._import(module, scopes[node], node) for node in statements}
        body = rewritten(ast.Module(list(module.tree.body), []), rewrite).body
        self.module_values += (n for n, meaning in meanings.items() if isinstance(meaning, Module))
        return list(body)

    def _import(self, module: Module, scope: Scope, statement: Import) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        is_sure = statement in module.tree.body and module not in self._loaders
        for alias in statement.names:
            name = alias.asname or alias.name.partition(".")[0]
            path = getattr(statement, "module", alias.name).split(".")
            if path[0] == "microcosm64" and not module.is_engine:
                self._run(self._module(path[0]), is_sure=True)
            for length in range(1 + (path[0] == "microcosm64" and len(path) > 1), len(path) + 1):
                result += self._run(self._module(".".join(path[:length])), is_sure)
            target = self._imported(statement, alias)
            if isinstance(target, Module):
                result += self._run(target, is_sure)
            elif isinstance(target, Outside):
                self.imported_at.setdefault(target.module, statement)
            own = self._meaning(module, scope.owner(name) or scope, name)
            if own == target:
                continue
            if isinstance(target, Outside) and _is_standard(target.module):
                aliases = [ast.alias(target.name or target.module, str(own))]
                if not alias.asname:  # import os.path
                    aliases.insert(0, ast.alias(alias.name, self.fresh(alias, "part")))
                kept = (
                    ast.ImportFrom(target.module, aliases, 0)
                    if target.name
                    else ast.Import(aliases)
                )
                result.append(at(statement, kept))
            elif isinstance(target, Module):
                raise module.fault(
                    statement, f"{name} names a module and something else: rename one"
                )
            else:
                source = self.variable_of(target) if isinstance(target, Outside) else target
                copy = ast.Assign([ast.Name(str(own), ast.Store())], ast.Name(source, ast.Load()))
                result.append(at(statement, copy))
        return result


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def _is_fixed(owner: object, name: str) -> bool:
    """Whether a module's attribute can be imported once and for all, as `sys.stdout` cannot."""
    if not isinstance(owner, Outside) or owner.name or not _is_standard(owner.module):
        return False
    value = getattr(sys.modules.get(owner.module), name, None)
    return callable(value) or isinstance(value, int | float)


def _public(name: str) -> list[str]:
    module = importlib.import_module(name)
    return list(getattr(module, "__all__", [each for each in vars(module) if each[0] != "_"]))
