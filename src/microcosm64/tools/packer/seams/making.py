"""What is only for finding GLSL, or for the convenience of calling a kernel."""

from collections.abc import Callable
from typing import Any

from microcosm64.kernels.loader import MachineCode

WindowError = SystemExit


def beside(file: object, path: str) -> str:
    """A name no longer leads anywhere, but it still tells one shader from another."""
    return path


class Keyworded:
    """A kernel that has defaults, or is given keywords. `ordered` has its parameters."""

    def __init__(self, code: MachineCode, ordered: Callable[..., tuple[Any, ...]]) -> None:
        self._code, self._ordered = code, ordered

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._code.bind(*self._ordered(*arguments, **keywords))()

    def bind(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._code.bind(*self._ordered(*arguments, **keywords))
