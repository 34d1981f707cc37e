"""What programs draw into: a window's screen, or a target whose textures can then be read."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Sized
from numbers import Real
from typing import Any, Literal

from microcosm64 import checks
from microcosm64.errors import ArgumentError, GLError, brief
from microcosm64.gl.context import Resource, current_context
from microcosm64.gl.conversion import pointer
from microcosm64.gl.table import GL, delete, returned
from microcosm64.gl.texture import Filter, Format, Texture, Wrap

ColorFormat = Literal["r8", "rgba8", "rgba16f", "rgba32f"]


class Surface(ABC):
    """A framebuffer and its size in pixels."""

    size: tuple[int, int]
    jitter = (0.0, 0.0)
    """How far, in pixels, a full-screen pass into this surface shifts its `uv`."""

    _is_deep = False
    """Whether it is for a film of more than 8 bits."""
    _drawn: Texture | None = None
    uniforms: dict[str, Any]
    """Set for every program that draws here and has them, as a camera's are."""

    @property
    @abstractmethod
    def handle(self) -> int:
        """The framebuffer's OpenGL name."""

    def bind(self) -> None:
        """Make this the place where OpenGL draws, with a viewport that covers it."""
        GL.BindFramebuffer(GL.FRAMEBUFFER, self.handle)
        GL.Viewport(0, 0, *self.size)
        current_context().surface = self

    def clear(self, color: Sequence[float] = (0.0, 0.0, 0.0, 1.0)) -> None:
        """Fill with an RGB or RGBA colour, and put the depth, if any, at the far plane."""
        if __debug__ and not _is_color(color):
            raise ArgumentError(f"a color is three or four numbers, not {brief(color)}")
        self.bind()
        GL.ClearColor(*(*color, 1.0)[:4])
        GL.DepthMask(True)  # an earlier draw's mask would keep the old depth
        GL.Clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT)

    def copy_to(self, other: "Surface", area: tuple[int, int, int, int] | None = None) -> None:
        """Stretch the colour over `other`, or over its `area`: (left, bottom, width, height)."""
        checks.kind("the destination", other, Surface)
        left, bottom, width, height = area or (0, 0, *other.size)
        source, destination = self.handle, other.handle
        GL.BindFramebuffer(GL.READ_FRAMEBUFFER, source)
        GL.BindFramebuffer(GL.DRAW_FRAMEBUFFER, destination)
        corners = left, bottom, left + width, bottom + height
        filter = GL.NEAREST if (width, height) == self.size else GL.LINEAR
        GL.BlitFramebuffer(0, 0, *self.size, *corners, GL.COLOR_BUFFER_BIT, filter)

    def read(self, into: bytearray | None = None) -> bytearray:
        """The picture as RGBA8, top row first. Passing `into` saves allocating it."""
        width, height = self.size
        is_deep = self._is_deep
        row, kind = (width * 8, GL.UNSIGNED_SHORT) if is_deep else (width * 4, GL.UNSIGNED_BYTE)
        pixels = bytearray(row * height) if into is None else into
        if len(pixels) != row * height:
            raise ArgumentError(f"into must be {row * height} bytes long, not {len(pixels)}")
        view = memoryview(pixels)
        GL.BindFramebuffer(GL.READ_FRAMEBUFFER, self.handle)
        # Mesa can turn the rows round while it copies them, which saves a second copy.
        driver_flips = "GL_MESA_pack_invert" in current_context().extensions
        if driver_flips:
            GL.PixelStorei(GL.PACK_INVERT_MESA, True)
        GL.ReadPixels(0, 0, width, height, GL.RGBA, kind, pointer(view))
        if driver_flips:
            GL.PixelStorei(GL.PACK_INVERT_MESA, False)
        else:
            view[:] = b"".join(view[y * row : (y + 1) * row] for y in reversed(range(height)))
        return pixels

    def _like(self, size: tuple[int, int]) -> "Target":
        """A new target that keeps as many bits as this does."""
        return Target(size)

    def _before_draw(self, program: Any) -> None:  # noqa: B027 (most have nothing to do)
        """Called once the program is in use and this surface is bound."""


def _is_color(color: Any) -> bool:
    has_channels = isinstance(color, Sized) and len(color) in (3, 4)
    return has_channels and all(isinstance(part, float | Real) for part in color)


class Screen(Surface):
    """A window's own framebuffer. The window keeps its size up to date."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size, self.uniforms = size, {}

    @property
    def handle(self) -> int:
        return 0


class _Attachment(Texture):
    def _first_texels(self) -> None:
        """Nothing to upload: clearing the target is much quicker."""


class Target(Resource, Surface):
    """An off-screen surface, which starts as transparent black.

    With `depth` it has a 24-bit depth texture too, and with `format=None` only that. A program
    that is given the target as a sampler's value reads its colour, or else its depth.
    """

    def __init__(
        self,
        size: tuple[int, int],
        format: ColorFormat | None = "rgba8",
        *,
        depth: bool = False,
        filter: Filter = "linear",
        wrap: Wrap = "clamp",
    ) -> None:
        checks.size(size)
        checks.choice("format", format, ("r8", "rgba8", "rgba16f", "rgba32f", None))
        if not format and not depth:
            raise ArgumentError("a target with format=None needs depth=True")
        self.size, self.format, self.uniforms = (size[0], size[1]), format, {}
        self._filter, self._wrap = filter, wrap
        self._textures: dict[int, Texture] = {}
        try:
            if format:
                self._attach(GL.COLOR_ATTACHMENT0, format, filter)
            if depth:
                self._attach(GL.DEPTH_ATTACHMENT, "depth24", "nearest")
            self._drawn = next(iter(self._textures.values()))
            super().__init__()
        except GLError:
            self.close()
            raise

    @property
    def color(self) -> Texture:
        """The colour texture. It is the same object after a resize."""
        if not self.format:
            raise ArgumentError("this target has only depth: it was made with format=None")
        return self._textures[GL.COLOR_ATTACHMENT0]

    @property
    def depth(self) -> Texture:
        """The depth texture. It is the same object after a resize."""
        if GL.DEPTH_ATTACHMENT not in self._textures:
            raise ArgumentError("this target has no depth: make it with depth=True")
        return self._textures[GL.DEPTH_ATTACHMENT]

    def read(self, into: bytearray | None = None) -> bytearray:
        if not self.format:
            raise ArgumentError("this target has only depth: read that with target.depth.read()")
        return super().read(into)

    def resize(self, size: tuple[int, int]) -> None:
        """Start afresh at another size. If that fails, or the size is the same, nothing changes."""
        checks.vector("size", size, 2)
        if tuple(size) == self.size:
            return
        self._build()
        depth = GL.DEPTH_ATTACHMENT in self._textures
        spare = Target(size, self.format, depth=depth, filter=self._filter, wrap=self._wrap)
        # Trade places with the finished replacement, which then takes the old objects away.
        old: list[Any] = [self, *self._textures.values()]
        for ours, theirs in zip(old, [spare, *spare._textures.values()], strict=False):
            ours._handle, theirs._handle, ours.size = theirs._handle, ours._handle, spare.size
        spare._free()

    def _free(self) -> None:
        super()._free()
        for texture in self._textures.values():
            texture._free()

    def _attach(self, attachment: int, format: Format, filter: Filter) -> None:
        self._textures[attachment] = _Attachment(self.size, format, filter=filter, wrap=self._wrap)

    def _create(self) -> int:
        attachments = {name: texture.handle for name, texture in self._textures.items()}
        handle = returned(GL.GenFramebuffers, 1)
        GL.BindFramebuffer(GL.FRAMEBUFFER, handle)
        for attachment, texture in attachments.items():
            GL.FramebufferTexture(GL.FRAMEBUFFER, attachment, texture, 0)
        if not self.format:
            GL.DrawBuffer(GL.NONE)
            GL.ReadBuffer(GL.NONE)
        if GL.CheckFramebufferStatus(GL.FRAMEBUFFER) != GL.FRAMEBUFFER_COMPLETE:
            self._delete(handle)
            raise GLError(f"this driver cannot draw into {self._drawn}")
        GL.ClearColor(0, 0, 0, 0)
        GL.DepthMask(True)
        GL.Clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT)
        return handle

    def _delete(self, handle: int) -> None:
        delete(GL.DeleteFramebuffers, handle)
