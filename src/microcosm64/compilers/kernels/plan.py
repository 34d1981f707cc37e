"""A kernel with all that it reaches, as plain data: to be hashed, sent, and built again.

Numba's own cache misses a change to a callee or a global. A plan holds those by value, so its
digest is a key that cannot go stale.
"""

from typing import Any, NamedTuple

Layout = Any
"""How an element is stored, in the form that `numpy.dtype` takes. It pickles and prints."""


class Parameter(NamedTuple):
    name: str
    letter: str
    """As `MachineCode` has them."""
    layout: Layout = None
    size: int = 0
    is_array: bool = False


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]
    result: str

    @property
    def letters(self) -> str:
        return "".join(parameter.letter for parameter in self.parameters) + self.result


class Reference(NamedTuple):
    """A global that is not a plain constant. `kind` says how to make it again from `detail`."""

    kind: str
    detail: Any


class Function(NamedTuple):
    code: bytes
    defaults: tuple[Any, ...] | None
    names: dict[str, Any]
    """The globals and the free variables that it reads."""
    is_shared: bool
    """Whether code that is built for size keeps it out of line."""


class Plan(NamedTuple):
    functions: tuple[Function, ...]
    """Each comes after those that it calls, so the kernel is last."""
    signature: Signature
    digest: str
    """Of what the code does. Moving it, or editing a comment, changes nothing."""
