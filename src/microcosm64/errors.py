"""Every error that the engine raises on purpose. The message says what to do about it."""

import re
import struct
from collections.abc import Iterable, Sized
from pathlib import Path
from typing import Any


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

    if not isinstance(name, str):
        return ""
    names = [each for each in known if isinstance(each, str) and each != name]
    close = get_close_matches(name, names, 1, likeness)
    return f" (did you mean {close[0]!r}?)" if close else ""


def brief(value: object) -> str:
    """A value for a message, in one short line. An array is described, and not listed."""
    import reprlib

    class Brief(reprlib.Repr):
        def repr1(self, value: Any, level: int) -> str:
            if hasattr(value, "dtype") and not isinstance(value, Sized):  # one NumPy number
                return repr(value.item())
            if array := _array_words(value):
                return array
            if isinstance(value, tuple) and level > 0:  # a Vec3, say
                return super().repr1(tuple(value), level)
            text = " ".join(super().repr1(value, level).split())
            return _a(type(value).__name__) if re.fullmatch(r"<.*0x\w+>", text) else text

    words = Brief()
    words.maxlevel, words.maxstring, words.maxother = 2, 60, 80
    words.maxlist = words.maxtuple = words.maxset = 4
    text = words.repr(value)
    if len(text) > 80 or (isinstance(value, list | tuple) and len(value) > 4):
        count = f" of {len(value)}" if isinstance(value, Sized) else ""
        return _a(type(value).__name__) + count + (f", {text}" if len(text) <= 60 else "")
    return text


def number_type(code: str) -> str:
    """NumPy's name for the items of a struct code: "float64" for "d"."""
    letter = code.lstrip("@=<>!")
    families = {"float": "efd", "int": "bhilqn", "uint": "BHILQN"}
    for family, letters in families.items():
        if letter in tuple(letters):
            order = "big-endian " if code[0] in ">!" else ""
            return f"{order}{family}{8 * struct.calcsize(letter)}"
    others = {"?": "bool", "Z": "complex", "T": "records", "O": "objects", "g": "longdouble"}
    return others.get(letter[:1], "text")


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "AEIOaeio" else f"a {noun}"


def _array_words(value: Any) -> str:
    """Empty unless it is an array."""
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        return ""
    if isinstance(value, bytes | bytearray):
        return f"{view.nbytes} bytes"
    if not isinstance(value, Sized):  # a record
        return _a(type(value).__name__)
    shape = f"{len(view)} long" if view.ndim == 1 else f"shaped {view.shape}"
    return f"an array of {number_type(view.format)}, {shape}"
