"""A kernel's parameters, from its annotations, and the check of each call against them."""

import ctypes
import functools
import inspect
import operator
from collections.abc import Callable
from numbers import Real
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from microcosm64.compilers.kernels.plan import Layout, Parameter, Signature
from microcosm64.errors import ArgumentError, KernelError, brief
from microcosm64.kernels.types import Array, stored_as
from microcosm64.paths import shown

_LETTERS = {float: "d", int: "q", bool: "?"}


def fault(function: Callable[..., Any], problem: str, line: int | None = None) -> KernelError:
    code = function.__code__
    return KernelError(f"{shown(Path(code.co_filename))}:{line or code.co_firstlineno}: {problem}")


@functools.cache
def layout_of(kind: Any) -> Layout:
    if issubclass(kind, ctypes.Array):
        return layout_of(kind._type_), kind._length_
    if issubclass(kind, ctypes.Structure):
        return [(field[0], layout_of(field[1])) for field in kind._fields_]
    return _number_layout(kind._type_, ctypes.sizeof(kind))


def _number_layout(code: str, size: int) -> str:
    """Such as "f4". Platforms differ in whether 64 bits are an l or a q."""
    family = "f" if code in "fd" else "b" if code == "?" else "u" if code.isupper() else "i"
    return f"{family}{size}" if code in "fd?bBhHiIlLqQ" else code


def signature_of(function: Callable[..., Any]) -> Signature:
    hints = get_type_hints(function, include_extras=True)
    parameters = []
    for name, declared in inspect.signature(function).parameters.items():
        hint = hints.get(name)
        is_array = get_origin(hint) is Array
        kind = stored_as(get_args(hint)[0] if is_array else hint)
        if declared.kind > declared.POSITIONAL_OR_KEYWORD:
            raise fault(function, f"a kernel cannot have *args, **kwargs or keyword-only {name}")
        if hint in _LETTERS:
            parameters.append(Parameter(name, _LETTERS[hint]))
        elif kind and (is_array or issubclass(kind, ctypes.Structure)):
            parameters.append(Parameter(name, "p", layout_of(kind), ctypes.sizeof(kind), is_array))
        else:
            raise fault(function, f"annotate {name} as float, int, bool, a @record or Array[...]")
    result = hints.get("return", type(None))
    if result is not type(None) and result not in _LETTERS:
        raise fault(function, "a kernel returns a float, an int, a bool or None")
    return Signature(tuple(parameters), _LETTERS.get(result, "x"))


def checking_arguments(
    function: Callable[..., Any], signature: Signature, bind: Callable[..., Any]
) -> Callable[..., Any]:
    """`bind`, called as `function` is. A buffer of the wrong kind never reaches it."""
    binder, name = inspect.signature(function), function.__name__

    def checked_bind(*arguments: Any, **keywords: Any) -> Any:
        if keywords or len(arguments) != len(signature.parameters):
            try:
                bound = binder.bind(*arguments, **keywords)
            except TypeError as error:
                raise TypeError(f"{name}(): {error}") from None
            bound.apply_defaults()
            arguments = bound.args
        values = [
            _checked(name, *pair) for pair in zip(signature.parameters, arguments, strict=True)
        ]
        run = bind(*values)

        def call() -> Any:
            try:
                return run()
            except IndexError as error:
                raise IndexError(f"in the kernel {name}: {error}") from None

        return call

    return checked_bind


def _checked(kernel: str, parameter: Parameter, value: Any) -> Any:
    try:
        if parameter.letter == "p" and _fits(parameter, value):
            return value
        if parameter.letter == "d" and isinstance(value, (float, Real)):
            return float(value)
        if parameter.letter == "q" and -(2**63) <= operator.index(value) < 2**63:
            return operator.index(value)
        if parameter.letter == "?" and value in (True, False):
            return bool(value)
    except (TypeError, ValueError):  # the second is an array's, when asked for one truth
        pass
    wanted = {"d": "a number", "q": "an int of 64 bits", "?": "a bool"}.get(parameter.letter)
    if not wanted:
        is_numbers = isinstance(parameter.layout, str)
        element = _element_name(parameter.layout) if is_numbers else "its record"
        wanted = f"a flat, writable array of {element}" if parameter.is_array else element
    raise ArgumentError(
        f"{kernel}: {parameter.name} must be {wanted}, not {brief(value)}{_flaw(value)}"
    )


def _element_name(layout: str) -> str:
    """Such as "float32"."""
    import numpy as np

    return np.dtype(layout).name


def _flaw(value: Any) -> str:
    """What its type and shape do not show."""
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        return ""
    if view.ndim and not view.c_contiguous:
        return " (a slice with gaps)"
    return " (read-only)" if view.ndim and view.readonly else ""


def _fits(parameter: Parameter, value: Any) -> bool:
    if not isinstance(parameter.layout, str):
        kind: Any = type(value)
        if parameter.is_array:
            kind = kind._type_ if isinstance(value, ctypes.Array) else object
        return issubclass(kind, ctypes.Structure) and layout_of(kind) == parameter.layout
    view = memoryview(value)
    is_flat = view.c_contiguous and view.ndim == 1 and not view.readonly
    return is_flat and _number_layout(view.format.lstrip("@=<"), view.itemsize) == parameter.layout
