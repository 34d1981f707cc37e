"""Where one scene draws one frame: flat, or through the renderer."""

from collections.abc import Callable

from microcosm64.errors import ArgumentError
from microcosm64.gl.context import ResourceGroup
from microcosm64.gl.target import Surface, Target
from microcosm64.render.camera import Camera
from microcosm64.render.canvas.canvas import Canvas
from microcosm64.render.post.stack import Post
from microcosm64.render.renderer import Renderer

Area = tuple[int, int, int, int]
"""Left, bottom, width and height, in pixels."""


class Viewport:
    """It makes a target, or a renderer, only once a scene turns out to need one."""

    def __init__(self) -> None:
        self._canvas: Target | None = None
        self._renderer: Renderer | None = None
        self._last_user: object = None
        self._resources = ResourceGroup()
        self._insets: dict[Surface, Viewport] = {}
        self._outermost = self
        self.steer: Callable[[Camera], Camera] | None = None
        """Gives the camera to use in place of the scene's."""
        self.average: Callable[[Target], None] | None = None
        """Turns an HDR shader's light into the mean of a film's sub-frames so far."""
        self.adapt: Callable[[Renderer], None] | None = None
        """Fits the renderer to a film with alpha, or in linear light."""

    def set_up(
        self, output: Surface, area: Area, scale: float, user: object, needs_clearing: bool
    ) -> None:
        """Get ready for a frame that `user` will draw into that area of `output`."""
        self._output, self.area, self._scale = output, area, scale
        self._needs_clearing = needs_clearing
        width, height = (max(1, round(side * scale / 100)) for side in area[2:])
        self.size = width, height
        self._flat: Surface | None = None
        self.layer: Canvas | None = None
        """`frame.canvas`, once this frame has taken it."""
        self.renderer: Renderer | None = None
        """The renderer, once this frame has taken it."""
        if user != self._last_user:
            self._history = object()
            """It is another whenever the history starts over."""
            if self._renderer:
                self._renderer.forget()
        self._last_user = user
        self._has_looked = False
        """Whether a renderer has begun this frame, here or in an inset."""

    def forget(self) -> None:
        """Let no frame so far be the next one's history."""
        self._last_user = None

    def inset(self, target: Surface) -> "Viewport":
        """One for a target of the scene's own, ready for this frame. It keeps its own history."""
        if target not in self._insets:
            self._insets[target] = Viewport()
        inset = self._insets[target]
        inset._outermost = self._outermost
        inset.set_up(target, (0, 0, *target.size), 100, self._outermost._history, True)
        return inset

    def close(self) -> None:
        for inset in self._insets.values():
            inset.close()
        if self._renderer:
            self._renderer.close()
        self._resources.close()

    def surface(self, sample: tuple[float, float] | None) -> Surface:
        if self.renderer:
            return self.renderer.scene
        if not self._flat:
            self._flat = self._output
            # At its own size a scene draws straight into the output, so nothing is resampled.
            if not self._output.size == self.area[2:] == self.size:
                with self._resources.collecting():
                    self._flat = self._canvas = self._canvas or self._output._like(self.size)
                self._canvas.resize(self.size)
            self._flat.jitter = sample or (0.0, 0.0)
            if self._needs_clearing:
                self._flat.clear()
        return self._flat

    def take_renderer(self) -> Renderer:
        if self.renderer:
            raise ArgumentError("a frame has one camera: call frame.look() once")
        with self._resources.collecting():
            self.renderer = self._renderer = self._renderer or Renderer(self.area[2:], self._scale)
            self.renderer.resize(self.area[2:], self._scale)
            if self.adapt:
                self.adapt(self.renderer)
        self.renderer._counts_frames = not self._outermost._has_looked
        self._outermost._has_looked = True
        return self.renderer

    def finish(self, post: Post | None) -> None:
        """Put what was drawn on the output."""
        if self.renderer:
            self.renderer.end(self._output, post)
        elif post:
            raise ArgumentError("frame.post is for the renderer: call frame.look() to use that")
        elif self._flat is not self._output:
            self._output.clear()
            if self._flat:
                self._flat.copy_to(self._output, self.area)
        if isinstance(self.layer, Canvas):
            self.layer._lay_over(self._output)
