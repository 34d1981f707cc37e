"""Which variable or module each name stands for, across all the modules of a program."""

import ast
import builtins
import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate, count, takewhile
from typing import Any, NamedTuple

from microcosm64.compilers.python import modules
from microcosm64.compilers.python.modules import Module
from microcosm64.compilers.python.nodes import MARK, at, bound_by, walk
from microcosm64.compilers.python.scopes import Import, Scope, scopes_of


class External(NamedTuple):
    """Something from a module that is not bundled, or that module itself if `name` is empty."""

    module: str
    name: str = ""

    @property
    def is_standard(self) -> bool:
        return self.module.partition(".")[0] in sys.stdlib_module_names


Meaning = str | Module | External
"""A variable's name, or what an import stands for."""


class SymbolTable:
    """`stand_ins` maps a `module.name` to its replacement, whose module is given to `need`."""

    def __init__(
        self, entry: Module, stand_ins: Mapping[str, str], need: Callable[[Module], object]
    ) -> None:
        self.modules: list[Module] = []
        self.outside: dict[str, External] = {}
        """By the variable that holds it. The imports are written once it is known which stay."""
        self.assigned: set[tuple[Module | External, str]] = set()
        """The globals that are set or deleted as attributes, as in `state.level = 1`."""
        self.hidden_late: dict[Module, dict[str, ast.AST]] = {}
        """The built-ins that each module may read before it hides them, and where."""
        self.starred: set[ast.alias] = set()
        """What `import *` stands for: all that the module had by the end of the rehearsal."""
        self.imported_into: dict[str, External] = {}
        """The variables that only an import sets, where that import must run in its place."""
        self.catches = False
        """Whether the production may catch an exception."""
        self.stand_ins, self._need = stand_ins, need
        self._found: dict[str, Module | None] = {entry.name: entry}
        self._scopes: dict[Module, dict[ast.AST, Scope]] = {}
        self._variables: dict[object, str] = {}
        self._numbers = count()

    def module(self, name: str) -> Any:
        if name not in self._found:
            # To look inside a module that is no package would run it.
            parent = self._found.get(name.rpartition(".")[0])
            is_possible = not parent or parent.package == parent.name
            self._found[name] = modules.find(name) if is_possible else None
        return self._found[name] or External(name)

    def scopes(self, module: Module) -> dict[ast.AST, Scope]:
        if module not in self._scopes:
            module.read(len(self.modules))
            self.modules.append(module)
            for node in walk(module.tree):
                if isinstance(node, ast.ImportFrom):
                    node.module = "." * node.level + (node.module or "")
                    node.module = importlib.util.resolve_name(node.module, module.package)
                    node.level = 0
                    if node.names[0].name == "*":
                        node.names = [at(node, ast.alias(n, n)) for n in _public(node.module)]
                        self.starred.update(node.names)
            self._scopes[module] = scopes_of(module.tree)
        return self._scopes[module]

    def top(self, module: Module) -> Scope:
        return self.scopes(module)[module.tree]

    def look_ahead(self, module: Module, seen: set[Module]) -> None:
        """Note what any of the production's modules does that bears on the others."""
        if module.is_engine or module in seen:
            return
        seen.add(module)
        scopes = self.scopes(module)
        self.hidden_late[module] = dict(self._built_ins_read_early(module))

        def module_meant(node: ast.expr) -> Module | External | None:
            meaning = None
            if isinstance(node, ast.Name) and (scope := scopes[node].owner(node.id)):
                meaning = self.of(module, scope, node.id)
            elif isinstance(node, ast.Attribute) and (owner := module_meant(node.value)):
                meaning = self.member(owner, node.attr) if isinstance(owner, Module) else None
            return None if isinstance(meaning, str) else meaning

        for node in scopes:
            match node:
                case ast.Import(_) | ast.ImportFrom(_):
                    for alias in node.names:
                        path = f"{getattr(node, 'module', '')}.{alias.name}".strip(".")
                        parts = map(self.module, accumulate(path.split("."), "{}.{}".format))
                        for part in takewhile(lambda each: isinstance(each, Module), parts):
                            self.look_ahead(part, seen)
                case ast.Attribute(value, name, ast.Store() | ast.Del()):
                    if owner := module_meant(value):
                        self.assigned.add((owner, name))
                case ast.Try() | ast.With() | ast.AsyncWith():
                    self.catches = True

    def _built_ins_read_early(self, module: Module) -> Iterator[tuple[str, ast.AST]]:
        """Until a module has a global, it sees the built-in: as in `print = loud(print)`."""
        scopes, top = self.scopes(module), self.top(module)
        updated = {each.target for each in scopes if isinstance(each, ast.AugAssign)}
        for node, scope in scopes.items():
            name = node.id if isinstance(node, ast.Name) else bound_by(node) or ""
            if name not in top.bindings or not hasattr(builtins, name) or name[0] == "_":
                continue
            is_global = scope.owner(name) is top
            if is_global and isinstance(getattr(node, "ctx", node), ast.Del | ast.ExceptHandler):
                problem = f"to delete the global {name}, which hides a built-in, cannot be packed"
                raise module.fault(node, f"{problem}: rename it")
            is_read = (is_global or scope.is_class) and (not bound_by(node) or node in updated)
            if is_read and not top.has_set(name, node):
                yield name, node

    def fresh(self, key: object, name: str) -> str:
        if key not in self._variables:
            self._variables[key] = f"{name}{MARK}{next(self._numbers)}"
        return self._variables[key]

    def variable(self, path: str) -> str:
        """The variable of a global, given as `module.name`."""
        module, _, name = path.rpartition(".")
        meaning = self.member(self.module(module), name)
        return self.variable_of(meaning) if isinstance(meaning, External) else str(meaning)

    def variable_of(self, outside: External) -> str:
        variable = self.fresh(outside, outside.name or outside.module.rpartition(".")[2])
        self.outside[variable] = outside
        return variable

    def member(self, module: Module | External, name: str) -> Meaning:
        path = module.module if isinstance(module, External) else module.name
        if stand_in := self.stand_ins.get(f"{path}.{name}"):
            other, _, name = stand_in.rpartition(".")
            self._need(self.module(other))
            return self.member(self.module(other), name)
        if isinstance(module, External):
            return External(path, name)
        top = self.top(module)
        # A package's `from . import part` means the part, and not itself.
        first = top.bindings.get(name, [None])[0]
        if not first or (
            isinstance(first, tuple) and getattr(first[0], "module", "") == module.name
        ):
            part: Meaning = self.module(f"{module.name}.{name}")
            is_own = (module, name) in self.assigned or not module.is_engine
            return self.fresh((top, name), name) if is_own and isinstance(part, External) else part
        return self.of(module, top, name)

    def imported(self, statement: Import, alias: ast.alias) -> Meaning:
        if isinstance(statement, ast.ImportFrom):
            return self.member(self.module(statement.module or ""), alias.name)
        meaning: Meaning = self.module(alias.name if alias.asname else alias.name.split(".")[0])
        return meaning

    def of(self, module: Module, scope: Scope, name: str) -> Meaning:
        """An import is only another name for its target, unless either is bound again."""
        if scope.is_class:
            return name + MARK
        bindings = scope.bindings.get(name, [None])
        is_assigned = (module, name) in self.assigned or name in self.hidden_late.get(module, ())
        if all(isinstance(each, tuple) for each in bindings) and (scope.parent or not is_assigned):
            first, *others = {self.imported(*each) for each in bindings}
            if not others and not any(self._must_run(scope, *each) for each in bindings):
                return first
            if not others and isinstance(first, External):
                self.imported_into[self.fresh((scope, name), name)] = first
        return self.fresh((scope, name), name)

    def _must_run(self, scope: Scope, statement: Import, alias: ast.alias) -> bool:
        """Whether it matters when the import happens, or whether it does."""
        source = self.module(getattr(statement, "module", alias.name))
        is_sure = statement in scope.statements
        if isinstance(statement, ast.ImportFrom) and (source, alias.name) in self.assigned:
            return True
        if isinstance(source, External):
            is_plain = is_sure and not scope.parent and (alias.asname or "." not in alias.name)
            return source.is_standard and not is_plain
        if source.is_engine or not isinstance(self.imported(statement, alias), str):
            return False
        top = self.top(source)
        return not (is_sure and top.sets(alias.name) and len(top.bindings[alias.name]) == 1)


def _public(name: str) -> list[str]:
    module = importlib.import_module(name)
    return list(getattr(module, "__all__", [each for each in vars(module) if each[0] != "_"]))
