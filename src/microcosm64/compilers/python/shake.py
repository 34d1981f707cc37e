"""The tree shaker. It marks what runs, and then what that uses, and sweeps the rest away."""

import ast
from collections import defaultdict
from typing import Any

from microcosm64.compilers.python.bound import is_bound, was_rehearsed
from microcosm64.compilers.python.nodes import (
    MARK,
    Function,
    at,
    binding_field,
    children,
    names_in,
    rewritten,
    statement_of,
    written,
)
from microcosm64.compilers.python.purity import Purity
from microcosm64.compilers.python.usage import Owner, Usage

_ONLY_FOR_PEOPLE = {"__str__", "__repr__", "__slots__", "__all__"}
_WITH, _MATMUL = ("__enter__", "__exit__"), ("__matmul__",)
_FOR_A_SIGN: dict[object, tuple[str, ...]] = {ast.With: _WITH, ast.MatMult: _MATMUL}
_FOR_A_SIGN |= {"enter_context": _WITH, "matmul": _MATMUL, "imatmul": _MATMUL}
"""Special methods of the engine's that are needed only if the program has that syntax or word."""
_SEEING_CLASSES = "__init_subclass__", "__subclasshook__", "__set_name__", "__class_getitem__"


class Shaker:
    """A binding waits until its name is used. Only then does what it holds count as running."""

    def __init__(self, usage: Usage) -> None:
        self._usage, self._is_pure = usage, Purity(usage)
        self._users: dict[str, set[Owner]] = defaultdict(set)
        """By a variable's name, or an attribute's with a MARK."""
        self._waiting: dict[str, list[tuple[Owner, ast.AST]]] = defaultdict(list)
        self._live: set[ast.AST] = set()
        self._queue: list[ast.AST] = []

    def shake(self) -> None:
        for word in self._usage.externals.own_words & _FOR_A_SIGN.keys():
            for name in _FOR_A_SIGN[word]:
                self._use(name + MARK)
        self._queue += self._usage.tree.body
        while self._queue:
            self._visit(self._queue.pop())
        rewritten(self._usage.tree, self._swept)

    def _key(self, node: Any) -> str:
        if isinstance(node, ast.Attribute):
            return node.attr + MARK
        return node.id if isinstance(node, ast.Name) else str(node.name)

    def _use(self, key: str, owner: Owner = None) -> None:
        if owner not in self._users[key]:
            self._users[key].add(owner)
            for theirs, binding in self._waiting[key]:
                if self._usage.may_meet(owner, theirs):
                    self._wake(binding)

    def _wake(self, binding: ast.AST) -> None:
        if binding not in self._live:
            self._live.add(binding)
            if isinstance(binding, ast.stmt):
                self._queue += children(binding)
            else:
                stores = self._usage.attribute_stores.get(getattr(binding, "attr", ""), ())
                if any(isinstance(each, Function) for each in stores):  # its setter runs
                    self._use(self._key(binding), self._usage.owner(binding))
                self._queue += [*children(binding), self._usage.parent[binding].value]

    def _wait(self, binding: Any) -> None:
        key, usage = self._key(binding), self._usage
        owner = usage.owner(binding) if key.endswith(MARK) else None
        self._waiting[key].append((owner, binding))
        is_used = any(usage.may_meet(owner, user) for user in self._users[key])
        if is_used or (key.endswith(MARK) and self._is_used_unseen(binding, written(key), owner)):
            self._wake(binding)

    def _is_used_unseen(self, binding: ast.AST, name: str, owner: Owner) -> bool:
        usage = self._usage
        if name.startswith("__") and usage.externals.bundle.module_of(binding).is_engine:
            return name not in _ONLY_FOR_PEOPLE and all(name not in n for n in _FOR_A_SIGN.values())
        if usage.is_pinned(name) or name == "_fields_":
            return True
        if not usage.externals.is_engines(binding):
            is_protocol = usage.externals.may_use(name) or name[0] == name[-1] == "_"
            return isinstance(binding, ast.Attribute) or is_protocol or name in usage.words
        if not isinstance(binding, ast.Attribute):
            return False
        # It may be a field that a kernel reads, or something with a setter.
        stores = usage.attribute_stores[name]
        has_setter = any(
            isinstance(each, Function) or isinstance(usage.parent[each], ast.AnnAssign)
            for each in stores
            if usage.may_meet(owner, usage.owner(each))
        )
        is_ours = usage.sources(binding) is not None and not usage.has_fields(owner)
        return has_setter or not is_ours or (not owner and name in usage.words)

    def _visit(self, node: Any) -> None:
        if type(node) is ast.Constant:
            return None
        if type(node) is ast.Name:  # the commonest, with nothing inside
            self._live.add(node)
            return self._use_name(node)
        for name in _FOR_A_SIGN.get(type(getattr(node, "op", node)), ()):
            self._use(name + MARK)
        match node:
            case ast.Attribute():
                self._use_name(node)
            case ast.FunctionDef() | ast.ClassDef() if self._may_wait(node):
                return self._wait(node)
            case _ if isinstance(node, Function | ast.ClassDef):
                if not node.name.endswith(MARK):  # so that a `global` for it stays
                    self._use(node.name)
                return self._wake(node)
            case _ if (field := binding_field(node)) and (name := getattr(node, field)):
                self._use(name)
            case ast.Assign():
                return self._visit_assignment(node)
            case ast.AnnAssign(ast.Name(name)) if not name.endswith(MARK):
                return None
            case ast.Expr(value) if self._is_pure(value):
                return None
            case ast.Expr():
                return self._wake(node)
            case ast.Call(ast.Name("isinstance"), [value, kind]) if self._names_a_class(kind):
                return self._queue.append(value)  # asking after a class does not make one
        if node not in self._live:
            self._live.add(node)
            self._queue += children(node)
        return None

    def _visit_assignment(self, node: ast.Assign) -> None:
        usage = self._usage
        is_engines = usage.externals.is_engines(node)
        if is_engines:
            module = usage.externals.bundle.module_of(node)
            is_constant = usage.parent[node] is usage.tree and module.is_engine
            may_go = is_constant or self._is_pure(node.value)
        else:
            may_go = self._may_go(node)
        if not may_go:
            self._live.add(node)
            self._queue.append(node.value)
        for target in node.targets:
            if not isinstance(target, ast.Name | ast.Attribute):
                self._wake(target)
                continue
            self._wait(target)
            if not (may_go or is_engines):  # the variable keeps its value alive
                self._use_name(target)

    def _use_name(self, node: ast.expr) -> None:
        key = self._key(node)
        self._use(key, self._usage.owner(node) if key.endswith(MARK) else None)

    def _may_go(self, node: ast.Assign) -> bool:
        """Not if it may be there to keep an object alive, as a buffer whose address is held."""
        usage = self._usage
        if not all(isinstance(each, ast.Name) for each in node.targets):
            return False
        if not self._is_pure(node.value):
            return False
        stores = (usage.stores.get(name, []) for name in names_in(node.value))
        is_for_good = all(len(s) < 2 and not any(map(usage.function_of, s)) for s in stores)
        return is_for_good or not self._is_pure.effects.is_inert(node.value)

    def _names_a_class(self, node: ast.expr) -> bool:
        usage = self._usage
        if not isinstance(node, ast.Name) or not usage.class_named(node):
            return False
        return usage.externals.is_engines(node) or is_bound(usage, node)

    def _may_wait(self, node: ast.AST) -> bool:
        """Whether nothing comes of a definition but its name."""
        usage = self._usage
        if usage.externals.is_engines(node):
            return True
        match node:
            case ast.FunctionDef(_, arguments):
                given = filter(None, (*arguments.defaults, *arguments.kw_defaults))
                return usage.is_plain(node) and all(map(self._is_pure, given))
            case ast.ClassDef(_, _, _, body):
                return self._is_quiet_class(node) and all(map(self._may_wait, body))
            case ast.Assign(_, value) | ast.AnnAssign(_, _, value):
                targets = getattr(node, "targets", [])
                is_plain = all(isinstance(e, ast.Name) and e.id.endswith(MARK) for e in targets)
                return is_plain and (not value or self._is_pure(value))
        return False

    def _is_quiet_class(self, cls: ast.ClassDef) -> bool:
        """Not if a decorator, a metaclass or a base may keep it somewhere, or make one of it."""
        usage = self._usage
        line, outside_name = usage.lineage(cls), usage.externals.outside_name
        bases = [
            getattr(b, "value", b) if type(b) is ast.Subscript else b for k in line for b in k.bases
        ]
        if not all(usage.class_named(each) or outside_name(each) for each in bases):
            return False
        is_enum = any(outside_name(each).startswith("enum.") for each in bases)
        hooks = *_SEEING_CLASSES, *("__init__", "__new__", "_generate_next_value_") * is_enum
        members = {written(getattr(each, "name", "")) for kin in line for each in kin.body}
        return (
            was_rehearsed(usage, cls)
            and {*map(usage.outside_word, cls.decorator_list)} <= {"dataclass"}
            and not any(kin.keywords for kin in line)
            and members.isdisjoint(hooks)
            and not usage.attribute_loads.get("__subclasses__")
        )

    def _is_declaration_needed(self, target: ast.Name) -> bool:
        """Whether a function uses a variable that nothing else makes its own."""
        usage = self._usage
        host = usage.function_of(target)
        others = (e for e in usage.stores[target.id] if type(usage.parent[e]) is not ast.AnnAssign)
        is_set = any(usage.function_of(each) is host for each in others)
        return bool(self._users[target.id]) and not is_set

    def _swept(self, node: Any) -> Any:
        if not isinstance(node, (ast.stmt, ast.Call)):
            return node
        match node:
            case ast.FunctionDef() | ast.ClassDef() | ast.Expr() if node not in self._live:
                return []
            case ast.Assign():
                node.targets = [target for target in node.targets if target in self._live]
                if not node.targets:
                    return [statement_of(node.value)] * (node in self._live)
            case ast.AnnAssign(ast.Name(name) as target) if not name.endswith(MARK):
                return [node] * self._is_declaration_needed(target)
            case ast.Call(ast.Name("isinstance"), [_, kind]):
                cls = self._usage.class_named(kind)
                if cls and cls not in self._live:
                    node.args[1] = at(node, ast.Tuple([], ast.Load()))
            case ast.Global() | ast.Nonlocal():
                node.names = [name for name in node.names if self._users[name]]
                return [node] * bool(node.names)
        return node
