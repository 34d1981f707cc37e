"""How a packed file finds what it has in place of files and programs."""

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
