"""Helpers that the optimiser's output may call. They are bundled with it, if it does."""

from collections.abc import Callable
from typing import Any, NoReturn


class Absent:
    """Stands for what could not be packed, and seemed not to be needed.

    It may be called and passed on. To test it, go through it or show it stops the program.
    """

    def __call__(self, *arguments: object, **keywords: object) -> "Absent":
        return self

    def __bool__(self, *arguments: object) -> NoReturn:
        raise SystemExit("this needs a file or a library that was not packed")

    def __mro_entries__(self, bases: object) -> tuple[()]:
        return ()

    __getattr__ = __getitem__ = __add__ = __radd__ = __sub__ = __rsub__ = __call__
    __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __mod__ = __neg__ = __call__
    __iter__ = __eq__ = __repr__ = __format__ = __bool__


def looked_up(read: Callable[[], Any], error: type[Exception]) -> Any:
    """Another module's global, which that module may not have."""
    try:
        return read()
    except NameError:
        raise error from None
