"""Imports that wait until they are needed: a package's public names, and an extra's libraries."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from microcosm64.errors import ArgumentError

_IMPORT = r"(?m)^    from (microcosm64[\w.]*) import (\([^)]*\)|.*)"


def lazy_exports(package: dict[str, Any]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Its `__getattr__` and `__dir__`. They go by the imports that it has for a type checker."""
    with open(package["__file__"], encoding="utf-8") as file:
        imports = re.findall(_IMPORT, file.read())
    homes = {name: module for module, names in imports for name in re.findall(r"\w+", names)}

    def get(name: str) -> Any:
        own = f"{package['__name__']}.{name}"
        if homes.get(name, package["__name__"]) != package["__name__"]:
            package[name] = getattr(__import__(homes[name], fromlist=[name]), name)
        elif name.isidentifier() and name[0] != "_" and find_spec(own):
            import_module(own)
        else:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        return package[name]

    return get, lambda: sorted({*package, *homes})


def import_all(package: ModuleType) -> None:
    for name in package.__all__:
        getattr(package, name)


@contextmanager
def from_extra(name: str, who: str) -> Iterator[None]:
    """For imports that need that extra. If it is missing, the error says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ArgumentError(f'{who} need {error.name}: pip install "microcosm64[{name}]"') from None
