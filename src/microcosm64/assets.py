"""Files that a show reads as it is built, and that a packed file holds in their place."""

from collections.abc import Callable
from typing import TypeVar

from microcosm64.packing import baked_data

_T = TypeVar("_T")


def asset(name: object, read: Callable[[], _T]) -> _T:
    """What `read` gives, which must be plain data. `name` is the file's, as the user wrote it."""
    return baked_data(name, read)
