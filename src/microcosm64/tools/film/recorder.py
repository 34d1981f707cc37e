"""Draws a show's frames off screen, and reads them back."""

import sys
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from microcosm64 import checks
from microcosm64.gl.context import Closing, ResourceGroup
from microcosm64.gl.target import Target
from microcosm64.platform.headless import HeadlessWindow
from microcosm64.platform.window import Window
from microcosm64.render.renderer import LONGEST_STEP_S
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.shader.scene import ShaderScene
from microcosm64.show.shader.shadertoy import Shadertoy
from microcosm64.show.show import Scene, Show
from microcosm64.show.viewport import Area
from microcosm64.timing.span import Span
from microcosm64.tools.film.compositing import CompositorFrames
from microcosm64.tools.film.float_targets import DeepTarget, HalfTarget
from microcosm64.tools.film.gpu_pacing import Pacer
from microcosm64.tools.film.sampled_show import SampledShow
from microcosm64.tools.film.schedule import FrameSchedule
from microcosm64.tools.option_values import MAX_POSTER_SIDE_PX
from microcosm64.tools.sources.replay import with_recorded_input

MAX_SAMPLES = 4096
Average = Literal["display", "linear"]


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
    average: Average = "display"
    """What is averaged: the display's values, or linear light before the tone map."""
    is_deep: bool = False
    """Whether frames have 16 bits a channel."""
    alpha: bool = False
    """Whether frames have straight alpha, from a shader's own or from a 3D scene's coverage."""
    is_linear: bool = False
    """Whether frames are half floats of linear light. Their alpha is then premultiplied."""

    def __post_init__(self) -> None:
        checks.size(self.size, most=MAX_POSTER_SIDE_PX)
        checks.number("scale", self.scale, 25, 200)
        checks.whole("samples", self.samples, 1, MAX_SAMPLES)
        checks.number("shutter", self.shutter, 0, 1)
        checks.choice("average", self.average, get_args(Average))


def offscreen_window() -> Window:
    """A context to record with. Its own picture is never used."""
    if sys.platform == "linux":
        return HeadlessWindow((1, 1))
    from microcosm64.platform.glfw_window import GlfwWindow

    return GlfwWindow((1, 1), visible=False, vsync=False)


class Recorder(Closing):
    """A show, loaded into the open window's context, that gives any frame as RGBA."""

    def __init__(self, show: Show, settings: FrameSettings) -> None:
        self.settings = settings
        self._resources, self._pacer = ResourceGroup(), Pacer()
        with self._resources.collecting():
            kind = HalfTarget if settings.is_linear else DeepTarget if settings.is_deep else Target
            self._picture = kind(settings.size)
        if settings.samples == 1:
            self._loaded = LoadedShow(show, settings.scale)
        else:
            is_linear = settings.average == "linear" or settings.is_linear
            sampling = settings.samples, settings.shutter, is_linear
            self._loaded = SampledShow(show, settings.scale, *sampling, self._pacer.wait)
        self._frames: LoadedShow | CompositorFrames = self._loaded
        if settings.alpha or settings.is_linear:
            with self._resources.collecting():
                self._frames = CompositorFrames(
                    self._loaded, settings.alpha, settings.is_linear, settings.is_deep
                )

    def still(self, time: float) -> bytearray:
        """The frame at `time`, as a film that starts there has it."""
        schedule = FrameSchedule(time, Fraction(self.settings.fps), 1)
        self.lead_in(schedule.pre_roll(range(1)))
        return self.frame(time)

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
            scenes = [loaded.show.scenes[span] for span in spans]
            if spans != flat and _may_have_history(scenes):
                self._draw(self._picture, time)
                if not any(loaded._viewports[span]._has_looked for span in spans):
                    flat = spans  # these have no history to build

    def close(self) -> None:
        self._loaded.close()
        self._resources.close()

    def _draw(self, picture: Target, time: float, tile: Area | None = None) -> None:
        fps = self.settings.fps
        with self._pacer.pacing():
            info = FrameInfo(time=time, delta=1 / fps, fps=fps, tile=tile)
            self._frames.draw(picture, with_recorded_input(info, self._loaded.show, picture.size))


def _may_have_history(scenes: list[Scene]) -> bool:
    """Plain shaders have none, and frames that nobody sees would disturb feedback."""
    are_shaders = all(type(scene) in (ShaderScene, Shadertoy) for scene in scenes)
    return not are_shaders and not any(scene.has_feedback for scene in scenes)
