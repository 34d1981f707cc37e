"""Puts constants where they are used, works out what follows, and drops the branches not taken."""

import ast
import warnings
from collections import defaultdict
from typing import Any, cast

from microcosm64.compilers.python.bound import is_bound, was_rehearsed
from microcosm64.compilers.python.nodes import (
    MARK,
    Function,
    at,
    bound_by,
    declaration,
    in_its_scope,
    literal,
    names_in,
    rewritten,
    statement_of,
    walk,
)
from microcosm64.compilers.python.purity import Purity
from microcosm64.compilers.python.usage import Usage

UNKNOWN: Any = object()
_LONGEST_INLINED = 7
"""Characters, for a constant that is used more than once."""
_COMPUTABLE = set("abs any bool float int len max min round tuple".split())
_NEVER_FOLDED = {ast.Name, ast.Attribute, ast.Constant, ast.arg, ast.arguments, ast.keyword}
_LEAVING = ast.Return | ast.Raise | ast.Continue | ast.Break


def constant(node: ast.AST | None) -> Any:
    """The value of a number, a string, None or a tuple of those."""
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
            return -value
        case ast.Tuple(parts, ast.Load()):
            values = tuple(map(constant, parts))
            return UNKNOWN if UNKNOWN in values else values
    return UNKNOWN


def common_constant(nodes: list[Any]) -> Any:
    values = {repr(value): value for value in map(constant, nodes)}
    return values.popitem()[1] if len(values) == 1 else UNKNOWN


class Folder:
    def __init__(self, usage: Usage) -> None:
        self._usage, self._is_pure = usage, Purity(usage)
        self._is_engines = usage.externals.is_engines
        self._declarations: dict[ast.AST, list[ast.Global | ast.Nonlocal]] = defaultdict(list)
        for node in usage.parent:
            if isinstance(node, ast.Global | ast.Nonlocal):
                self._declarations[usage.function_of(node)].append(node)

    def fold(self) -> None:
        usage, known = self._usage, dict[ast.AST, Any]()
        for name, loads in usage.loads.items():
            value = self._worth_inlining(usage.stores.get(name, []), len(loads))
            if value is not UNKNOWN:
                known |= {each: value for each in loads if self._may_stand_for(value, each)}
        for loads in usage.attribute_loads.values():
            for load in filter(self._is_engines, loads):
                if self._is_pure(load):
                    is_used_up = isinstance(usage.parent[load], ast.Compare)
                    uses = 1 if is_used_up else len(loads)
                    known[load] = self._worth_inlining(usage.sources(load) or [], uses)
        for call in filter(self._is_engines, usage.calls):
            results = [_result(usage, each) for each in usage.callees(call) or ()]
            if (value := common_constant(results)) is not UNKNOWN and self._is_pure(call):
                known[call] = value

        def rewrite(node: Any) -> Any:
            value = known.get(node, UNKNOWN)
            if value is not UNKNOWN:
                return literal(value, node)
            return node if type(node) in _NEVER_FOLDED else self._folded(node)

        rewritten(usage.tree, rewrite)

    def _may_stand_for(self, value: Any, load: ast.Name) -> bool:
        """In a pattern or beside `is`, a literal does not mean what a variable does."""
        if self._is_engines(load):
            return True
        user = self._usage.parent[load]
        is_identity = any(isinstance(op, ast.Is | ast.IsNot) for op in getattr(user, "ops", ()))
        if isinstance(user, ast.pattern) or (is_identity and not isinstance(value, bool | None)):
            return False
        return is_bound(self._usage, load)

    def _worth_inlining(self, stores: list[Any], uses: int) -> Any:
        usage = self._usage
        value = common_constant([usage.value_of(each) for each in stores])
        for store in stores if value is not UNKNOWN else ():
            if isinstance(store, ast.Attribute):  # it may also be a field of a record
                owner = usage.owner(store)
                if usage.has_fields(owner) or (not owner and store.attr in usage.words):
                    return UNKNOWN
        return value if uses == 1 or len(repr(value)) <= _LONGEST_INLINED else UNKNOWN

    def _truth(self, node: ast.expr) -> bool | None:
        """What a test is sure to come to, if it can be left out."""
        match node:
            case ast.BoolOp(operator, values) if self._is_pure(node):
                decider = isinstance(operator, ast.Or)
                return decider if decider in map(self._truth, values) else None
        return None if constant(node) is UNKNOWN else bool(constant(node))

    def _folded(self, node: Any) -> Any:
        for field in "body", "orelse":
            if isinstance(statements := getattr(node, field, None), list):
                self._cut_unreached(statements)
        match node:
            case ast.If(test, body, orelse) | ast.IfExp(test, body, orelse):
                if (truth := self._truth(test)) is not None and self._may_be_cut(node):
                    taken, other = (body, orelse) if truth else (orelse, body)
                    return [*self._remains(other), *taken] if isinstance(other, list) else taken  # type: ignore[misc]
                if body == [] and orelse:
                    return at(node, ast.If(ast.UnaryOp(ast.Not(), test), cast(Any, orelse), []))
                node.test = _as_test(test)
            case ast.While(test, body) if self._truth(test) is False and self._may_be_cut(node):
                return [*self._remains(body), *node.orelse]
            case ast.For(orelse=[]) if self._is_idle_loop(node):
                return self._remains([node.target, *node.body])
            case ast.Try([], handlers, orelse, last) if not (orelse and last):
                if all(map(self._may_be_cut, handlers)):
                    return [*self._remains(handlers), *orelse, *last]
            case ast.Try(body, [], orelse, []):
                return body + orelse
            case ast.BoolOp() if self._may_be_cut(node):
                return self._short_circuit(node)
            case ast.BinOp() | ast.UnaryOp() | ast.Compare() | ast.Subscript(ctx=ast.Load()):
                is_pattern = isinstance(self._usage.parent.get(node), ast.pattern)
                return node if is_pattern else _computed(node)
            case ast.Call(ast.Name("isinstance"), [value, ast.Tuple([])]) if self._is_pure(value):
                return literal(False, node)
            case ast.Call(
                ast.Name("tuple"), [ast.GeneratorExp(_, [ast.comprehension(ifs=[test])])]
            ) if self._is_engines(node) and self._truth(test) is False:
                return literal((), node)
            case ast.Call(ast.Name(name), _, []) if name in _COMPUTABLE:
                return _computed(node)
            case ast.Assign([ast.Tuple(left)], ast.Tuple(right)) if self._can_split(left, right):
                return [at(node, ast.Assign([t], v)) for t, v in zip(left, right, strict=True)]
            case ast.Tuple(parts) | ast.List(parts) | ast.Call(_, parts):
                parts[:] = [each for part in parts for each in _unstarred(part)]
            case ast.Expr(ast.IfExp(test, body, orelse)):
                return at(node, ast.If(test, [statement_of(body)], [statement_of(orelse)]))
        return self._folded_on_trust(node) if self._is_engines(node) else node

    def _folded_on_trust(self, node: Any) -> Any:
        """These skip a test of truth, a match or a read, which the engine never minds."""
        match node:
            case ast.If(test, [], []) | ast.Expr(ast.UnaryOp(ast.Not(), test)):
                return statement_of(test)
            case ast.Match(subject, cases):
                cases[:] = [c for c in cases if not c.guard or self._truth(c.guard) is not False]
                while cases and not cases[-1].body and not cases[-1].guard:
                    cases.pop()
                return node if cases else statement_of(subject)
            case ast.Assign([ast.Name(name)], ast.Name(same)) if name == same and name[-1] != MARK:
                return []
            case ast.Call(ast.Name("enumerate"), [ast.Tuple([]) as empty]):
                return empty
            case ast.SetComp(_, [ast.comprehension(ifs=[test])]) if self._truth(test) is False:
                return at(node, ast.Call(ast.Name("set", ast.Load()), [], []))
            case ast.ClassDef():
                node.bases = [each for each in node.bases if not self._is_empty_base(each)]
        return node

    def _is_empty_base(self, base: ast.expr) -> bool:
        """A class with nothing left in it, which nothing asks after."""
        usage = self._usage
        cls = usage.class_named(base)
        if not cls or cls.body or cls.bases or not self._is_engines(cls):
            return False
        users = (usage.parent[load] for load in usage.loads[cls.name])
        return all(isinstance(each, ast.ClassDef) and self._is_engines(each) for each in users)

    def _may_be_cut(self, node: ast.AST) -> bool:
        """Even if it is never reached, a `yield` makes a generator, and a `:=` a local."""
        binding = () if isinstance(node, ast.stmt) or self._is_engines(node) else (ast.NamedExpr,)
        inside = (ast.Yield, ast.YieldFrom, *binding)
        return not any(isinstance(each, inside) for each in walk(node))

    def _remains(self, dead: list[Any]) -> list[ast.stmt]:
        """What code that never runs still says: which variables are whose."""
        if not dead or self._is_engines(dead[0]):
            return []
        nodes = [each for step in dead for each in in_its_scope(step)]
        kept: list[ast.stmt] = [e for e in nodes if isinstance(e, ast.Global | ast.Nonlocal)]
        known: Any = next((each for each in nodes if each in self._usage.parent), None)
        hosts = (e for e in self._usage.ancestors(known) if isinstance(e, Function | ast.ClassDef))
        if known and isinstance(host := next(hosts, None), Function):
            declared = {name for each in self._declarations[host] for name in each.names}
            names = (name for each in nodes if (name := bound_by(each)) and name not in declared)
            kept += (declaration(name, dead[0]) for name in dict.fromkeys(names))
        return kept

    def _cut_unreached(self, statements: list[ast.stmt]) -> None:
        for index, statement in enumerate(statements):
            if isinstance(statement, _LEAVING) and all(map(self._may_be_cut, statements[index:])):
                statements[index + 1 :] = self._remains(statements[index + 1 :])
                return

    def _is_idle_loop(self, loop: ast.For) -> bool:
        if constant(loop.iter) == ():
            return self._may_be_cut(loop)
        is_read = any(self._usage.loads.get(name) for name in names_in(loop.target))
        return self._is_engines(loop) and not loop.body and not is_read and self._is_pure(loop.iter)

    def _short_circuit(self, node: ast.BoolOp) -> ast.expr:
        decider, kept = isinstance(node.op, ast.Or), []
        for value in node.values:
            truth = None if constant(value) is UNKNOWN else bool(constant(value))
            if truth in (None, decider) or value is node.values[-1]:
                kept.append(value)
            if truth is decider:
                break
        node.values = kept
        return node if len(kept) > 1 else kept[0]

    def _is_unseen_early(self, target: Any) -> bool:
        """Whether nothing can tell if a variable is set before the rest of its statement runs."""
        usage = self._usage
        if len(usage.stores.get(target.id, ())) != 1:
            return False
        if not usage.function_of(target):
            return was_rehearsed(usage, target) and not usage.externals.catches_mistakes
        path = [*usage.ancestors(target)]
        return (
            usage.is_local(target.id)
            and not any(isinstance(each, ast.Try | ast.With | ast.For | ast.While) for each in path)
            and all(is_bound(usage, each) for each in usage.loads.get(target.id, ()))
        )

    def _can_split(self, targets: list[ast.expr], values: list[ast.expr]) -> bool:
        """Whether `a, b = c, d` is `a = c` and then `b = d`."""
        if len(targets) != len(values) or any(isinstance(e, ast.Starred) for e in targets + values):
            return False
        usage = self._usage
        if targets and not self._is_engines(targets[0]):  # where a later part may fail or look back
            if not all(isinstance(each, ast.Name) for each in targets):
                return False
            return UNKNOWN not in map(constant, values) or all(map(self._is_unseen_early, targets))
        for index, target in enumerate(targets):
            later = [node for value in values[index + 1 :] for node in walk(value)]
            if not isinstance(target, ast.Name | ast.Attribute):
                return False
            name = target.id if isinstance(target, ast.Name) else target.attr
            if name in (getattr(node, "id", None) or getattr(node, "attr", None) for node in later):
                return False
            stores = (
                usage.attribute_stores.get(name, ()) if isinstance(target, ast.Attribute) else ()
            )
            if any(isinstance(each, Function) for each in stores):
                return False
        return True


def _unstarred(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Starred(ast.Tuple(parts, ast.Load()) | ast.List(parts, ast.Load())):
            return parts
    return [node]


def _result(usage: Usage, function: Any) -> ast.expr | None:
    match function:
        case ast.FunctionDef(body=[ast.Return(value)]) if usage.is_plain(function):
            return value
    return None


def _as_test(test: ast.expr) -> ast.expr:
    """Where only its truth matters, `x and True` is `x`."""
    match test:
        case ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not(), inner)):
            return inner
    if isinstance(test, ast.BoolOp):
        test.values = [_as_test(value) for value in test.values]
        last = constant(test.values[-1])
        if last is not UNKNOWN and bool(last) == isinstance(test.op, ast.And):
            test.values.pop()
        return test if len(test.values) > 1 else test.values[0]
    return test


def _computed(node: ast.expr) -> ast.expr:
    """Only where every part is a constant, and the result is no longer."""
    parts = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
    values = [constant(each) for each in parts[isinstance(node, ast.Call) :]]
    if UNKNOWN in values or constant(node) is not UNKNOWN:
        return node
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow | ast.LShift | ast.Mult):
        are_numbers = all(isinstance(each, int | float) for each in values)
        if not are_numbers or (not isinstance(node.op, ast.Mult) and abs(values[1]) > 64):
            return node  # it may be huge
    text = ast.unparse(node)
    operators = getattr(node, "ops", [])
    if any(isinstance(each, ast.Is | ast.IsNot) for each in operators):
        if len(operators) > 1 or None not in values:
            return node
        return literal((values[0] is values[1]) == isinstance(operators[0], ast.Is), node)
    try:
        with warnings.catch_warnings(action="ignore"):  # of `None[0]`, in code that is dead
            value = eval(text, {})
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return node
    before, after = (len(each.replace(" ", "")) for each in (text, repr(value)))
    is_short = isinstance(value, bool) or after <= before
    # A NaN has no literal, and that of a complex number may lose the sign of a zero.
    is_exact = value == value and not isinstance(value, complex)
    return literal(value, node) if is_short and is_exact else node
