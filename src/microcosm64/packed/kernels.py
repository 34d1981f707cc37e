"""What stands in for a kernel: its machine code, and a way to call that with keywords."""

from collections.abc import Callable
from typing import Any

from microcosm64.kernels.loader import MachineCode


class Keyworded:
    """A kernel that has defaults, or is given keywords. `ordered` has its parameters."""

    def __init__(self, code: MachineCode, ordered: Callable[..., tuple[Any, ...]]) -> None:
        self._code, self._ordered = code, ordered

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._code.bind(*self._ordered(*arguments, **keywords))()

    def bind(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._code.bind(*self._ordered(*arguments, **keywords))
