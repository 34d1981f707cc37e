"""What can be proved of an expression in the production's code, with no types to go by."""

import ast
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import filterfalse
from typing import Any

from microcosm64.compilers.python.bound import is_bound
from microcosm64.compilers.python.nodes import (
    MARK,
    Comprehension,
    Function,
    children,
    last_word,
    parameters,
    targets_of,
    walk,
    written,
)
from microcosm64.compilers.python.unpackable import is_missing
from microcosm64.compilers.python.usage import Usage

LAZY = set("enumerate filter iter map reversed zip".split())
CONSUMING = set("all any bytes dict frozenset list max min set sorted sum tuple".split())
IMMUTABLE = set(
    """abs bool chr divmod float format int isinstance len ord pow range repr round str pathlib.Path
    os.path.join os.path.dirname os.path.abspath inspect.cleandoc textwrap.dedent""".split()
)
"""With all of `math`: functions that change nothing, and whose results nothing can change."""
_MAKING = set(
    "bytearray logging.getLogger typing.TypeVar typing.NewType dataclasses.field enum.auto".split()
)
READING_METHODS = set(
    """_replace absolute decode encode format get items join keys lower read_text resolve
    rpartition rstrip split strip upper values with_name with_suffix""".split()
)
_FILLING_METHODS = {"append", "extend"}
_WITH_PLAIN_DATA = set(
    """abc array bisect cmath colorsys dataclasses enum logging math os os.path pathlib random time
    textwrap typing""".split()
)
"""Libraries that have no iterators, and no containers that a lookup changes."""
_STEPS = ast.Assign | ast.AugAssign | ast.Return | ast.Expr | ast.If | ast.For | ast.Pass
_EFFECTS = ast.Await | ast.Yield | ast.YieldFrom | ast.NamedExpr
_FRESH = ast.List | ast.ListComp | ast.Constant


class Effects:
    """`is_pure_call` says whether a call into the engine changes nothing."""

    def __init__(self, usage: Usage, is_pure_call: Callable[[ast.Call], bool]) -> None:
        self._usage, self._is_pure_call = usage, is_pure_call
        self._answers: dict[object, bool] = {}

    def is_inert(self, node: ast.AST) -> bool:
        """Whether working it out changes nothing, and cannot fail."""
        match node:
            case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
                return True
            case ast.Name():
                return is_bound(self._usage, node)
            case ast.Tuple(parts) | ast.List(parts):
                return all(map(self.is_inert, parts))
            case ast.Dict(keys, values):
                is_hashable = all(isinstance(each, ast.Constant) for each in keys)
                return is_hashable and all(map(self.is_inert, values))
            case ast.Lambda(arguments):
                return all(map(self.is_inert, _defaults(arguments)))
        return False

    def changes_nothing(self, node: Any, own: frozenset[str] = frozenset()) -> bool:
        """Whether working it out gives a value or an error, and leaves no other trace.

        `own` are the variables that the work itself has made.
        """
        parts = children(node)
        match node:
            case ast.Name(name, ast.Load()):
                return name in own or self._has_plain_data or self._is_immutable(node)
            case ast.Name(name):
                return name in own
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                return False
            case ast.Attribute() if not self._is_plain_attribute(node):
                return False
            case ast.AugAssign(target) if not self._is_fresh(target, own):
                return False
            case ast.Lambda(arguments):
                parts = _defaults(arguments)
            case ast.Call(_, arguments, keywords):
                if not self._is_harmless(node, own):
                    return False
                parts = [*arguments, *keywords]
            case _ if isinstance(node, Comprehension):
                own |= {name.id for each in node.generators for name in targets_of(each.target)}
        is_allowed = isinstance(node, _STEPS) or not isinstance(node, ast.stmt | _EFFECTS)
        return is_allowed and all(self.changes_nothing(each, own) for each in parts)

    def _once(self, key: object, answer: Callable[[], bool]) -> bool:
        if key not in self._answers:
            self._answers[key] = False  # if it leads back to itself
            self._answers[key] = answer()
        return self._answers[key]

    def _is_harmless(self, call: ast.Call, own: frozenset[str]) -> bool:
        """Whether the callee changes nothing, given arguments that cannot notice their use."""
        usage, callee = self._usage, call.func
        if name := usage.externals.outside_name(callee):
            calls_back = name in ("map", "filter") or (name in CONSUMING and bool(call.keywords))
            calls_back |= name == "iter" and len(call.args) > 1
            is_known = name in LAZY | CONSUMING | IMMUTABLE | _MAKING or name.startswith("math.")
            return is_known and not calls_back
        if isinstance(callee, ast.Attribute):
            if self._own_members(callee.attr) or not self.changes_nothing(callee.value, own):
                return False
            if callee.attr in _FILLING_METHODS:
                return self._is_fresh(callee.value, own)
            # With one argument, `replace` is a Path's.
            if callee.attr in READING_METHODS or (callee.attr == "replace" and call.args[1:]):
                return True
        callees = usage.callees(call) or []
        if all(map(usage.externals.is_engines, callees)):
            return bool(callees) and self._is_pure_call(call)
        return all(map(self._is_harmless_function, callees))

    def _is_harmless_function(self, function: Any) -> bool:
        if not isinstance(function, ast.FunctionDef) or function.name.endswith(MARK):
            return False

        def is_harmless() -> bool:
            # One that declares a global has a statement that is not allowed.
            names = (each for each in walk(function) if isinstance(each, ast.Name))
            own = {each.id for each in names if isinstance(each.ctx, ast.Store)}
            own |= {each.arg for each in parameters(function.args)}
            steps = [*_defaults(function.args), *function.body]
            return all(self.changes_nothing(each, frozenset(own)) for each in steps)

        return not function.decorator_list and self._once(function, is_harmless)

    def _own_members(self, name: str) -> list[Any]:
        stores = self._usage.attribute_stores.get(name, ())
        return [each for each in stores if not self._usage.externals.is_engines(each)]

    def _is_plain_attribute(self, load: ast.Attribute) -> bool:
        """Not if it may be a property of the production's."""
        usage = self._usage
        return all(
            isinstance(each, ast.Attribute)
            or (isinstance(each, Function) and not each.decorator_list)
            or (isinstance(each, ast.Name) and not isinstance(usage.value_of(each), ast.Call))
            for each in self._own_members(load.attr)
        )

    def _is_fresh(self, node: ast.expr, own: frozenset[str]) -> bool:
        """Whether it is a local that holds only what its own function has made."""
        if not isinstance(node, ast.Name) or node.id not in own:
            return False
        usage = self._usage
        return all(
            isinstance(usage.parent[each], ast.AugAssign)
            or isinstance(usage.value_of(each), _FRESH)
            for each in usage.stores[node.id]
        )

    def _is_immutable(self, node: ast.AST | None) -> bool:
        usage = self._usage
        match node:
            case ast.Name("__file__") | ast.Constant():
                return True
            case ast.Name(name) if usage.externals.outside_name(node).startswith("math."):
                return True
            case ast.Name(name) if name in usage.stores:
                values = map(usage.value_of, usage.stores[name])
                return self._once(name, lambda: all(map(self._is_immutable, values)))
            case ast.Call(callee, arguments, []):
                name = usage.externals.outside_name(callee)
                is_known = name in IMMUTABLE or name.startswith("math.")
                return is_known and all(map(self._is_immutable, arguments))
            case ast.Tuple() | ast.BinOp() | ast.UnaryOp():
                return all(map(self._is_immutable, children(node)))
        return False

    @cached_property
    def _has_plain_data(self) -> bool:
        """Whether no object can notice that it is read, added, compared or gone through."""
        libraries = filterfalse(is_missing, self._usage.externals.libraries)
        return {*libraries} <= _WITH_PLAIN_DATA and not any(self._ways_to_notice())

    def _ways_to_notice(self) -> Iterator[bool]:
        usage = self._usage
        for node, user in usage.parent.items():
            if not hasattr(node, "lineno") or usage.externals.is_engines(node):
                continue
            name = written(getattr(node, "name", None) or last_word(node))
            is_special = name.startswith("__") and name not in ("__init__", "__file__")
            is_lazy = usage.externals.outside_name(node) in LAZY
            if is_lazy and getattr(user, "func", None) is node:
                yield not self._is_used_up(user)
            elif isinstance(node, ast.GeneratorExp):
                yield not self._is_used_up(node)
            else:
                yield is_special or is_lazy or isinstance(node, ast.Yield | ast.YieldFrom)

    def _is_used_up(self, iterator: ast.AST) -> bool:
        """Whether it goes straight to what runs through it, so that no variable holds it."""
        usage = self._usage
        match user := usage.parent[iterator]:
            case ast.For() | ast.Starred() | ast.Assign([ast.Tuple()]):
                return True
            case ast.comprehension(_, source):
                holder = usage.parent[user]
                return source is iterator and isinstance(holder, Comprehension)
            case ast.Call(callee, [first, *_]):
                name = usage.externals.outside_name(callee)
                is_joined = isinstance(getattr(callee, "value", None), ast.Constant)
                is_run_through = first is iterator and name in CONSUMING and len(user.args) == 1
                return name in LAZY or is_run_through or (is_joined and last_word(callee) == "join")
        return False


def _defaults(arguments: ast.arguments) -> list[ast.expr]:
    return [*arguments.defaults, *filter(None, arguments.kw_defaults)]
