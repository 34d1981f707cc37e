"""Joins modules into one, in the order in which they run, with each variable named apart."""

import ast
from collections.abc import Mapping, Sequence
from typing import Any

from microcosm64.compilers.python.modules import SUPPORT, Module
from microcosm64.compilers.python.nodes import (
    LINES_IN_A_MODULE,
    at,
    module_number,
    parsed,
    statement_of,
)
from microcosm64.compilers.python.resolve import Resolver
from microcosm64.compilers.python.scopes import Import, Scope
from microcosm64.compilers.python.symbols import External, SymbolTable
from microcosm64.errors import PackError


class Bundle(SymbolTable):
    """The modules `first` come first. `stand_ins` maps a `module.name` to its replacement."""

    def __init__(self, entry: Module, first: Sequence[str], stand_ins: Mapping[str, str]) -> None:
        super().__init__(entry, stand_ins, lambda module: self._run(module, is_sure=True))
        self.imported_at: dict[str, ast.AST] = {}
        self._begun: set[Module] = set()
        self._finished: set[Module] = set()
        self._loaders: dict[Module, str] = {}
        self._engine: list[ast.stmt] = []
        self._late: list[Module] = []
        for name in SUPPORT, *first:
            self._run(self.module(name), is_sure=True)
        self.look_ahead(entry, set())
        self._own = self._statements(entry)

    def tree(self, last: str = "") -> ast.Module:
        """The engine, the production, and then any module `last`."""
        ending = self._statements(self.module(last)) if last else []
        while self._late:
            self._run(self._late.pop(), is_sure=True)
        return ast.Module([*self._engine, *self._own, *ending], [])

    def include(self, name: str) -> None:
        """Bundle one of the engine's modules, though nothing may import it."""
        self._run(self.module(name), is_sure=True)

    def module_of(self, node: ast.AST) -> Module:
        return self.modules[module_number(node)]

    def fault(self, node: ast.AST, problem: str) -> PackError:
        return self.module_of(node).fault(node, problem)

    def _run(self, module: Module | External, is_sure: bool) -> list[ast.stmt]:
        """What an import of the module does here. The engine does no work at import."""
        if isinstance(module, External):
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
        top = self.top(module)
        name = self._loaders[module] = self.fresh(module, "load")
        own = [self.fresh((top, each), each) for each in top.bindings]
        loader: Any = ast.parse(f"def {name}():\n global {','.join([name, *own])}\n {name}=int")
        ast.increment_lineno(loader, module.number * LINES_IN_A_MODULE)
        statements = self._statements(module)
        loader.body[0].body += statements
        self._engine += loader.body

    def _statements(self, module: Module) -> list[ast.stmt]:
        self._begun.add(module)
        scopes = self.scopes(module)
        statements = [node for node in scopes if isinstance(node, Import)]
        imports = {node: self._import(module, scopes[node], node) for node in statements}
        resolver = Resolver(self, module, imports, self._guarded)
        body = resolver.statements()
        if module in self._loaders and module.tree in resolver.assigned:
            body.insert(0, at(body[0], ast.Global(resolver.assigned[module.tree])))
        self._finished.add(module)
        return body

    def _is_there(self, module: Module, name: str) -> bool:
        """Whether a module is sure to have that global, from here on."""
        is_made = module in self._finished and (module, name) not in self.assigned
        return module.is_engine or (is_made and self.top(module).sets(name))

    def _guarded(self, module: Module, name: str, error: str, place: ast.AST) -> ast.expr | None:
        """A missing global gives a NameError. That matters only if errors may be caught."""
        if not self.catches or self._is_there(module, name):
            return None
        looked_up = self.variable(f"{SUPPORT}.looked_up")
        return parsed(f"{looked_up}(lambda:{self.member(module, name)},{error})", place)

    def _import(self, module: Module, scope: Scope, statement: Import) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        is_sure = statement in self.top(module).statements and module not in self._loaders
        for alias in statement.names:
            name = alias.asname or alias.name.partition(".")[0]
            path = getattr(statement, "module", alias.name).split(".")
            if path[0] == "microcosm64" and not module.is_engine:
                self._run(self.module(path[0]), is_sure=True)
            for length in range(1 + (path[0] == "microcosm64"), len(path) + 1):
                result += self._run(self.module(".".join(path[:length])), is_sure)
            target = self.imported(statement, alias)
            if isinstance(target, Module) and isinstance(statement, ast.ImportFrom):
                result += self._run(target, is_sure)
            elif isinstance(target, External):
                self.imported_at.setdefault(target.module, statement)
            own = self.of(module, scope.owner(name) or scope, name)
            if own == target:
                continue
            if isinstance(target, Module):
                problem = f"{name} names a module and something else: rename one"
                raise module.fault(statement, problem)
            if isinstance(target, External) and target.is_standard:
                result.append(at(statement, self._standard_import(target, alias, str(own))))
                continue
            source = self.variable_of(target) if isinstance(target, External) else target
            result.append(at(statement, self._copy(statement, alias, source, str(own))))
        return result

    def _copy(self, statement: Import, alias: ast.alias, source: str, own: str) -> ast.stmt:
        """An import of a variable that may change, or may not be there."""
        home = self.module(getattr(statement, "module", alias.name))
        copy = ast.Assign([ast.Name(own, ast.Store())], parsed(source, statement))
        if isinstance(home, External):
            return copy
        if alias in self.starred and not self._is_there(home, alias.name):
            passing = ast.ExceptHandler(parsed("NameError", statement), None, [])
            return ast.Try([copy], [passing], [], [])
        copy.value = self._guarded(home, alias.name, "ImportError", statement) or copy.value
        return copy

    def _standard_import(self, target: External, alias: ast.alias, variable: str) -> Import:
        aliases = [ast.alias(target.name or target.module, variable)]
        if not alias.asname:  # import os.path
            aliases.insert(0, ast.alias(alias.name, self.fresh(alias, "part")))
        return ast.ImportFrom(target.module, aliases, 0) if target.name else ast.Import(aliases)
