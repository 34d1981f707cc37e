"""Every error that the engine raises on purpose. The message says what to do about it."""

from collections.abc import Iterable
from pathlib import Path


class MicrocosmError(Exception):
    """The base of all the engine's errors."""


class ArgumentError(MicrocosmError, ValueError):
    """A value is of the wrong kind or out of range. The message names the argument."""


class GLError(MicrocosmError):
    """The driver cannot do what was asked, or an object was used without its context."""


class ShaderError(MicrocosmError):
    """GLSL could not be read or built. Each line of the message is `path:line: problem`."""

    def __init__(self, message: str, files: Iterable[Path] = ()) -> None:
        super().__init__(message)
        self.files = frozenset(files)
        """The files that were read or looked for: a change to any of them may mend the fault."""


class WindowError(MicrocosmError):
    """There is no display, no EGL, or no driver that gives an OpenGL 3.3 context."""


class SourceError(MicrocosmError):
    """A source, or a file that it needs, is missing or is not what it should be."""


class OutputError(MicrocosmError):
    """A film or picture could not be written. Whatever was at its path is still there."""


class KernelError(MicrocosmError):
    """A kernel is outside the subset that compiles. The message is `path:line: problem`."""


class PackError(MicrocosmError):
    """A production cannot be packed, is too large, or does not do the same once it is packed."""


def suggestion(name: object, known: Iterable[object], likeness: float = 0.6) -> str:
    """Such as " (did you mean 'kick'?)", to end a message with. It is empty if none is close."""
    from difflib import get_close_matches

    names = [each for each in known if isinstance(each, str) and each != name]
    close = get_close_matches(name, names, 1, likeness) if isinstance(name, str) else []
    return f" (did you mean {close[0]!r}?)" if close else ""
