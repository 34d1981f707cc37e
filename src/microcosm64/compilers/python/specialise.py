"""Fits each of the engine's functions to its callers, where all of them are known.

A parameter that is never read, or is always given the same constant, goes. So does a default that
is never used, and a keyword that stands where its parameter does.
"""

import ast
from collections import defaultdict
from typing import Any

from microcosm64.compilers.python.fold import UNKNOWN, common_constant
from microcosm64.compilers.python.nodes import (
    MARK,
    Function,
    at,
    defaults,
    last_word,
    literal,
    written,
)
from microcosm64.compilers.python.purity import Purity
from microcosm64.compilers.python.usage import Usage

_CLASSES = "type", "cls", "__class__"


def specialise(usage: Usage) -> None:
    is_pure = Purity(usage)
    callers: dict[Any, list[ast.Call]] = defaultdict(list)
    shared: set[Any] = set()
    for call in usage.calls:
        callees = usage.callees(call) or []
        for callee in callees:
            callers[callee].append(call)
        shared.update(callees if len(callees) > 1 else ())
    plans = [
        _Specialisation(usage, function, calls, is_pure)
        for function, calls in callers.items()
        if isinstance(function, Function)
        and usage.externals.is_engines(function)
        and function not in shared
        and _is_closed(usage, function, set(calls))
    ]
    for plan in plans:
        plan.apply()


def _is_closed(usage: Usage, function: Function, calls: set[ast.Call]) -> bool:
    """Whether nothing can reach the function but those calls."""

    def is_called(load: ast.AST) -> bool:
        return usage.parent[load] in calls and usage.parent[load].func is load

    if not function.name.endswith(MARK):
        return all(map(is_called, usage.loads[function.name]))
    name, cls = written(function.name), usage.owner(function)
    assert cls
    loads = [x for x in usage.attribute_loads[name] if usage.may_meet(usage.owner(x), cls)]
    if name != "__init__":
        receivers = [getattr(load, "value", load) for load in loads]
        is_unbound = any(usage.class_named(e) or last_word(e) in _CLASSES for e in receivers)
        is_bound_here = usage.has_self(function) and not function.decorator_list
        return all(map(is_called, loads)) and not (is_unbound and is_bound_here)
    for load in loads:
        if usage.parent[load] not in usage.calls or not usage.callees(usage.parent[load]):
            return False
    if usage.influences(cls) or usage.attribute_loads.get("__class__"):
        return False
    for load in usage.loads.get("type", ()):
        asking = usage.parent[load]
        if isinstance(asking, ast.Call) and len(asking.args) == 1:
            user = usage.parent[asking]
            is_engines = usage.externals.is_engines(load)
            is_made = getattr(user, "func", None) is asking or not is_engines
            about = usage.owner(ast.Attribute(asking.args[0], ""))
            if is_made and not isinstance(user, ast.Compare) and usage.may_meet(about, cls):
                return False
    for heir in usage.heirs[cls]:
        if usage.constructor(usage.lineage(heir)) is function:
            members = [each for kin in usage.lineage(heir) for each in kin.body]
            decorators = [d for each in members for d in getattr(each, "decorator_list", ())]
            if "classmethod" in map(last_word, decorators) or heir.name.endswith(MARK):
                return False
            if not all(is_called(x) or _only_names(usage, x) for x in usage.loads[heir.name]):
                return False
    return True


def _only_names(usage: Usage, load: ast.AST) -> bool:
    """Whether a class is mentioned with no way to make one of it."""
    user = usage.parent[load]
    if isinstance(user, ast.Tuple | ast.BinOp):
        return _only_names(usage, user)
    is_asked = isinstance(user, ast.Call) and last_word(user) == "isinstance"
    return is_asked or isinstance(user, ast.ClassDef | ast.Attribute | ast.Compare)


def _is_fixed(usage: Usage, node: ast.AST | None) -> bool:
    is_variable = isinstance(node, ast.Name) and not node.id.endswith(MARK)
    return is_variable and len(usage.stores.get(getattr(node, "id", ""), ())) <= 1


class _Specialisation:
    """Everything is decided first, while the usage still describes the tree."""

    def __init__(
        self, usage: Usage, function: Function, calls: list[ast.Call], is_pure: Purity
    ) -> None:
        self._function, self._calls = function, calls
        arguments, skipped = function.args, int(usage.has_self(function))
        self._ordered = (arguments.posonlyargs + arguments.args)[skipped:]
        self._given = [self._match(call) for call in calls]
        self._dropped: dict[ast.arg, Any] = {}
        self._defaults = defaults(arguments)
        self._is_possible = None not in self._given and not arguments.vararg
        for parameter in (*self._ordered, *arguments.kwonlyargs) if self._is_possible else ():
            default = self._defaults.get(parameter.arg)
            values = [(given or {}).get(parameter, default) for given in self._given]
            if None in values:
                self._is_possible = False  # a call that would fail
            elif not usage.loads.get(parameter.arg) and all(map(is_pure, filter(None, values))):
                self._dropped[parameter] = None
            elif (value := common_constant(values)) is not UNKNOWN:
                self._dropped[parameter] = literal(value, function)
            elif all(each is default for each in values) and _is_fixed(usage, default):
                self._dropped[parameter] = default
        self._drops_rest = bool(arguments.kwarg) and not any(
            keyword.value not in (given or {}).values()
            for call, given in zip(calls, self._given, strict=True)
            for keyword in call.keywords
        )

    def _match(self, call: ast.Call) -> dict[ast.arg, ast.expr] | None:
        arguments = self._function.args
        named = {written(each.arg): each for each in arguments.args + arguments.kwonlyargs}
        is_unpacking = any(isinstance(each, ast.Starred) for each in call.args)
        if named.keys() - {"self"}:
            is_unpacking |= any(not each.arg for each in call.keywords)
        if is_unpacking or len(call.args) > len(self._ordered):
            return None
        given = dict(zip(self._ordered, call.args, strict=False))
        if any(named.get(each.arg or "") in given for each in call.keywords):
            return None
        return given | {named[each.arg]: each.value for each in call.keywords if each.arg in named}

    def apply(self) -> None:
        if not self._is_possible:
            return
        function, arguments = self._function, self._function.args
        for parameter, value in self._dropped.items():
            if value:
                target = ast.Name(parameter.arg, ast.Store())
                function.body.insert(0, at(function, ast.Assign([target], value)))
        for group in arguments.posonlyargs, arguments.args, arguments.kwonlyargs:
            group[:] = [each for each in group if each not in self._dropped]
        if self._drops_rest and arguments.kwarg:
            target = ast.Name(arguments.kwarg.arg, ast.Store())
            function.body.insert(0, at(function, ast.Assign([target], ast.Dict([], []))))
            arguments.kwarg = None
        if not arguments.kwarg:
            arguments.args, arguments.posonlyargs = arguments.posonlyargs + arguments.args, []
        ordered = [each for each in self._ordered if each not in self._dropped]
        for name in list(self._defaults):
            if all(any(p.arg == name for p in given or ()) for given in self._given):
                del self._defaults[name]
        while arguments.kwonlyargs and (
            arguments.kwonlyargs[0].arg in self._defaults
            or not any(each.arg in self._defaults for each in ordered)
        ):
            ordered.append(arguments.kwonlyargs.pop(0))
            arguments.args.append(ordered[-1])
        arguments.defaults = []
        for each in ordered:
            if each.arg in self._defaults or arguments.defaults:
                arguments.defaults.append(self._defaults.get(each.arg) or literal(0, function))
        arguments.kw_defaults = [self._defaults.get(each.arg) for each in arguments.kwonlyargs]
        for call, given in zip(self._calls, self._given, strict=True):
            self._refit(call, given or {}, ordered)

    def _refit(
        self, call: ast.Call, given: dict[ast.arg, ast.expr], ordered: list[ast.arg]
    ) -> None:
        gone = [value for parameter, value in given.items() if parameter in self._dropped]
        call.args = [each for each in call.args if each not in gone]
        call.keywords = [each for each in call.keywords if each.value not in gone]
        for parameter in ordered[len(call.args) :]:
            if not call.keywords or call.keywords[0].value is not given.get(parameter):
                break
            call.args.append(call.keywords.pop(0).value)
