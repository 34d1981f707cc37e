"""Draws a show's frames off screen, and reads them back."""

import sys
from dataclasses import dataclass

from microcosm64 import checks
from microcosm64.gl.context import Closing, ResourceGroup
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Target
from microcosm64.platform.headless import HeadlessWindow
from microcosm64.platform.window import Window
from microcosm64.render.renderer import LONGEST_STEP_S
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.show import Show
from microcosm64.show.viewport import Area
from microcosm64.timing.span import Span
from microcosm64.tools.film.gpu_pacing import Pacer
from microcosm64.tools.option_values import MAX_POSTER_SIDE_PX

MAX_SAMPLES = 4096


@dataclass(frozen=True, kw_only=True)
class FrameSettings:
    """How each frame of a film is drawn."""

    size: tuple[int, int] = (1920, 1080)
    fps: float = 60.0
    scale: float = 100
    """The percentage of `size` at which scenes draw, from 25 to 200."""
    samples: int = 1
    """How many sub-frames are averaged."""
    shutter: float = 0.5
    """The share of a frame's time over which the sub-frames are spread, from 0 to 1."""
    is_deep: bool = False
    """Whether frames have 16 bits a channel."""

    def __post_init__(self) -> None:
        checks.size(self.size, most=MAX_POSTER_SIDE_PX)
        checks.number("scale", self.scale, 25, 200)
        checks.whole("samples", self.samples, 1, MAX_SAMPLES)
        checks.number("shutter", self.shutter, 0, 1)


def offscreen_window() -> Window:
    """A context to record with. Its own picture is never used."""
    if sys.platform == "linux":
        return HeadlessWindow((1, 1))
    from microcosm64.platform.glfw_window import GlfwWindow

    return GlfwWindow((1, 1), visible=False, vsync=False)


def sub_frames(count: int) -> list[tuple[float, float, float]]:
    """Each sub-frame's (x, y) from the pixel's centre, and how far into the shutter it is.

    It is a Latin hypercube: each of the three takes `count` evenly spaced values once. Their
    order comes from the plastic number's R2 sequence, which keeps the three unrelated.
    """
    plastic = 1.324717957244746
    axes = []
    for step in 1 / plastic, 1 / plastic**2:
        order = sorted(range(count), key=lambda index: index * step % 1)
        axes.append({index: (rank + 0.5) / count - 0.5 for rank, index in enumerate(order)})
    return [(axes[0][index], axes[1][index], index / count) for index in range(count)]


class DeepTarget(Target):
    """For a film of more than 8 bits. It is read as 16."""

    _is_deep = True

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size, "rgba32f")

    def _like(self, size: tuple[int, int]) -> Target:
        return DeepTarget(size)


class Recorder(Closing):
    """A show, loaded into the open window's context, that gives any frame as RGBA."""

    def __init__(self, show: Show, settings: FrameSettings) -> None:
        self.settings = settings
        self._resources, self._pacer = ResourceGroup(), Pacer()
        with self._resources.collecting():
            self._picture = (DeepTarget if settings.is_deep else Target)(settings.size)
            if settings.samples > 1:
                self._sum = Target(settings.size, "rgba32f")
                self._weighted = Program("weighted.frag")
                self._sub_frames = sub_frames(settings.samples)
        self._loaded = LoadedShow(show, settings.scale)

    def frame(self, time: float, into: bytearray | None = None) -> bytearray:
        """The frame at `time`, top row first."""
        self._draw(self._picture, time)
        return self._picture.read(into)

    def tile(self, time: float, area: Area, whole: tuple[int, int]) -> bytearray:
        """That part of a shader's picture of the size `whole`."""
        self._picture.resize(area[2:])
        self._draw(self._picture, time, (*area[:2], *whole))
        return self._picture.read()

    def lead_in(self, times: list[float]) -> None:
        """Forget all history, and build it again from the frames at `times`."""
        loaded, settings = self._loaded, self.settings
        loaded.forget()
        flat: list[Span] = []
        for time in times if settings.samples == 1 and 1 / settings.fps < LONGEST_STEP_S else ():
            spans = loaded.show._spans_at(time)
            if spans != flat and not any(loaded.show.scenes[span].has_feedback for span in spans):
                self._draw(self._picture, time)
                if not any(loaded._viewports[span].renderer for span in spans):
                    flat = spans  # these have no history to build

    def close(self) -> None:
        self._loaded.close()
        self._resources.close()

    def _draw(self, picture: Target, time: float, tile: Area | None = None) -> None:
        fps = self.settings.fps
        with self._pacer.pacing():
            if self.settings.samples == 1:
                self._loaded.draw(picture, FrameInfo(time=time, delta=1 / fps, fps=fps, tile=tile))
            else:
                self._average(picture, time, tile)

    def _average(self, picture: Target, time: float, tile: Area | None) -> None:
        settings, show = self.settings, self._loaded.show
        fps = settings.fps
        # The shutter closes early at a cut, so that no frame mixes two scenes.
        span = show.span_at(time)
        edges = (edge for each in show.scenes for edge in each[:2] if edge > time)
        open_s = min(settings.shutter / fps, min(edges, default=time) - time)
        index = round((time - span.start) * fps + 1e-6) if span else 0
        self._sum.resize(picture.size)
        self._sum.clear((0, 0, 0, settings.samples))  # adding leaves alpha alone, so start it full
        for x, y, share in self._sub_frames:
            moment = time + share * open_s
            info = FrameInfo(
                time=moment,
                index=index,
                delta=1 / fps,
                fps=fps,
                sample=(x, y),
                tile=tile,
                _sample_count=settings.samples,
            )
            self._loaded.draw(picture, info)
            self._weighted.draw(
                self._sum, DrawState(blend="add"), picture=picture, weight=1.0, most=1.0
            )
            self._pacer.wait()  # however few its pixels are, it may have millions of vertices
        self._weighted.draw(
            picture, picture=self._sum, weight=1 / settings.samples, most=settings.samples
        )
