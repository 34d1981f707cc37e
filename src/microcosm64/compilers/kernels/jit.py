"""A plan, compiled by Numba."""

import builtins
import collections
import functools
import hashlib
import importlib
import marshal
import os
import re
from collections.abc import Callable
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from microcosm64.compilers.kernels.plan import Parameter, Plan, Reference
from microcosm64.errors import KernelError
from microcosm64.paths import shown

SHARED = "_is_shared"
"""In the symbol of a function that is marked so."""
_NUMBERS = {"d": numba.float64, "q": numba.int64, "?": numba.boolean, "x": numba.void}
_MEANINGS = {
    "NRT required": "it would allocate, as a copy between slices does: write a loop",
    "to none for": "the kernel returns a value, so annotate its result",
    "Can only insert": "set an array field one element at a time",
    "cannot store": "set an array field one element at a time",
}


def compiled(plan: Plan, *, checked: bool, freestanding: bool = False) -> Any:
    """Numba's dispatcher for the kernel. There is no fastmath, which would change its bits."""
    # Without its runtime Numba cannot allocate, which holds a kernel to the subset either way.
    options = {"error_model": "numpy", "_nrt": False, "boundscheck": checked, "nogil": True}
    bare = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    built: list[Any] = []
    for each in plan.functions:
        code = marshal.loads(each.code)
        names = {name: _rebuilt(value, built) for name, value in each.names.items()}
        cells = tuple(CellType(names[name]) for name in code.co_freevars)
        scope = {"__builtins__": builtins, "__name__": __name__} | names
        function = FunctionType(code, scope, None, each.defaults, cells)
        # Numba's cache goes by this name, and what it stores imports this module by its own.
        key = hashlib.sha256(f"{plan.digest}{__name__}".encode()).hexdigest()[:16]
        function.__qualname__ = f"{code.co_name}_{len(built)}_{key}_{checked}"
        function.__qualname__ += SHARED * each.is_shared
        if each is plan.functions[-1] and not freestanding:
            built.append(numba.njit(cache=os.path.isfile(code.co_filename), **options)(function))
        else:
            built.append(numba.njit(**options, **bare)(function))
    parameters = map(_numba_type, plan.signature.parameters)
    try:
        built[-1].compile(_NUMBERS[plan.signature.result](*parameters))
    except (NumbaError, UnsupportedBytecodeError, KeyError) as error:
        raise _explained(error, plan) from None
    return built[-1]


def binder_of(plan: Plan) -> Callable[..., Any]:
    """As `MachineCode.bind`."""
    dispatcher = compiled(plan, checked=True)
    dispatcher.disable_compile()

    def converted(parameter: Parameter, value: Any) -> Any:
        if parameter.letter != "p":
            return value
        array = np.frombuffer(value, _dtype(parameter))
        return array if parameter.is_array else array[0]

    parameters = plan.signature.parameters
    return lambda *values: functools.partial(dispatcher, *map(converted, parameters, values))


def callback_of(plan: Plan) -> tuple[int, object]:
    """The address of the C function that Numba makes beside each of its own, and its owner."""
    (result,) = compiled(plan, checked=True).overloads.values()
    return result.library.get_pointer_to_function(result.fndesc.llvm_cfunc_wrapper_name), result


def _dtype(parameter: Parameter) -> Any:
    return np.dtype(parameter.layout, align=True)


def _numba_type(parameter: Parameter) -> Any:
    if parameter.letter != "p":
        return _NUMBERS[parameter.letter]
    element = numba.from_dtype(_dtype(parameter))
    return numba.types.Array(element, 1, "C") if parameter.is_array else element


_tuple_type = functools.cache(collections.namedtuple)


def _foreign_call(typing: Any, address: Any, first: Any, second: Any, third: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(64)
        function = builder.inttoptr(arguments[0], ir.FunctionType(word, [word] * 3).as_pointer())
        return builder.call(function, arguments[1:])

    return numba.int64(*[numba.int64] * 4), emit


def _rebuilt(value: Any, functions: list[Any]) -> Any:
    if not isinstance(value, Reference):
        return value
    match value.kind:
        case "function":
            return functions[value.detail]
        case "namespace":
            module = ModuleType("namespace")
            vars(module).update({name: _rebuilt(v, functions) for name, v in value.detail.items()})
            return module
        case "tuple type":
            return _tuple_type(*value.detail)
        case "tuple":
            items = [_rebuilt(item, functions) for item in value.detail[1]]
            return _rebuilt(value.detail[0], functions)(*items) if value.detail[0] else tuple(items)
        case "foreign call":
            return numba.extending.intrinsic(_foreign_call)
        case module_name:
            return getattr(importlib.import_module(module_name), value.detail)


def _explained(error: Exception, plan: Plan) -> KernelError:
    """Numba's pages of explanation as one line, at the innermost place in the user's code."""
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    codes = [marshal.loads(each.code) for each in plan.functions]
    files = {os.path.abspath(code.co_filename) for code in codes}
    places = [
        (os.path.abspath(file), line) for file, line in re.findall(r'File "(.*)", line (\d+)', text)
    ]
    kernel = codes[-1].co_filename, codes[-1].co_firstlineno
    file, line = next((place for place in places if place[0] in files), kernel)
    lines = [each.strip(" >") for each in text.splitlines() if each.strip()]
    lines = [each for each in lines if not each.startswith("Failed in")]
    problem = f"there is no {lines[1]}" if lines[0].startswith("No implementation") else lines[0]
    if isinstance(error, KeyError):
        problem = f"the record has no field {error}"
    for sign, meaning in _MEANINGS.items():
        problem = meaning if sign in text else problem
    return KernelError(f"{shown(Path(file))}:{line}: this does not compile: {problem}")
