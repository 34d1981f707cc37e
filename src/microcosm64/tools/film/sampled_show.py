"""A show whose frames are each the average of several sub-frames."""

import math
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any

from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface, Target
from microcosm64.render.camera import Camera
from microcosm64.render.post.bloom import BloomChain
from microcosm64.render.post.depth_of_field import DepthOfField
from microcosm64.render.post.effect import PostEffect, PostFrame
from microcosm64.render.post.stack import Post
from microcosm64.render.renderer import Renderer
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.show import Show
from microcosm64.show.track_uniforms import follow_tracks
from microcosm64.show.viewport import Viewport
from microcosm64.timing.span import Span
from microcosm64.tools.film.canvas_mean import CanvasMean
from microcosm64.tools.film.float_targets import ADD, REPLACE, AlphaTarget
from microcosm64.tools.film.sub_frames import LensCamera, lens_points, residual_blur, sub_frames

_GAMMA, _LARGEST_HALF = 2.2, 65504.0
_MOST_FOREGROUND_BLUR = 3.0
"""A real lens blurs what is near without limit. The residual blur follows it to this many times a
far point's radius."""


class Mean:
    """The mean of pictures, whose values count up to `most` and are averaged to that `power`.

    A mean of display colour is opaque, unless the film has alpha.
    """

    def __init__(self, most: float, power: float = 1.0) -> None:
        self._sum, self._weighted = Target((1, 1), "rgba32f"), Program("weighted.frag")
        self._most, self._power, self.count = most, power, 0

    def add(self, picture: Any) -> None:
        """With a `count` of 0, this starts the mean over."""
        if not self.count:
            self._sum.resize(picture.size)
            keeps_alpha = self._most > 1 or isinstance(picture, AlphaTarget)
            self._sum.clear((0, 0, 0, 0 if keeps_alpha else 2**24))
        self._draw(picture, self._sum, ADD, 1, self._most, (self._power, 1))
        self.count += 1

    def write(self, into: Surface) -> None:
        most = self._most * self.count
        state = REPLACE if isinstance(into, AlphaTarget) else None
        self._draw(self._sum, into, state, 1 / self.count, most, (1, 1 / self._power))

    def _draw(
        self,
        picture: Target,
        into: Surface,
        state: DrawState | None,
        weight: float,
        most: float,
        powers: tuple[float, float],
    ) -> None:
        values = {"weight": weight, "most": most, "power_before": powers[0]}
        self._weighted.draw(into, state, picture=picture, power_after=powers[1], **values)


def ungraded_composite(renderer: Renderer) -> Program:
    """The post stack's pass on linear light, without its tone map."""
    file = "../../render/post/composite.frag"
    return Program(file, defines={"MC_UNGRADED": 1}, blocks=[renderer._frame._lens])


class LightAverage(PostEffect):
    """Just before the tone map, it swaps a sub-frame's light for the mean of all so far."""

    def __init__(self, renderer: Renderer, average: Callable[[Target], None]) -> None:
        self._composite = ungraded_composite(renderer)
        self._light, self._average = Target((1, 1), "rgba16f"), average

    def draw(self, frame: PostFrame, post: Any, /) -> None:
        frame._draw(self._composite, self._light, color_map=frame.color, **frame._fused)
        frame._fused = {}
        self._average(self._light)


class SampledViewport(Viewport):
    """It looks through a point of the lens and, if `is_linear`, averages light."""

    def __init__(self, count: int, is_linear: bool) -> None:
        super().__init__()
        self._residual, self._is_linear = residual_blur(count, is_linear), is_linear
        self._points, self._number = lens_points(count, self._residual), 0
        self._means: dict[Target, Mean] = {}
        self._canvas_mean: CanvasMean | None = None
        self._blur, self._focus = 0.0, 1.0
        """The last sub-frame's. A scene sets them after it has looked, so the first sub-frame,
        which looks through the centre, is how they are learnt."""
        self.steer = self._through_lens
        self.has_averaged = False
        """Whether this sub-frame's picture already shows the mean light."""
        if is_linear:
            self.average = self._average_shader

    def begin_sub_frame(self, number: int) -> None:
        self._number, self.has_averaged = number, False
        if not number:
            self._blur = 0.0
            for mean in self._means.values():
                mean.count = 0
            if self._canvas_mean:
                self._canvas_mean.is_empty = True

    def take_renderer(self) -> Renderer:
        is_new = not self._renderer
        renderer = super().take_renderer()
        if is_new and self._is_linear:
            place = [*map(type, renderer._stack)].index(BloomChain) + 1
            renderer._stack.insert(place, LightAverage(renderer, self.average_light))
        return renderer

    def finish(self, post: Post | None) -> None:
        if self.renderer and post:
            camera = self.renderer._frame.camera
            self._focus = post.focus or math.dist(camera.position, camera.target)
            # A lens that is focused past all that is drawn would be wider than the scene.
            self._blur = post.depth_of_field if self._focus < camera.far else 0.0
            post, residual = copy(post), self._residual if self._blur else 1.0
            post.depth_of_field *= residual
            for effect in self.renderer._stack:
                if isinstance(effect, DepthOfField):
                    effect.foreground_limit = min(1 / residual, _MOST_FOREGROUND_BLUR)
        else:
            self._blur = 0.0
        canvas, self.layer = self.layer, None
        super().finish(post)
        if canvas and self.has_averaged:
            with self._resources.collecting():
                self._canvas_mean = self._canvas_mean or CanvasMean()
                self._canvas_mean.add(canvas, self._output.size)
        elif canvas:
            canvas._lay_over(self._output)
        if self._canvas_mean and self.has_averaged:
            self._canvas_mean.lay_over(self._output, self._number + 1)

    def _through_lens(self, camera: Camera) -> Camera:
        if not self._blur:
            return camera
        return LensCamera.of(camera, self._points[self._number], self._blur, self._focus)

    def _average_shader(self, light: Target) -> None:
        if not self.renderer:  # or its picture is a part of the light that the renderer averages
            self.average_light(light)

    def average_light(self, light: Target) -> None:
        if light not in self._means:
            self._means[light] = Mean(_LARGEST_HALF)
        self._means[light].add(light)
        self._means[light].write(light)
        self.has_averaged = True


class SampledShow(LoadedShow):
    """`wait` is called after each sub-frame. The others are as in `FrameSettings`."""

    def __init__(
        self,
        show: Show,
        scale: float,
        samples: int,
        shutter: float,
        is_linear: bool,
        wait: Callable[[], None],
    ) -> None:
        super().__init__(show, scale)
        self._shutter, self._is_linear, self._wait = shutter, is_linear, wait
        self._sub_frames = sub_frames(samples)
        self._sampled = {
            plain: SampledViewport(samples, is_linear) for plain in set(self._viewports.values())
        }
        self._viewports = {span: self._sampled[plain] for span, plain in self._viewports.items()}
        with self._resources.collecting():
            self._mean = Mean(1.0, _GAMMA if is_linear else 1.0)

    def draw(self, output: Surface, info: FrameInfo) -> None:
        """`output` is a target."""
        span, draw = self.show.span_at(info.time), super().draw
        index = round((info.time - span.start) * info.fps + 1e-6) if span else 0
        info = replace(info, index=index, _sample_count=len(self._sub_frames))
        if self._is_linear:
            draw(output, info)  # which averages each scene of a cross-fade by itself
        else:
            self._add_up(output, info, lambda sub_frame: draw(output, sub_frame))
            self._mean.write(output)

    def _draw_scene(self, span: Span, output: Surface, info: FrameInfo, index: int | None) -> None:
        draw_scene, viewport = super()._draw_scene, self._viewports[span]

        def draw(sub_frame: FrameInfo) -> None:
            follow_tracks(self.show.tracks, sub_frame.time)
            draw_scene(span, output, sub_frame, index)

        if not self._is_linear:
            draw_scene(span, output, info, index)
            return
        self._add_up(output, info, draw)
        assert isinstance(viewport, SampledViewport)
        if not viewport.has_averaged:
            self._mean.write(output)

    def _add_up(self, output: Surface, info: FrameInfo, draw: Callable[[FrameInfo], None]) -> None:
        # The shutter closes early at a cut, so that no frame mixes two scenes.
        edges = (edge for each in self.show.scenes for edge in each[:2] if edge > info.time)
        open_s = min(self._shutter / info.fps, min(edges, default=info.time) - info.time)
        self._mean.count = 0
        for number, (x, y, share) in enumerate(self._sub_frames):
            for viewport in self._sampled.values():
                viewport.begin_sub_frame(number)
            draw(replace(info, time=info.time + share * open_s, sample=(x, y)))
            self._mean.add(output)
            self._wait()  # however few its pixels are, it may have millions of vertices
