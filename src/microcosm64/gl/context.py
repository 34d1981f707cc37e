"""The one current OpenGL context, and the lives of the objects in it."""

from __future__ import annotations

import ctypes
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, TypeVar
from weakref import WeakKeyDictionary

from microcosm64.errors import GLError
from microcosm64.gl.table import GL, Lookup, ptr, returned, sint, text, uint
from microcosm64.packing import authoring_only

log = logging.getLogger(__name__)

_RESET_STRATEGY, _LOSE_CONTEXT_ON_RESET, _CONTEXT_LOST = 0x8256, 0x8252, 0x0507
_QUERIES = (
    *("ReadPixels", "GetTexImage", "GetBufferSubData"),
    *("GetShaderiv", "GetProgramiv", "GetIntegerv", "CheckFramebufferStatus"),
)
"""A lost context leaves these unanswered, which would pass for a black frame or another fault."""

_Self = TypeVar("_Self", bound="Closing")


class Closing(ABC):
    """Something that can be closed, by `close()` or at the end of a `with` block."""

    @abstractmethod
    def close(self) -> None:
        """Give back what is held. Closing twice does no harm."""

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Context(Closing):
    """What the engine knows about the context that a window has just made current."""

    current: ClassVar[Context | None] = None

    def __init__(self, lookup: Lookup) -> None:
        GL.attach(lookup)
        Context.current = self
        self.resources: dict[Resource, None] = {}
        """Every object that is alive, oldest first."""
        self._group: ResourceGroup | None = None
        self.surface: Any = None
        """The surface that was last bound."""
        self.winding = "ccw"
        """That of the last draw."""
        self.frame_number = 0
        """One more for each of the renderer's frames, or two after a jump. Motion goes by it."""
        # The core profile draws nothing without a vertex array, even if it holds no data.
        self.empty_vertex_array = returned(GL.GenVertexArrays, 1)
        GL.PixelStorei(GL.PACK_ALIGNMENT, 1)
        GL.PixelStorei(GL.UNPACK_ALIGNMENT, 1)
        GL.Disable(GL.DITHER)
        self._reset_status: Any = (
            (not __debug__ or "GL_ARB_robustness" in self.extensions)
            and GL.integer(_RESET_STRATEGY) == _LOSE_CONTEXT_ON_RESET
            and GL.resolve("glGetGraphicsResetStatusARB", sint)
        )
        """The function that tells of a GPU reset, or False if this context has none."""
        self._is_lost = False
        for name in _QUERIES if __debug__ else ():
            getattr(GL, name).errcheck = self._checked
        if __debug__ and GL.version >= (4, 3):
            prototype = ctypes.CFUNCTYPE(None, uint, uint, uint, uint, sint, text, ptr)
            self._on_message = prototype(_log_debug_message)  # the driver holds no reference
            GL.DebugMessageCallback(self._on_message, None)
            GL.Enable(GL.DEBUG_OUTPUT)
            GL.Enable(GL.DEBUG_OUTPUT_SYNCHRONOUS)

    @cached_property
    def renderer(self) -> str:
        """The driver's name for the GPU."""
        name: bytes = GL.GetString(GL.RENDERER)
        return name.decode(errors="replace")

    @cached_property
    def extensions(self) -> frozenset[str]:
        count = GL.integer(GL.NUM_EXTENSIONS)
        return frozenset(GL.GetStringi(GL.EXTENSIONS, index).decode() for index in range(count))

    def close(self) -> None:
        if Context.current is self:
            for resource in reversed(list(self.resources)):
                resource.close()
            if __debug__ and GL.version >= (4, 3):
                GL.DebugMessageCallback(None, None)
            GL.attach(None)
            Context.current = None

    def _check_for_reset(self) -> None:
        """Raise if the GPU has been reset. The driver may say so only once."""
        if not __debug__:
            if self._reset_status and self._reset_status():
                raise SystemExit("the GPU was reset")
            return
        self._is_lost = self._is_lost or bool(
            self._reset_status() if self._reset_status else GL.GetError() == _CONTEXT_LOST
        )
        if self._is_lost:
            raise GLError(
                "the GPU was reset, and the OpenGL context is lost. The usual cause is a draw that "
                "takes seconds: look for an endless loop in a shader, or try a smaller size"
            )

    def _checked(self, result: object, *call: object) -> object:
        self._check_for_reset()
        return result

    def _take_errors(self) -> set[int]:
        """OpenGL keeps at most one of each of its eight errors, but a lost context has no last."""
        errors = set(islice(iter(GL.GetError, 0), 8))
        self._is_lost |= _CONTEXT_LOST in errors
        self._check_for_reset()
        return errors


def _log_debug_message(
    source: int, kind: int, number: int, severity: int, length: int, message: bytes, user: int
) -> None:
    # The compiler's complaints reach the user as a ShaderError, with their own line numbers.
    is_fault = source != GL.DEBUG_SOURCE_SHADER_COMPILER and kind in (
        GL.DEBUG_TYPE_ERROR,
        GL.DEBUG_TYPE_UNDEFINED_BEHAVIOR,
    )
    if Context.current and Context.current._is_lost:
        return  # every call fails from now on
    log.log(logging.ERROR if is_fault else logging.DEBUG, "%s", message.decode(errors="replace"))


def current_context() -> Context:
    """The context of the window that is open."""
    if not Context.current:
        raise GLError("there is no OpenGL context: open a window first, or do this in Scene.load()")
    return Context.current


@authoring_only
@contextmanager
def allocating(what: str) -> Iterator[None]:
    """Turn the driver's running out of memory inside the block into an error."""
    context = current_context()
    context._take_errors()
    yield
    if context._take_errors():
        raise GLError(f"the driver has no room for {what}: try a smaller size")


class Resource(Closing):
    """An OpenGL object.

    One that is made while a window is open is built at once, and is gone once it or the window
    is closed. One that is made before, at module level say, is only *declared*: it is built when
    its show loads or when it is first used, and again in each later window.
    """

    _unclaimed: ClassVar[MutableMapping[Resource, None]] = WeakKeyDictionary() if __debug__ else {}
    _handle = 0
    _owners: list[Context | ResourceGroup]

    def __init__(self) -> None:
        """Subclasses call this last, when `_create` has all that it needs."""
        self._declared = not Context.current
        if self._declared:
            Resource._unclaimed[self] = None
        else:
            self._adopt(self._create())

    @staticmethod
    def _claim_declared() -> list[Resource]:
        """The objects declared since the last call, which a new show takes as its own."""
        declared = list(Resource._unclaimed)
        Resource._unclaimed.clear()
        return declared

    @property
    def handle(self) -> int:
        """The object's OpenGL name."""
        return self._handle or self._build()

    def close(self) -> None:
        self._free()

    def _free(self) -> None:
        """The engine calls this while a show plays, so that a packed file needs no `close`."""
        if self._handle:
            self._delete(self._handle)
            self._handle = 0
            ResourceGroup.release(self)

    def _build(self) -> int:
        if not self._handle:
            if not self._declared:
                raise GLError(f"this {type(self).__name__} was closed, or its window was")
            current_context()
            self._adopt(self._create())
        return self._handle

    def _adopt(self, handle: int) -> None:
        self._handle = handle
        self._life = object()  # by which a user can tell that it has been built afresh
        ResourceGroup.adopt(self)

    @abstractmethod
    def _create(self) -> int:
        """Make the object and give its name, or raise and leave nothing behind."""

    @abstractmethod
    def _delete(self, handle: int) -> None: ...


@authoring_only
class ResourceGroup(Closing):
    """Objects that are closed together, such as all those that a show's scenes made.

    A packed file leaves that to the system.
    """

    def __init__(self) -> None:
        self.resources: dict[Resource, None] = {}

    @staticmethod
    def adopt(resource: Resource) -> None:
        """Give a new object to its context, and to any group that is collecting."""
        context = current_context()
        resource._owners = [context, *filter(None, [context._group])]
        for owner in resource._owners:
            owner.resources[resource] = None

    @staticmethod
    def release(resource: Resource) -> None:
        for owner in resource._owners:
            del owner.resources[resource]

    @staticmethod
    @contextmanager
    def temporary() -> Iterator[None]:
        """Whatever is built inside the block is closed at its end."""
        with ResourceGroup() as group, group.collecting():
            yield

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Whatever is built inside the block joins this group."""
        context = current_context()
        outer, context._group = context._group, self
        try:
            yield
        finally:
            context._group = outer

    def close(self) -> None:
        for resource in reversed(list(self.resources)):
            resource.close()
