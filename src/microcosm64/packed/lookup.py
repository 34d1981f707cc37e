"""How a packed file finds what it has in place of files, programs and other modules' globals."""

from collections.abc import Callable
from typing import Any, NoReturn
from zlib import crc32

WindowError = SystemExit


def beside(file: object, path: str) -> str:
    """A name no longer leads anywhere, but it still tells one shader from another."""
    return str(path).rpartition("/")[2]


def key_of(code: object, defines: object, blocks: list[str]) -> int:
    """The packer works it out in the same way, for each program of the rehearsal."""
    return crc32(repr((code, defines, blocks)).encode()) >> 8


def next_of(table: dict[Any, list[Any]], key: object) -> Any:
    """What the rehearsal had under that key. If it had several, they come in their order."""
    values = table.get(key) or unrehearsed()
    return values.pop(0) if values[1:] else values[0]


def unrehearsed() -> NoReturn:
    raise SystemExit("this needs a shader or a file that was not packed")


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
