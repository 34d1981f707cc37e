"""What EGL and GLX have in common."""

import ctypes
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from microcosm64.gl.table import GL, Lookup
from microcosm64.platform.libraries import Handle, int_array

GL_VERSIONS = (4, 5), (4, 1), (3, 3)
"""Tried in turn, since some drivers give exactly the version that is asked for."""


class GlApi(ABC):
    """A library that makes OpenGL contexts, and the one that has been made with it."""

    @abstractmethod
    def lookup(self, name: str) -> int | None:
        """The address of a function of OpenGL's, or of the library's."""

    @abstractmethod
    def open(self, display: Handle, visual: int, window: Any, vsync: bool) -> bool:
        """Make a core context current, on an X `window` of that `visual`. Says whether it is."""

    @abstractmethod
    def swap(self) -> None: ...

    @abstractmethod
    def release(self) -> None:
        """Undo `open`, whether or not it worked. Until then no other API can have a context."""


def context_attributes(major: int, minor: int, strategy: int, lose: int, end: int) -> Iterator[Any]:
    """The lists to ask for a context with, best first, in the API's own numbers.

    A driver tells of a GPU reset only if the reset `strategy` is to `lose` the context, and not
    every driver has that. The profile is core by default.
    """
    for version in GL_VERSIONS:
        for reset in (strategy, lose), ():
            yield int_array(major, version[0], minor, version[1], *reset, end)


def is_software(lookup: Lookup) -> bool:
    """Whether the current context draws on the CPU: with llvmpipe or softpipe, even under zink."""
    get_string: Any = lookup("glGetString")
    return b"pipe" in ctypes.CFUNCTYPE(ctypes.c_char_p)(get_string)(GL.RENDERER)
