"""Follows a kernel's bytecode to all that it uses, and refuses what is outside the subset."""

import builtins
import dis
import enum
import hashlib
import inspect
import marshal
import math
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from microcosm64.compilers.kernels.plan import Function, Plan, Reference
from microcosm64.kernels import c_calls
from microcosm64.kernels.frontend.signature import fault, signature_of

_BUILT_INS = "abs bool enumerate float int len max min pow range round zip".split()
_MISSING = object()
_ALLOCATING = {
    "BUILD_LIST": "a list",
    "BUILD_MAP": "a dict",
    "BUILD_CONST_KEY_MAP": "a dict",
    "BUILD_SET": "a set",
    "BUILD_STRING": "an f-string",
    "MAKE_FUNCTION": "a comprehension, a lambda or an inner function",
    "IMPORT_NAME": "an import",
    "STORE_GLOBAL": "a global that changes",
    "YIELD_VALUE": "yield",
    "PUSH_EXC_INFO": "try or with",
}


def plan_of(function: Callable[..., Any]) -> Plan:
    signature, walk = signature_of(function), _Walk()
    walk.add(function)
    essence: list[Any] = [sys.version_info[:2], signature]
    for each in walk.functions:
        code = marshal.loads(each.code)
        essence += code.co_code, code.co_consts, code.co_names, code.co_varnames, *each[1:]
    return Plan(
        tuple(walk.functions), signature, hashlib.sha256(repr(essence).encode()).hexdigest()
    )


class _Walk:
    def __init__(self) -> None:
        self.functions: list[Function] = []
        self._numbers: dict[Callable[..., Any], int | None] = {}

    def add(self, function: Callable[..., Any]) -> int:
        if function not in self._numbers:
            self._numbers[function] = None  # under way
            names = self._names(function)
            self._numbers[function] = len(self.functions)
            code = marshal.dumps(function.__code__)
            is_shared = hasattr(function, "is_shared")
            self.functions.append(Function(code, function.__defaults__, names, is_shared))
        number = self._numbers[function]
        if number is None:
            raise fault(function, f"{function.__name__} calls itself: a kernel cannot recurse")
        return number

    def _names(self, function: Callable[..., Any]) -> dict[str, Any]:
        scope = {
            **vars(builtins),
            **function.__globals__,
            **inspect.getclosurevars(function).nonlocals,
        }
        names: dict[str, Any] = {}
        # The module that was just loaded, if one was, and the attributes taken from it so far.
        owner: tuple[Any, dict[str, Any]] | None = None
        for step in dis.get_instructions(function):
            name, line = step.argval, step.positions and step.positions.lineno
            if step.opname in _ALLOCATING:
                raise fault(function, f"a kernel cannot have {_ALLOCATING[step.opname]}", line)
            if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
                value, into = scope.get(name, _MISSING), names
            elif owner and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                value, into = getattr(owner[0], name, _MISSING), owner[1]
            else:
                owner = owner if step.opname == "EXTENDED_ARG" else None
                continue
            if value is _MISSING:
                raise fault(function, f"{name} is not defined", line)
            if isinstance(value, ModuleType | enum.EnumMeta):
                owner = value, into.setdefault(name, Reference("namespace", {})).detail
            else:
                owner, into[name] = None, self._described(value)
                if into[name] is NotImplemented and name in vars(builtins):
                    problem = f"a kernel cannot use {name}: it has {', '.join(_BUILT_INS)}"
                    raise fault(function, problem, line)
                if into[name] is NotImplemented:
                    problem = f"a kernel cannot use {name}, which is a {type(value).__name__}"
                    raise fault(function, f"{problem}: pass tables and state as arguments", line)
        return names

    def _described(self, value: Any) -> Any:
        if value is c_calls.call:
            return Reference("foreign call", None)
        if isinstance(function := getattr(value, "python", value), FunctionType):  # of a kernel
            return Reference("function", self.add(function))
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, int | float):
            return int(value) if isinstance(value, int) else float(value)
        if _is_plain_named_tuple(value):
            return Reference("tuple type", (value.__name__, value._fields))
        if type(value) is tuple or _is_plain_named_tuple(type(value)):
            items = tuple(map(self._described, value))
            kind = None if type(value) is tuple else self._described(type(value))
            return NotImplemented if NotImplemented in items else Reference("tuple", (kind, items))
        name = getattr(value, "__name__", "")
        if getattr(math, name, None) is value:
            return Reference("math", name)
        is_error = isinstance(value, type) and issubclass(value, Exception)
        if getattr(builtins, name, None) is value and (name in _BUILT_INS or is_error):
            return Reference("builtins", name)
        return NotImplemented


def _is_plain_named_tuple(kind: Any) -> bool:
    """Numba would take a vector's + as a tuple's, and join where Python adds."""
    is_named_tuple = isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields")
    return is_named_tuple and kind.__add__ is tuple.__add__ and kind.__mul__ is tuple.__mul__
