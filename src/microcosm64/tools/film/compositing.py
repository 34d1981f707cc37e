"""Frames for a compositor: with alpha, in linear light, or both.

A show draws into a float picture as usual, with its colour premultiplied and in display gamma. For
linear light the tone map is left out, so its values pass 1. One last pass then turns that picture
into what the file holds.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from microcosm64.gl.program import Program
from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface, Target
from microcosm64.render.post.depth_of_field import DepthOfField
from microcosm64.render.post.effect import PostEffect, PostFrame
from microcosm64.render.post.motion_blur import MotionBlur
from microcosm64.render.post.taa import Taa
from microcosm64.render.post.tone_map import ToneMap
from microcosm64.render.renderer import Renderer
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.viewport import Viewport
from microcosm64.tools.film.float_targets import ADD, REPLACE, AlphaTarget, DeepTarget, Factors
from microcosm64.tools.film.sampled_show import SampledViewport, ungraded_composite

_UNCOVERED = 1024.0
"""A scene's alpha starts at this. An opaque draw replaces it with the ambient share, which is at
most 1, and a blended draw scales it by what it lets through. So what is left of it is the part of
the pixel that nothing covers."""
_ALPHA_ALONE = Factors(factors=(GL.ZERO, GL.ONE, GL.ONE, GL.ZERO))
_DIM = Factors(factors=(GL.ZERO, GL.ONE_MINUS_SRC_ALPHA, GL.ZERO, GL.ONE_MINUS_SRC_ALPHA))


class Coverage(PostEffect):
    """Takes the scene's coverage through the same blurs and anti-aliasing as its light.

    A blur mixes linear light, whose display value then fades more slowly than its coverage. So the
    coverage is blurred to the power `gamma` too, or a soft edge would have a bright rim.
    """

    def __init__(self, renderer: Renderer, gamma: float) -> None:
        self._gamma = gamma
        self._blurs = [e for e in renderer._stack if isinstance(e, DepthOfField | MotionBlur)]
        self._find, self._composite = Program("coverage.frag"), ungraded_composite(renderer)
        self._sharp, self._blurred = Target((1, 1), "rgba16f"), Target((1, 1), "rgba16f")
        self._taa = Taa(renderer._frame._lens)
        self.average: Callable[[Target], None] | None = None
        """For a film that averages its sub-frames before the tone map."""
        self.result = self._sharp

    def draw(self, frame: PostFrame, post: Any, /) -> None:
        frame.color, frame._fused = frame._scene, {}
        frame._draw(self._find, self._sharp, uncovered=_UNCOVERED, power=self._gamma)
        for blur in self._blurs:
            blur.draw(frame, post)
        frame._draw(self._composite, self._blurred, color_map=frame.color, **frame._fused)
        if self.average:
            self.average(self._blurred)
        frame._draw(self._find, self._sharp, uncovered=0, power=1 / self._gamma)
        self._taa.draw(frame, post)
        self.result = frame.color


class LinearLight(PostEffect):
    """In the tone map's place. The TAA needs values under 1, so they are squeezed reversibly."""

    def __init__(self, renderer: Renderer) -> None:
        self._composite, self._squeeze = ungraded_composite(renderer), Program("squeeze.frag")
        self._light, self._squeezed = Target((1, 1), "rgba16f"), Target((1, 1), "rgba32f")
        self._taa = Taa(renderer._frame._lens)
        self._taa._history, self._taa._before = (Target((1, 1), "rgba32f") for _ in range(2))

    def draw(self, frame: PostFrame, post: Any, /) -> None:
        frame._draw(self._composite, self._light, color_map=frame.color, **frame._fused)
        frame._draw(self._squeeze, self._squeezed)
        self._taa.draw(frame, post)


class Deliver(PostEffect):
    """The stack's last effect. It writes the coverage, and the light too if that is linear."""

    def __init__(self, coverage: Coverage | None, defines: dict[str, int]) -> None:
        self._coverage, self._is_linear = coverage, "MC_LINEAR" in defines
        self._deliver = Program("deliver.frag", defines=defines)

    def draw(self, frame: PostFrame, post: Any, /) -> None:
        light, output = frame.color, frame._output
        if self._coverage:
            self._coverage.draw(frame, post)
        corner = [
            (outer - inner) // 2 for outer, inner in zip(output.size, frame.size, strict=True)
        ]
        self._deliver.draw(
            output,
            REPLACE if self._is_linear else _ALPHA_ALONE,
            squeezed_light=light,
            coverage=self._coverage and self._coverage.result,
            area=(*corner, *frame.size),
            fade=post.fade,
        )


class _CrossFade(Program):
    """In the usual one's place: it fades alpha as well."""

    def __init__(self) -> None:
        super().__init__("weighted.frag")

    def draw(self, target: Surface, state: object = None, /, **uniforms: Any) -> None:
        share, picture = uniforms["share"], uniforms["incoming"]
        values = {"picture": picture, "most": 1e9, "power_before": 1, "power_after": 1}
        super().draw(target, _DIM, weight=0, least_alpha=share, **values)
        super().draw(target, ADD, weight=share, **values)


class CompositorFrames:
    """Makes a loaded show draw such frames."""

    def __init__(self, loaded: LoadedShow, has_alpha: bool, is_linear: bool, is_deep: bool) -> None:
        self._loaded = loaded
        self._defines = {"MC_ALPHA": 1} if has_alpha else {}
        self._defines |= {"MC_LINEAR": 1} if is_linear else {}
        self._picture = (AlphaTarget if has_alpha else DeepTarget)((1, 1), is_deep)
        self._finish = Program("finish.frag", defines=self._defines)
        self._levels = 65535 if is_deep else 255
        for viewport in loaded._viewports.values():
            viewport.adapt = partial(self._adapt, viewport)
        if has_alpha and loaded._has_fades:
            loaded._cross_fade = _CrossFade()

    def draw(self, output: Surface, info: FrameInfo) -> None:
        self._picture.resize(output.size)
        self._loaded.draw(self._picture, replace(info, _film_defines=self._defines))
        self._finish.draw(output, picture=self._picture, levels=self._levels)

    def _adapt(self, viewport: Viewport, renderer: Renderer) -> None:
        stack, coverage = renderer._stack, None
        if isinstance(stack[-1], Deliver):
            return
        if "MC_ALPHA" in self._defines:
            renderer._backdrop = 0, 0, 0, _UNCOVERED
            coverage = Coverage(renderer, 1.0 if "MC_LINEAR" in self._defines else 2.2)
            if isinstance(viewport, SampledViewport) and viewport.average:
                coverage.average = viewport.average_light
        if "MC_LINEAR" in self._defines:
            stack[[*map(type, stack)].index(ToneMap) :] = [LinearLight(renderer)]
        stack.append(Deliver(coverage, self._defines))
