"""All that the runtime has to do with the packer. While a piece is made, none of it has an effect.

A packed file leaves out `if __debug__:` blocks, calls to `checks`, and calls to what is marked
`@authoring_only`. It has stored values in place of `baked_constant`, `baked_data` and `FEATURES`.
The rest needs no mark: the optimiser drops whatever a production never constructs or passes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

_T = TypeVar("_T")

NEVER_PACKED = (
    "__main__ lazy tools compilers formats files kernels.frontend audio.files audio.midi_reader "
    "gl.program_source "
    "platform.glfw_window platform.portaudio show.shader.loading show.shader.video"
).split()
"""The packages and modules that may use libraries and files. All the rest is the runtime."""

observer: Callable[..., None] | None = None
"""Set by the packer while it rehearses a show, to hear each `report`."""


class Features(NamedTuple):
    """What the player works out for each frame. `tools/packer/features.py` finds what is needed."""

    mouse: bool = True
    keys: bool = True
    frame_count: bool = True
    """The frame's index, and the frame rate."""
    date: bool = True


FEATURES = Features()


def authoring_only(definition: _T) -> _T:
    """Marks a function, or all the methods of a class, that a packed file can do without.

    There a call to it gives None, and a `with` on it only runs its block. Unlike `__debug__`,
    this is for what must still work under `python -O`.
    """
    return definition


def baked_constant(value: _T) -> _T:
    """Marks a value that follows from how the show is built, and not from time, input or machine.

    If it was the same throughout the packer's rehearsal, the packed file has it as a constant.
    """
    report("constant", value)
    return value


def baked_data(name: object, read: Callable[[], _T]) -> _T:
    """Marks what is read from a file as a show is built. A packed file has it as a literal.

    It may hold the engine's classes and functions too, and the file then has only those.
    `name` tells it from whatever else the same line reads.
    """
    report("data", name, value := read())
    return value


def report(event: str, *details: Any) -> None:
    """Tell the packer's rehearsal, if this is one, of something that the production does."""
    if observer:
        observer(event, *details)


def is_runtime(module: str) -> bool:
    """Whether a module is one of ours that a packed file may hold."""
    package, _, path = module.partition(".")
    is_left_out = any(f"{path}.".startswith(f"{each}.") for each in NEVER_PACKED)
    return package == "microcosm64" and not is_left_out
