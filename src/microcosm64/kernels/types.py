"""What a kernel's parameters can be: numbers, records, and flat arrays of either."""

import ctypes
from collections.abc import Callable, Iterator
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Protocol,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

from microcosm64.errors import ArgumentError, brief

_T = TypeVar("_T")

# How a number is stored in an array or a record. A plain float or int takes 64 bits.
f32 = Annotated[float, ctypes.c_float]
i16 = Annotated[int, ctypes.c_int16]
i32 = Annotated[int, ctypes.c_int32]
u8 = Annotated[int, ctypes.c_uint8]
u32 = Annotated[int, ctypes.c_uint32]

SCALARS: dict[Any, Any] = {float: ctypes.c_double, int: ctypes.c_int64, bool: ctypes.c_bool}


class Array(Protocol[_T]):
    """A flat, writable buffer that knows its length: an array.array, a NumPy array, a bytearray,
    or the result of `records`. As a record's field, it is `Annotated[Array[f32], 16]`."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[_T]: ...

    @overload
    def __getitem__(self, index: int, /) -> _T: ...

    @overload
    def __getitem__(self, index: slice, /) -> "Array[_T]": ...

    def __setitem__(self, index: int, value: _T, /) -> None: ...


def stored_as(annotation: Any) -> Any:
    """The ctypes type in which an annotated value is stored, or None if it has none."""
    if get_origin(annotation) is Annotated:
        inner, detail = get_args(annotation)[:2]
        if get_origin(inner) is not Array:
            return detail if inner in SCALARS and isinstance(detail, type) else None
        element = stored_as(get_args(inner)[0])
        return element * detail if element and isinstance(detail, int) else None
    is_record = isinstance(annotation, type) and issubclass(annotation, ctypes.Structure)
    return annotation if is_record else SCALARS.get(annotation)


def _record(cls: type) -> type:
    """A class of annotated fields as a C struct, which Python, kernels and the GPU all share.

    Its fields start at zero, unless given to the constructor.
    """
    annotations = get_type_hints(cls, include_extras=True)
    fields = [(name, stored_as(annotation)) for name, annotation in annotations.items()]
    for name, kind in fields:
        if not kind or name in vars(cls):
            raise ArgumentError(
                f"{cls.__name__}.{name} must be a number, a record or "
                "Annotated[Array[...], length], with no default"
            )
    members = {name: value for name, value in vars(cls).items() if not name.endswith("__")}
    members |= {"_fields_": fields, "__doc__": cls.__doc__, "__module__": cls.__module__}
    if __debug__:  # a misspelt field is an error, but ctypes wants a __dict__ to copy a record
        members |= {"__slots__": (), "__dict__": property(lambda _: {})}
    return type(cls.__name__, (ctypes.Structure,), members)


if TYPE_CHECKING:
    from dataclasses import dataclass as record
else:
    record = _record

__all__ = ["record"]


def records(kind: Callable[..., _T], count: int) -> Array[_T]:
    """An array of `count` records, all zero."""
    if not (isinstance(kind, type) and issubclass(kind, ctypes.Structure)) or count < 0:
        given = f"{brief(kind)}, {brief(count)}"
        raise ArgumentError(f"records takes a @record class and a count, not {given}")
    array: Array[_T] = (kind * count)()
    return array
