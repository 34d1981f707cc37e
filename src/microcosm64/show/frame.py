"""What a scene is told about the picture that it is to draw."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from microcosm64 import checks
from microcosm64.audio.analysis import analysis_of
from microcosm64.errors import ArgumentError, brief
from microcosm64.gl.context import current_context
from microcosm64.gl.target import Surface, Target
from microcosm64.platform.window import Mouse
from microcosm64.render.camera import Camera
from microcosm64.render.canvas.canvas import Canvas
from microcosm64.render.post.stack import Post
from microcosm64.render.renderer import Renderer
from microcosm64.show.viewport import Viewport
from microcosm64.timing.span import Span

if TYPE_CHECKING:
    from microcosm64.audio.arrange import Note
    from microcosm64.audio.song import Song
    from microcosm64.show.show import Show


@dataclass(frozen=True, kw_only=True)
class FrameInfo:
    """What the player, or a film, knows about one frame. Only `time` must be given."""

    time: float
    """Seconds since the show began."""
    index: int | None = None
    """Frames since the scene began. None stands for the scene's time in frames, rounded."""
    delta: float = 1 / 60
    fps: float = 60.0
    date: datetime | None = None
    """None stands for a fixed date plus `time`, so that a film is the same on any day."""
    mouse: Mouse = Mouse()  # noqa: RUF009 (it is immutable)
    keys: frozenset[str] = frozenset()
    sample: tuple[float, float] | None = None
    """Where in the pixel to look, if this is one of several sub-frames that will be averaged."""
    tile: tuple[int, int, int, int] | None = None
    """If the output is part of a poster: its left and bottom there, and the poster's size."""
    _sample_count: int = 1
    _film_defines: dict[str, int] | None = None
    """For a shader in a film with alpha, or in linear light."""
    """How many sub-frames will be averaged."""


class Frame:
    """One picture's time, place and input. A scene needs no clock and no window of its own."""

    def __init__(
        self,
        tick: FrameInfo,
        index: int | None,
        easel: Viewport,
        mouse: Mouse,
        show: Show,
        span: Span,
    ) -> None:
        """The engine makes frames: `tick` is the player's frame info, and `easel` the viewport."""
        self._viewport, self._sample, self._show = easel, tick.sample, show
        self._defines = tick._film_defines
        self._sample_count, self._tile = tick._sample_count, tick.tile
        self._post: Post | None = None
        self.size = easel.size
        """The target's (width, height) in pixels."""
        self.time = tick.time - span.start
        """Seconds since this scene began."""
        self.show_time = tick.time
        """Seconds since the show began."""
        self.phase = self.time / (span.end - span.start)
        """How much of this scene has passed, from 0 to 1. Always 0 if it is endless."""
        self.index = round(self.time * tick.fps + 1e-6) if index is None else index
        """Frames since this scene began."""
        self.delta = tick.delta
        """Seconds since the frame before. A frame that is drawn again keeps it, and its index."""
        self.fps = tick.fps
        """Frames a second."""
        self.date = tick.date or datetime(2000, 1, 1) + timedelta(seconds=tick.time)
        """The local date and time when live. In a film, midnight of 2000-01-01 plus show time."""
        self.mouse = mouse
        """The mouse, in the target's pixels. In a film it is never touched."""
        self.keys = tick.keys
        """The names of the keys that are held."""
        self.jitter = tick.sample or (0.0, 0.0)
        """Where in its pixel to sample, from the centre. It is (0, 0) unless a film has samples."""

    @property
    def aspect(self) -> float:
        """Width over height."""
        return self.size[0] / self.size[1]

    @property
    def bar(self) -> float:
        """The score's bars since the show began."""
        if not self._show.score:
            raise ArgumentError("the show has no score: give it one, or a Song as its music")
        if __debug__ and self._show._beat_at:
            return self._show._beat_at(self.show_time) / self._show.score.beats_per_bar
        return self._show.score.bars_at(self.show_time)

    @property
    def beat(self) -> float:
        """The score's beats since the show began."""
        return self.bar * (self._show.score.beats_per_bar if self._show.score else 0)

    def note(self, part: str) -> Note | None:
        """The last note that this part of the song has started."""
        return self._song.note(part, self.show_time)

    def since(self, part: str) -> float:
        """Seconds since that note started. Before the first it is infinite."""
        return self._song.since(part, self.show_time)

    def pulse(self, part: str, decay_s: float = 1.0) -> float:
        """That note's velocity, falling to a thousandth of it in `decay_s`."""
        return self._song.pulse(part, self.show_time, decay_s)

    def pitch(self, part: str) -> float:
        """That note's MIDI pitch. Before the first it is 0."""
        return self._song.pitch(part, self.show_time)

    def level(self, low_hz: float = 20, high_hz: float = 20000, decay_s: float = 1.0) -> float:
        """The music's amplitude in that band, where a full-scale sine is 1.

        It rises at once, and falls no faster than to a thousandth in `decay_s`, from 0 to 2.
        """
        return self.spectrum(1, low_hz, high_hz, decay_s)[0]

    def spectrum(
        self, bands: int = 32, low_hz: float = 40, high_hz: float = 16000, decay_s: float = 1.0
    ) -> list[float]:
        """The `level` of each of that many bands, which are equally wide in octaves."""
        heard = self._show._input or analysis_of(self._show.music)
        return heard.levels_at(self.show_time, bands, low_hz, high_hz, decay_s)

    def onsets(
        self, low_hz: float = 20, high_hz: float = 20000, threshold: float = 0.2
    ) -> list[float]:
        """The show times, up to now, at which a sound has begun in that band.

        `threshold` is the least rise that counts, as a share of the band's recent peak.
        """
        heard = self._show._input or analysis_of(self._show.music)
        return heard.onsets_until(self.show_time, low_hz, high_hz, threshold)

    def track(self, name: str) -> float:
        """The value of one of Rocket's tracks."""
        if not self._show.tracks:
            raise ArgumentError('the show has no tracks: give it tracks=mc.Tracks("sync")')
        return self._show.tracks.at(name, self.show_time)

    @property
    def _song(self) -> Song:
        song: Any = self._show._song
        if not hasattr(song, "parts"):
            raise ArgumentError("the show has no notes to read: give it a Song as its music")
        return song  # type: ignore[no-any-return]

    @property
    def target(self) -> Surface:
        """Where to draw. It starts black, and its values go to the display as they are.

        After `look` it is the renderer's instead, which takes linear light and has depth.
        """
        return self._viewport.surface(self._sample)

    @property
    def canvas(self) -> Canvas:
        """The 2D layer, which goes over the finished picture at the output's own resolution."""
        viewport = self._viewport
        if not viewport.layer:
            viewport.layer = Canvas(viewport.area, self._tile)
        return viewport.layer

    def look(
        self, camera: Camera, *, clear: Sequence[float] = (0.0, 0.0, 0.0), taa: bool = True
    ) -> None:
        """Draw the rest of this frame in 3D, through the renderer and its post stack."""
        if not isinstance(camera, Camera):
            raise ArgumentError(f"look takes a Camera, not {brief(camera)}")
        if self._viewport.steer:
            camera = self._viewport.steer(camera)
        renderer = self._viewport.take_renderer()
        renderer.begin(
            self.show_time, camera, clear=clear, taa=taa, index=self.index, sample=self._sample
        )

    @contextmanager
    def into(self, target: Target) -> Iterator[Frame]:
        """This same moment, as a frame that draws into `target`: for a monitor or a mirror, say.

        It may `look` through a camera of its own, and has its own `post` and history. The target
        holds the finished picture once the block ends.
        """
        checks.kind("target", target, Target)
        inner = copy(self)
        inner._viewport, inner._post, inner.size = self._viewport.inset(target), None, target.size
        inner._defines = None
        inner._tile = None
        context = current_context()
        bound, context.surface = context.surface, None
        yield inner
        inner._viewport.finish(inner._post)
        context.surface = bound

    @property
    def renderer(self) -> Renderer:
        """For passes of your own, after `look`."""
        if not self._viewport.renderer:
            raise ArgumentError("this frame has no camera yet: call frame.look() first")
        return self._viewport.renderer

    @property
    def post(self) -> Post:
        """The post stack's settings, which start from the defaults in every frame."""
        self._post = self._post or Post()
        return self._post

    @post.setter
    def post(self, post: Post) -> None:
        self._post = copy(post)
