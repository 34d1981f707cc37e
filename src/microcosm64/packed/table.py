"""The OpenGL function table. The packer has put each constant where it is used."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, c_int
from typing import Any

from microcosm64.gl.constants import Constants
from microcosm64.gl.table import returned
from microcosm64.packed.generated import TYPES


class Table:
    def attach(self, lookup: Callable[[str], int]) -> None:
        self._lookup = lookup

    def resolve(self, name: str, *types: Any, since: object = None) -> Any:
        return CFUNCTYPE(*types)(self._lookup(name))

    def integer(self, name: int) -> int:
        return returned(self.GetIntegerv, name)

    @property
    def version(self) -> tuple[int, int]:
        return self.integer(Constants.MAJOR_VERSION), self.integer(Constants.MINOR_VERSION)

    def require(self, version: object, feature: object) -> None:
        """A driver that is too old cannot build the shaders, and that is what is said."""

    def __getattr__(self, name: str) -> Any:
        function = CFUNCTYPE(*TYPES.get(name, [c_int]))(self._lookup("gl" + name))
        setattr(self, name, function)
        return function


GL = Table()
