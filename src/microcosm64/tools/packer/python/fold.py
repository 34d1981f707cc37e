"""Puts constants where they are used, works out what follows, and drops the branches not taken."""

import ast
from typing import Any, cast

from microcosm64.tools.packer.python.nodes import (
    MARK,
    Function,
    at,
    literal,
    names_in,
    rewritten,
    statement_of,
)
from microcosm64.tools.packer.python.purity import Purity
from microcosm64.tools.packer.python.survey import Survey

UNKNOWN: Any = object()
_LONGEST_INLINED = 7
"""Characters, for a constant that is used more than once."""
_COMPUTABLE = set("abs any bool float int len max min round tuple".split())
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
    def __init__(self, survey: Survey) -> None:
        self._survey, self._is_pure = survey, Purity(survey)

    def fold(self) -> None:
        survey, known = self._survey, dict[ast.AST, Any]()
        for name, loads in survey.loads.items():
            stores = survey.stores.get(name, [])
            known |= dict.fromkeys(loads, self._worth_inlining(stores, len(loads)))
        for loads in survey.attribute_loads.values():
            for load in loads:
                if self._is_pure(load):
                    known[load] = self._worth_inlining(survey.sources(load) or [], len(loads))

        for call in survey.calls:
            results = [_result(each) for each in survey.callees(call) or ()]
            if (value := common_constant(results)) is not UNKNOWN and self._is_pure(call):
                known[call] = value

        def rewrite(node: Any) -> Any:
            value = known.get(node, UNKNOWN)
            return self._folded(node) if value is UNKNOWN else literal(value, node)

        rewritten(survey.tree, rewrite)

    def _worth_inlining(self, stores: list[Any], uses: int) -> Any:
        survey = self._survey
        value = common_constant([survey.value_of(each) for each in stores])
        for store in stores if value is not UNKNOWN else ():
            if isinstance(store, ast.Attribute):  # it may also be a field of a record
                owner = survey.owner(store)
                if survey.has_fields(owner) or (not owner and store.attr in survey.words):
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
                if (truth := self._truth(test)) is not None and not self._yields(node):
                    return body if truth else orelse
                if body == []:
                    negated = at(node, ast.If(ast.UnaryOp(ast.Not(), test), cast(Any, orelse), []))
                    return negated if orelse else statement_of(test)
                node.test = _as_test(test)
            case ast.While(test) if self._truth(test) is False and not self._yields(node):
                return node.orelse
            case ast.For(orelse=[]) if self._is_idle_loop(node):
                return []
            case ast.Try([] as body, _, orelse, last) | ast.Try(body, [], orelse, [] as last):
                return body + orelse + last
            case ast.Match(subject, cases):
                cases[:] = [c for c in cases if not c.guard or self._truth(c.guard) is not False]
                while cases and not cases[-1].body and not cases[-1].guard:
                    cases.pop()
                return node if cases else statement_of(subject)
            case ast.BoolOp():
                return self._short_circuit(node)
            case ast.BinOp() | ast.UnaryOp() | ast.Compare() | ast.Subscript(ctx=ast.Load()):
                return _computed(node)
            case ast.Call(ast.Name("isinstance"), [value, ast.Tuple([])]) if self._is_pure(value):
                return literal(False, node)
            case ast.Call(ast.Name(name), _, []) if name in _COMPUTABLE:
                return _computed(node)
            case ast.Assign([ast.Tuple(left)], ast.Tuple(right)) if self._can_split(left, right):
                return [at(node, ast.Assign([t], v)) for t, v in zip(left, right, strict=True)]
            case ast.Assign([ast.Name(name)], ast.Name(same)) if name == same and name[-1] != MARK:
                return []
            case ast.Expr(ast.UnaryOp(ast.Not(), value)):
                return statement_of(value)
            case ast.Call(ast.Name("enumerate"), [ast.Tuple([]) as empty]):
                return empty
            case ast.Tuple(parts) | ast.List(parts) | ast.Call(_, parts):
                parts[:] = [each for part in parts for each in _unstarred(part)]
            case ast.Expr(ast.IfExp(test, body, orelse)):
                return at(node, ast.If(test, [statement_of(body)], [statement_of(orelse)]))
        return node

    @staticmethod
    def _yields(node: ast.AST) -> bool:
        """Even a `yield` that is never reached makes its function a generator."""
        return any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node))

    def _cut_unreached(self, statements: list[ast.stmt]) -> None:
        for index, statement in enumerate(statements):
            if isinstance(statement, _LEAVING) and not any(map(self._yields, statements[index:])):
                del statements[index + 1 :]

    def _is_idle_loop(self, loop: ast.For) -> bool:
        if constant(loop.iter) == ():
            return not self._yields(loop)
        is_read = any(self._survey.loads.get(name) for name in names_in(loop.target))
        is_engines = self._survey.surroundings.is_engines(loop)
        return is_engines and not loop.body and not is_read and self._is_pure(loop.iter)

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

    def _can_split(self, targets: list[ast.expr], values: list[ast.expr]) -> bool:
        """Whether `a, b = c, d` is `a = c` and then `b = d`."""
        if len(targets) != len(values) or any(isinstance(e, ast.Starred) for e in targets + values):
            return False
        survey = self._survey
        for index, target in enumerate(targets):
            later = [node for value in values[index + 1 :] for node in ast.walk(value)]
            if not isinstance(target, ast.Name | ast.Attribute):
                return False
            name = target.id if isinstance(target, ast.Name) else target.attr
            if name in (getattr(node, "id", None) or getattr(node, "attr", None) for node in later):
                return False
            stores = (
                survey.attribute_stores.get(name, ()) if isinstance(target, ast.Attribute) else ()
            )
            if any(isinstance(each, Function) for each in stores):
                return False
            is_first = len(stores or survey.stores.get(name, ())) == 1 or name.endswith(MARK)
            is_safe = is_first or survey.surroundings.is_engines(target)
            if not is_safe and any(isinstance(node, ast.Call) for node in later):
                return False  # the call may read the old value
        return True


def _unstarred(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Starred(ast.Tuple(parts, ast.Load()) | ast.List(parts, ast.Load())):
            return parts
    return [node]


def _result(function: Any) -> ast.expr | None:
    match function:
        case ast.FunctionDef(body=[ast.Return(value)]) if Survey.is_plain(function):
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
    if isinstance(node, ast.Compare) and " is " in text:
        if None not in values:
            return node
        text = text.replace(" is not ", " != ").replace(" is ", " == ")
    try:
        value = eval(text, {})
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return node
    before, after = (len(each.replace(" ", "")) for each in (text, repr(value)))
    is_short = isinstance(value, bool) or after <= before
    return literal(value, node) if is_short and value == value else node
