"""Whether leaving an expression out can change what a program does, bar its errors."""

import ast
from typing import Any

from microcosm64.tools.packer.python.nodes import MARK, Function, children, written
from microcosm64.tools.packer.python.survey import Survey, last_word

_PURE = set(
    """abs bool bytearray chr divmod enumerate float hasattr hash id int isinstance iter len map
    memoryview object ord pow range repr reversed round str type zip pathlib.Path os.path.join
    os.path.dirname os.path.abspath logging.getLogger typing.TypeVar typing.NewType""".split()
)
_CONSUMING = set("all any bytes dict frozenset list max min set sorted sum tuple".split())
"""Pure, unless they use up an iterator, as the engine's never do."""
_ENGINES_PURE = {"time.perf_counter", "datetime.datetime", "datetime.timedelta", "copy.copy"}
_PURE_METHODS = set(
    """_replace absolute decode encode format get items join keys lower now read_text resolve rstrip
    split strip upper values with_name with_suffix GetFragDataLocation""".split()
)
_EFFECTS = ast.Await | ast.Yield | ast.YieldFrom | ast.NamedExpr


class Purity:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._functions: dict[ast.AST, bool] = {}

    def __call__(self, expression: ast.AST) -> bool:
        match expression:
            case ast.Lambda():
                return self(expression.args)
            case ast.Call() if not self._is_pure_call(expression):
                return False
            case ast.Attribute(attr=name) if not self._survey.surroundings.is_engines(expression):
                for each in self._survey.attribute_stores.get(name, ()):
                    if isinstance(each, Function) and not self._is_pure_getter(each, expression):
                        return False
        is_effect = isinstance(expression, _EFFECTS)
        return not is_effect and all(map(self, children(expression)))

    def _is_pure_getter(self, function: Function, load: ast.Attribute) -> bool:
        survey, decorators = self._survey, set(map(last_word, function.decorator_list))
        if not survey.may_meet(survey.owner(load), survey.owner(function)):
            return True
        if "property" in decorators:
            return self._is_pure_function(function)
        return survey.is_plain(function)

    def _is_pure_call(self, call: ast.Call) -> bool:
        survey = self._survey
        name = survey.surroundings.outside_name(call.func)
        is_engines = survey.surroundings.is_engines(call)
        if name:
            is_sure = is_engines or not any(isinstance(each, ast.Name) for each in call.args)
            is_known = name in _PURE or name.startswith("math.")
            return (
                is_known
                or (is_sure and name in _CONSUMING)
                or (is_engines and name in _ENGINES_PURE)
            )
        if callees := survey.callees(call):
            return all(map(self._is_pure_function, callees))
        if isinstance(call.func, ast.Attribute) and call.func.attr in _PURE_METHODS:
            stores = survey.attribute_stores.get(call.func.attr, ())
            return is_engines or (not stores and call.func.attr != "get")
        return False

    def _is_pure_function(self, function: Any) -> bool:
        """Of a class with no `__init__`, whether making one is."""
        if isinstance(function, ast.ClassDef):
            methods = {last_word(ast.Name(getattr(each, "name", ""))) for each in function.body}
            is_built_in = self._survey.surroundings.is_engines(function)
            return (
                is_built_in
                and not self._survey.is_opaque(function)
                and "__post_init__" not in methods
            )
        if function not in self._functions:
            self._functions[function] = False  # if it calls itself
            self._functions[function] = all(self._is_pure_step(s, function) for s in function.body)
        return self._functions[function]

    def _is_pure_step(self, statement: ast.stmt, function: Function) -> bool:
        match statement:
            case ast.Assign(targets, value):
                return self(value) and all(self._is_own(each, function) for each in targets)
            case ast.If(test, body, orelse):
                return self(test) and all(self._is_pure_step(s, function) for s in body + orelse)
            case ast.Return() | ast.Expr():
                return self(statement)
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
                    isinstance(each, Function) for each in self._survey.attribute_stores[attribute]
                )
                return (
                    name == (function.args.posonlyargs + function.args.args)[0].arg
                    and not has_setter
                )
        return False
