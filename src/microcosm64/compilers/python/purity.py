"""Whether an expression whose value is not needed may be left out.

The engine's may go if it seems to change nothing, on trust that it cannot fail. The production's
needs proof of both.
"""

import ast
from typing import Any

from microcosm64.compilers.python.bound import was_rehearsed
from microcosm64.compilers.python.nodes import MARK, Function, children, last_word, written
from microcosm64.compilers.python.side_effects import (
    CONSUMING,
    IMMUTABLE,
    LAZY,
    READING_METHODS,
    Effects,
)
from microcosm64.compilers.python.unpackable import is_unpackable
from microcosm64.compilers.python.usage import Usage

_PURE = IMMUTABLE | LAZY | CONSUMING
_PURE |= set(
    """bytearray hasattr hash id memoryview object type logging.getLogger typing.TypeVar
    typing.NewType time.perf_counter datetime.datetime datetime.timedelta copy.copy""".split()
)
_EFFECTS = ast.Await | ast.Yield | ast.YieldFrom | ast.NamedExpr


class Purity:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self.effects = Effects(usage, self._is_pure_call)
        self._functions: dict[ast.AST, bool] = {}

    def __call__(self, expression: ast.AST) -> bool:
        usage = self._usage
        if usage.externals.is_engines(expression):
            return self._seems_pure(expression)
        if self.effects.is_inert(expression):
            return True
        if was_rehearsed(usage, expression) and self.effects.changes_nothing(expression):
            return True
        return self._is_only_for_authoring(expression)

    def _is_only_for_authoring(self, expression: ast.AST) -> bool:
        """Such as the path of a file that is baked. It could not be packed if it stayed."""
        usage = self._usage
        is_tried = any(isinstance(e, ast.Try | ast.With) for e in usage.ancestors(expression))
        return not is_tried and self._seems_pure(expression) and is_unpackable(usage, expression)

    def _seems_pure(self, expression: ast.AST) -> bool:
        match expression:
            case ast.Lambda():
                return self._seems_pure(expression.args)
            case ast.Call() if not self._is_pure_call(expression):
                return False
            case ast.Attribute(attr=name) if not self._usage.externals.is_engines(expression):
                for each in self._usage.attribute_stores.get(name, ()):
                    if isinstance(each, Function) and not self._is_pure_getter(each, expression):
                        return False
        is_effect = isinstance(expression, _EFFECTS)
        return not is_effect and all(map(self._seems_pure, children(expression)))

    def _is_pure_getter(self, function: Function, load: ast.Attribute) -> bool:
        usage, decorators = self._usage, set(map(last_word, function.decorator_list))
        if not usage.may_meet(usage.owner(load), usage.owner(function)):
            return True
        if "property" in decorators:
            return self._is_pure_function(function)
        return usage.is_plain(function)

    def _is_pure_call(self, call: ast.Call) -> bool:
        usage = self._usage
        name = usage.externals.outside_name(call.func)
        is_engines = usage.externals.is_engines(call)
        if name in _PURE or name.startswith("math."):
            return True
        if callees := usage.callees(call):
            is_trusted = not is_engines or all(map(usage.externals.is_engines, callees))
            return is_trusted and all(map(self._is_pure_function, callees))
        if isinstance(call.func, ast.Attribute) and call.func.attr in READING_METHODS:
            return is_engines or not usage.attribute_stores.get(call.func.attr)
        return False

    def _is_pure_function(self, function: Any) -> bool:
        """Of a class with no `__init__`, whether making one is."""
        if isinstance(function, ast.ClassDef):
            methods = {last_word(ast.Name(getattr(each, "name", ""))) for each in function.body}
            is_built_in = self._usage.externals.is_engines(function)
            return (
                is_built_in
                and not self._usage.is_opaque(function)
                and "__post_init__" not in methods
            )
        if function not in self._functions:
            self._functions[function] = False  # if it calls itself
            self._functions[function] = all(self._is_pure_step(s, function) for s in function.body)
        return self._functions[function]

    def _is_pure_step(self, statement: ast.stmt, function: Function) -> bool:
        match statement:
            case ast.Assign(targets, value):
                return self._seems_pure(value) and all(
                    self._is_own(each, function) for each in targets
                )
            case ast.If(test, body, orelse):
                steps = (self._is_pure_step(each, function) for each in body + orelse)
                return self._seems_pure(test) and all(steps)
            case ast.Return() | ast.Expr():
                return self._seems_pure(statement)
        return False

    def _is_own(self, target: ast.expr, function: Function) -> bool:
        """A function that declares a global is not pure, so what variables it sets are its own."""
        match target:
            case ast.Name(name):
                return not name.endswith(MARK)
            case ast.Tuple(parts):
                return all(self._is_own(part, function) for part in parts)
            case ast.Attribute(ast.Name(name), attribute) if written(function.name) == "__init__":
                has_setter = any(
                    isinstance(each, Function) for each in self._usage.attribute_stores[attribute]
                )
                return (
                    name == (function.args.posonlyargs + function.args.args)[0].arg
                    and not has_setter
                )
        return False
