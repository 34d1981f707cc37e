"""A loaded show, which can draw any of its frames."""

from itertools import pairwise

from microcosm64 import checks
from microcosm64.gl.context import Closing, ResourceGroup, current_context
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface, Target
from microcosm64.math.scalars import clamp, smoothstep
from microcosm64.packing import FEATURES, baked_constant
from microcosm64.platform.window import Mouse
from microcosm64.show.frame import Frame, FrameInfo
from microcosm64.show.loading import Progress
from microcosm64.show.show import Scene, Show
from microcosm64.show.track_uniforms import follow_tracks
from microcosm64.show.viewport import Area, Viewport
from microcosm64.timing.span import Span


class LoadedShow(Closing):
    """Loads a show's scenes into the open window's context, and owns all that they make.

    Scenes draw at `scale` percent of the output's size, from 25 to 200. With None, each scene's
    `lines` decide.
    """

    def __init__(
        self, show: Show, scale: float | None = 100, *, _progress: Progress | None = None
    ) -> None:
        checks.number("scale", 100 if scale is None else scale, 25, 200)
        self.show, self._scale = show, scale
        self._resources = ResourceGroup()
        self.lowered: dict[Span, float] = {}
        """The scales of scenes that were too slow at the one that they asked for."""
        # A scene keeps its viewport, and so its history, from before a cross-fade until after it.
        self._viewports = dict.fromkeys(show.scenes, self._first_viewport())
        self._has_fades = baked_constant(any(b.start < a.end for a, b in pairwise(show.scenes)))
        if self._has_fades:
            spare = Viewport()
            for before, span in pairwise(show.scenes):
                self._viewports[span] = self._viewports[before]
                if span.start < before.end:
                    self._viewports[span], spare = spare, self._viewports[span]
        try:
            with self._resources.collecting():
                self._build_declared()
                for scene in {id(scene): scene for scene in show.scenes.values()}.values():
                    checks.whole("a scene's lines", scene.lines or 1, 1, checks.MAX_SIDE_PX)
                    self._load(scene)
                    if isinstance(_progress, Progress):
                        _progress.step()
                if self._has_fades:
                    self._cross_fade = Program("cross_fade.frag")
                    self._incoming: Target | None = None
        except BaseException:
            self.close()
            raise

    def draw(self, output: Surface, info: FrameInfo) -> None:
        """Draw one frame. All of `output` is replaced."""
        spans = self.show._spans_at(info.time)
        follow_tracks(self.show.tracks, info.time)
        if not spans:
            output.clear()
            return
        with self._resources.collecting():
            if not self._has_fades or len(spans) == 1:
                self._draw_scene(spans[0], output, info, info.index)
                return
            outgoing, incoming = spans
            self._incoming = self._incoming or output._like(output.size)
            self._incoming.resize(output.size)
            self._draw_scene(outgoing, output, info, None)
            self._draw_scene(incoming, self._incoming, info, info.index)
        share = smoothstep(incoming.start, outgoing.end, info.time)
        self._cross_fade.draw(
            output, DrawState(blend="alpha"), incoming=self._incoming, share=share
        )

    def scale_of(self, span: Span, size: tuple[int, int]) -> float:
        """The percentage at which a scene draws, for an output of that size."""
        asked = 100.0
        lines = self.show.scenes[span].lines
        if lines:
            asked = clamp(100 * lines / max(self.show._letterbox(size)[3], 1080), 25, 200)
        return self._scale or self.lowered.get(span, asked)

    def forget(self) -> None:
        """Draw the next frame as if it were the first."""
        for viewport in self._viewports.values():
            viewport.forget()

    def close(self) -> None:
        for viewport in self._viewports.values():
            viewport.close()
        self._resources.close()
        follow_tracks(None, 0)

    def _first_viewport(self) -> Viewport:
        return Viewport()

    def _build_declared(self) -> None:
        for resource in self.show._declared:
            resource._build()

    def _load(self, scene: Scene) -> None:
        scene.load()

    def _draw_scene(self, span: Span, output: Surface, info: FrameInfo, index: int | None) -> None:
        scene, viewport = self.show.scenes[span], self._viewports[span]
        area, scale = self.show._letterbox(output.size), self.scale_of(span, output.size)
        viewport.set_up(output, area, scale, span, not scene._sets_every_pixel())
        mouse = _within(info.mouse, area, viewport.size) if FEATURES.mouse else info.mouse
        frame = Frame(info, index, viewport, mouse, self.show, span)
        current_context().surface = None  # so that a stray mesh is not drawn into the last scene's
        scene.draw(frame)
        viewport.finish(frame._post)


def _within(mouse: Mouse, area: Area, size: tuple[int, int]) -> Mouse:
    """The mouse in the pixels of a picture of `size` that is shown over `area`."""
    left, bottom, width, height = area

    def mapped(point: tuple[float, float]) -> tuple[float, float]:
        return (point[0] - left) * size[0] / width, (point[1] - bottom) * size[1] / height

    if mouse.drag_start:
        mouse = mouse._replace(drag_start=mapped(mouse.drag_start), drag_end=mapped(mouse.drag_end))
    return mouse._replace(position=mapped(mouse.position))
