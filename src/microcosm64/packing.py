"""How the engine tells the packer what a production can do without.

While a piece is made these change nothing. The packer puts constants in their place, and the
tree shaker then drops whatever hung on them.
"""

from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")

NEVER_PACKED = (
    "__main__ tools compilers formats files kernels.frontend audio.files platform.glfw_window "
    "platform.portaudio show.shader.loading show.shader.video"
).split()
"""The packages and modules that may use libraries and files. All the rest is the runtime."""

PACKED = False
"""True in a packed file, which cannot pause, seek or reload, and has no tools."""

witness: Callable[[object], None] | None = None
recorder: Callable[[object, object], None] | None = None
"""Both are set by the packer while it rehearses a show."""


def mentioned(*words: str) -> bool:
    """In a packed file: whether the production's Python, or any minified GLSL, has one of them."""
    return True


def recorded(name: object, read: Callable[[], _T]) -> _T:
    """Marks what is read from a file as a show is built. A packed file has it as a literal.

    `name` tells it from whatever else the same line reads.
    """
    value = read()
    if recorder:
        recorder(name, value)
    return value


def settled(value: _T) -> _T:
    """Marks a value that follows from how the show is built, and not from time, input or machine.

    If it was the same throughout the packer's rehearsal, the packed file has it as a constant.
    """
    if witness:
        witness(value)
    return value


def is_runtime(module: str) -> bool:
    """Whether a module is one of ours that a packed file may hold."""
    package, _, path = module.partition(".")
    is_left_out = any(f"{path}.".startswith(f"{each}.") for each in NEVER_PACKED)
    return package == "microcosm64" and not is_left_out
