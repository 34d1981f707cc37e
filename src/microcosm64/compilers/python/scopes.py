"""Python's rules of scope: which variable each name means."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from microcosm64.compilers.python.nodes import (
    Comprehension,
    Function,
    binding_field,
    children,
    parameters,
    targets_of,
    walk,
)

Import = ast.Import | ast.ImportFrom


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: Scope | None
    bindings: dict[str, list[Any]] = field(default_factory=dict)
    """What binds each of its variables. For an import, that is the statement and the alias."""
    escapes: dict[str, ast.Global | ast.Nonlocal] = field(default_factory=dict)
    statements: list[Any] = field(default_factory=list)
    """Its body, as it was written."""
    order: dict[ast.AST, int] = field(default_factory=dict)
    """In a module or a class: the place in the body of the statement that holds each node."""

    _plain: set[ast.AST] = field(default_factory=set)
    """The bindings that happen whenever their statement in the body ends."""

    def __post_init__(self) -> None:
        if isinstance(self.node, ast.Module | ast.ClassDef | Function):
            self.statements = list(self.node.body)
        for place, each in enumerate(self.statements if not self.parent or self.is_class else ()):
            self.order |= dict.fromkeys(walk(each), place)
            self._plain |= {each, *targets_of(each)}

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    def owner(self, name: str) -> Scope | None:
        """The scope of the variable that `name` means here. A built-in has none."""
        scope: Scope | None = self
        is_global = False
        while scope:
            if scope is self or not scope.is_class:
                is_global |= isinstance(scope.escapes.get(name), ast.Global)
                if name in scope.bindings and not (is_global and scope.parent):
                    return scope
            scope = scope.parent
        return None

    def sets(self, name: str) -> bool:
        """Whether a module that has run is sure to have that global."""
        return bool(self._has_set(name, len(self.statements)))

    def has_set(self, name: str, node: ast.AST) -> bool | None:
        """Whether a class or a module has that name when `node` runs. None if that varies."""
        return self._has_set(name, self.order[node])

    def _has_set(self, name: str, place: int) -> bool | None:
        answer: bool | None = False
        for binding in self.bindings.get(name, ()):
            node = binding[0] if type(binding) is tuple else binding
            if isinstance(getattr(node, "ctx", node), ast.Del | ast.ExceptHandler):
                return None
            at = self.order[node]
            if node not in self._plain:
                answer = answer or (None if at <= place else answer)
            elif at < place and getattr(self.statements[at], "value", True):
                answer = True
        return answer


def scopes_of(tree: ast.Module) -> dict[ast.AST, Scope]:
    """The scope in which each node runs. The tree's own is the module's."""
    top = Scope(tree, None)
    scopes = dict(_walk(tree, top))
    for node, scope in scopes.items():
        if isinstance(node, ast.Global | ast.Nonlocal) and scope.parent:
            scope.escapes |= dict.fromkeys(node.names, node)
    shared = []
    for node, scope in scopes.items():
        for name, binding in _bound_by(node):
            escape = scope.escapes.get(name)
            if isinstance(escape, ast.Nonlocal):
                shared.append((scope, name, binding))
            else:
                (top if escape else scope).bindings.setdefault(name, []).append(binding)
    for scope, name, binding in shared:
        (scope.owner(name) or top).bindings[name].append(binding)
    return scopes


def _bound_by(node: ast.AST) -> Iterator[tuple[str, Any]]:
    if isinstance(node, Import):
        for alias in node.names:
            yield alias.asname or alias.name.partition(".")[0], (node, alias)
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id, node
    elif (name := binding_field(node)) and not isinstance(node, ast.alias):
        yield getattr(node, name), node


def _walk(node: ast.AST, scope: Scope) -> Iterator[tuple[ast.AST, Scope]]:
    yield node, scope
    if type(node) is ast.Name or type(node) is ast.Constant:
        return
    inside: list[Any] = []
    outside: list[Any] = children(node)
    if isinstance(node, Function | ast.Lambda):
        inside = [
            *parameters(node.args),
            *([node.body] if isinstance(node, ast.Lambda) else node.body),
        ]
        outside = [
            *getattr(node, "decorator_list", ()),
            *node.args.defaults,
            *node.args.kw_defaults,
            *(each.annotation for each in parameters(node.args)),
        ]
    elif isinstance(node, ast.arg):
        outside = []
    elif isinstance(node, ast.ClassDef):
        inside, outside = node.body, [*node.decorator_list, *node.bases, *node.keywords]
    elif isinstance(node, Comprehension):
        first = node.generators[0]
        inside = [first.target, *first.ifs, *(part for part in outside if part is not first)]
        outside = [first.iter]
    elif isinstance(node, ast.NamedExpr):
        host = scope
        while isinstance(host.node, Comprehension) and host.parent:
            host = host.parent
        yield node.target, host
        outside = [node.value]
    inner = Scope(node, scope) if inside else scope
    for parts, where in (outside, scope), (inside, inner):
        for part in filter(None, parts):
            yield from _walk(part, where)
