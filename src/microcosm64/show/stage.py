"""A loaded show, which can draw any of its frames."""

import math

from microcosm64 import checks
from microcosm64.gl.context import Closing, ResourceGroup
from microcosm64.gl.target import Surface, Target
from microcosm64.platform.window import Mouse
from microcosm64.show.frame import Frame, Tick
from microcosm64.show.show import Show

Area = tuple[int, int, int, int]
"""Left, bottom, width and height, in pixels."""


class Stage(Closing):
    """Loads a show's scenes into the open window's context, and owns all that they make.

    Scenes draw at `scale` percent of the output's size, from 25 to 200.
    """

    def __init__(self, show: Show, scale: float = 100) -> None:
        checks.number("scale", scale, 25, 200)
        self.show, self._scale = show, scale
        self._resources = ResourceGroup()
        self._canvas: Target | None = None
        try:
            with self._resources.collecting():
                for resource in show._declared:
                    resource._build()
                for scene in {id(scene): scene for scene in show.scenes.values()}.values():
                    scene.load()
        except BaseException:
            self.close()
            raise

    def draw(self, output: Surface, tick: Tick) -> None:
        """Draw one frame. All of `output` is replaced."""
        span = self.show.span_at(tick.time)
        if not span:
            output.clear()
            return
        scene = self.show.scenes[span]
        area = letterbox(output.size, self.show.aspect)
        width, height = (max(1, round(side * self._scale / 100)) for side in area[2:])
        with self._resources.collecting():
            # At its own size a scene draws straight into the output, so nothing is resampled.
            is_direct = output.size == area[2:] == (width, height)
            target = output if is_direct else self._canvas_of((width, height))
            if not scene._sets_every_pixel():
                target.clear()
            target.jitter = tick.jitter
            mouse = _within(tick.mouse, area, target.size)
            end = span.end if math.isfinite(span.end) else None
            scene.draw(Frame(tick, target, mouse, span.start, end))
        if not is_direct:
            output.clear()
            target.copy_to(output, area)

    def close(self) -> None:
        self._resources.close()

    def _canvas_of(self, size: tuple[int, int]) -> Target:
        self._canvas = self._canvas or Target(size)
        self._canvas.resize(size)
        return self._canvas


def letterbox(size: tuple[int, int], aspect: float | None) -> Area:
    """The largest area of that aspect that fits in `size`, centred."""
    width, height = size
    if aspect:
        width, height = min(width, round(height * aspect)), min(height, round(width / aspect))
    width, height = max(width, 1), max(height, 1)
    return (size[0] - width) // 2, (size[1] - height) // 2, width, height


def _within(mouse: Mouse, area: Area, size: tuple[int, int]) -> Mouse:
    """The mouse in the pixels of a picture of `size` that is shown over `area`."""
    left, bottom, width, height = area

    def mapped(point: tuple[float, float]) -> tuple[float, float]:
        return (point[0] - left) * size[0] / width, (point[1] - bottom) * size[1] / height

    if mouse.drag_start:
        mouse = mouse._replace(drag_start=mapped(mouse.drag_start), drag_end=mapped(mouse.drag_end))
    return mouse._replace(position=mapped(mouse.position))
