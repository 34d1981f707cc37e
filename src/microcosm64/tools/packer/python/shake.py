"""The tree shaker. It marks what runs, and then what that uses, and sweeps the rest away."""

import ast
from collections import defaultdict
from typing import Any

from microcosm64.tools.packer.python.nodes import (
    MARK,
    Function,
    at,
    children,
    rewritten,
    statement_of,
    written,
)
from microcosm64.tools.packer.python.purity import Purity
from microcosm64.tools.packer.python.survey import Owner, Survey, last_word

_ONLY_FOR_PEOPLE = {"__str__", "__repr__", "__slots__", "__all__"}
_FOR_A_SIGN = {
    ast.With: ("__enter__", "__exit__"),
    ast.MatMult: ("__matmul__",),
}
"""Special methods of the engine's that are needed only if the program has that syntax."""


class Shaker:
    """A binding waits until its name is used. Only then does what it holds count as running."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._is_pure = survey, Purity(survey)
        self._users: dict[str, set[Owner]] = defaultdict(set)
        """By a variable's name, or an attribute's with a MARK."""
        self._waiting: dict[str, list[tuple[Owner, ast.AST]]] = defaultdict(list)
        self._live: set[ast.AST] = set()
        self._queue: list[ast.AST] = []

    def shake(self) -> None:
        self._queue += self._survey.tree.body
        while self._queue:
            self._visit(self._queue.pop())
        rewritten(self._survey.tree, self._swept)

    def _key(self, node: Any) -> str:
        if isinstance(node, ast.Attribute):
            return node.attr + MARK
        return node.id if isinstance(node, ast.Name) else str(node.name)

    def _use(self, key: str, owner: Owner = None) -> None:
        if owner not in self._users[key]:
            self._users[key].add(owner)
            for theirs, binding in self._waiting[key]:
                if self._survey.may_meet(owner, theirs):
                    self._wake(binding)

    def _wake(self, binding: ast.AST) -> None:
        if binding not in self._live:
            self._live.add(binding)
            if isinstance(binding, ast.stmt):
                self._queue += children(binding)
            else:
                stores = self._survey.attribute_stores.get(getattr(binding, "attr", ""), ())
                if any(isinstance(each, Function) for each in stores):  # its setter runs
                    self._use(self._key(binding), self._survey.owner(binding))
                self._queue += [*children(binding), self._survey.parent[binding].value]

    def _wait(self, binding: Any) -> None:
        key, survey = self._key(binding), self._survey
        owner = survey.owner(binding) if key.endswith(MARK) else None
        self._waiting[key].append((owner, binding))
        is_used = any(survey.may_meet(owner, user) for user in self._users[key])
        if is_used or (key.endswith(MARK) and self._is_used_unseen(binding, written(key), owner)):
            self._wake(binding)

    def _is_used_unseen(self, binding: ast.AST, name: str, owner: Owner) -> bool:
        survey = self._survey
        if name.startswith("__") and survey.surroundings.is_engines(binding):
            return name not in _ONLY_FOR_PEOPLE and all(name not in n for n in _FOR_A_SIGN.values())
        if survey.is_pinned(name) or name == "_fields_":
            return True
        if not isinstance(binding, ast.Attribute):
            return False
        # It may be a field that a kernel reads, or something with a setter.
        stores = survey.attribute_stores[name]
        has_setter = any(
            isinstance(each, Function) or isinstance(survey.parent[each], ast.AnnAssign)
            for each in stores
            if survey.may_meet(owner, survey.owner(each))
        )
        is_ours = survey.sources(binding) is not None and not survey.has_fields(owner)
        return has_setter or not is_ours or (not owner and name in survey.words)

    def _visit(self, node: Any) -> None:
        survey = self._survey
        for name in _FOR_A_SIGN.get(type(getattr(node, "op", node)), ()):
            self._use(name + MARK)
        match node:
            case ast.Name():
                self._use(node.id, survey.owner(node) if node.id.endswith(MARK) else None)
            case ast.Attribute():
                self._use(node.attr + MARK, survey.owner(node))
            case ast.FunctionDef() | ast.ClassDef() if self._may_wait(node):
                return self._wait(node)
            case ast.FunctionDef() | ast.ClassDef():
                return self._wake(node)
            case ast.Assign(targets, value):
                for target in targets:
                    if isinstance(target, ast.Name | ast.Attribute):
                        self._wait(target)
                    else:
                        self._wake(target)
                is_global = survey.parent[node] is survey.tree
                is_engines_constant = is_global and survey.surroundings.is_engines(node)
                if not (is_engines_constant or self._is_pure(value)):
                    self._live.add(node)
                    self._queue.append(value)
                return None
            case ast.Expr(value) if self._is_pure(value):
                return None
            case ast.Expr():
                return self._wake(node)
            case ast.Call(ast.Name("isinstance"), [value, kind]) if survey.class_named(kind):
                return self._queue.append(value)  # asking after a class does not make one
        if node not in self._live:
            self._live.add(node)
            self._queue += children(node)
        return None

    def _may_wait(self, node: ast.FunctionDef | ast.ClassDef) -> bool:
        """Not if a decorator or a base class may keep it somewhere."""
        survey = self._survey
        if survey.surroundings.is_engines(node):
            return True
        if isinstance(node, ast.FunctionDef):
            return survey.is_plain(node)
        has_hook = node.keywords or survey.attribute_stores.get("__init_subclass__")
        is_listed = survey.attribute_loads.get("__subclasses__")
        is_plain = set(map(last_word, node.decorator_list)) <= {"dataclass"}
        return is_plain and not has_hook and not is_listed

    def _swept(self, node: Any) -> Any:
        match node:
            case ast.FunctionDef() | ast.ClassDef() | ast.Expr() if node not in self._live:
                return []
            case ast.Assign():
                node.targets = [target for target in node.targets if target in self._live]
                if not node.targets:
                    return [statement_of(node.value)] * (node in self._live)
            case ast.Call(ast.Name("isinstance"), [_, kind]):
                cls = self._survey.class_named(kind)
                if cls and cls not in self._live:
                    node.args[1] = at(node, ast.Tuple([], ast.Load()))
            case ast.Global() | ast.Nonlocal():
                node.names = [name for name in node.names if self._users[name]]
                return [node] * bool(node.names)
        return node
