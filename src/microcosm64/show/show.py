"""A show: which scene is on when."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.audio.analysis import Analysis
from microcosm64.audio.music import Music
from microcosm64.errors import ArgumentError, brief
from microcosm64.gl.context import Resource
from microcosm64.packing import authoring_only, baked_constant
from microcosm64.paths import StrPath, beside, caller_file
from microcosm64.show.frame import Frame
from microcosm64.show.loading import Loading
from microcosm64.show.viewport import Area
from microcosm64.timing.rocket_tracks import Tracks
from microcosm64.timing.score import Score
from microcosm64.timing.span import MAX_TIME_S, Span


class Scene(ABC):
    """Draws a picture for any time that it is given, whatever it drew before."""

    lines: int | None = None
    """How many lines `play` draws this scene at, for a picture of 1080 lines or more. A smaller
    picture gets the percentage that 1080 lines would. Films draw at their own size."""
    warm_up: Sequence[float] = ()
    """Times in this scene that are drawn unseen before the show, so that the driver has met all
    that it uses. With none, its middle is."""

    _is_one_shader = False

    has_feedback = False
    """Set it if a frame builds on the one before. Such a scene is filmed in order, in one piece."""

    def load(self) -> None:  # noqa: B027 (a scene may have nothing to load)
        """Make programs, textures and targets. They are closed when the show is."""

    @abstractmethod
    def draw(self, frame: Frame, /) -> None:
        """Draw into `frame.target`."""

    def _sets_every_pixel(self) -> bool:
        """If so the target need not be cleared, which is 5% of a light frame on llvmpipe."""
        return False


SceneLike = Scene | Callable[[Frame], object]
"""A scene, or a plain function of a frame."""


class _FunctionScene(Scene):
    def __init__(self, function: Callable[[Frame], object]) -> None:
        self._function = function

    def draw(self, frame: Frame) -> None:
        self._function(frame)


def _as_scene(scene: SceneLike) -> Scene:
    if isinstance(scene, Scene):
        return scene
    if isinstance(scene, type):
        raise ArgumentError(f"a show takes a scene, not its class: write {scene.__name__}()")
    if not callable(scene):
        raise ArgumentError(f"a scene must be a Scene or a function of a frame, not {brief(scene)}")
    return _FunctionScene(scene)


def _as_span(key: Span | tuple[float, float] | str, score: Score | None) -> Span:
    if score and isinstance(key, str):
        return score.span(key)
    if not isinstance(key, tuple) or len(key) not in (2, 3):
        raise ArgumentError(
            f"a scene's span must be (start, end) in seconds, or a section of the show's score, "
            f"not {brief(key)}"
        )
    span = Span(*key)
    checks.number("a span's start", span.start, 0, MAX_TIME_S)
    checks.number(
        f"the end of the span from {span.start:g}", span.end, span.start + 1e-6, MAX_TIME_S
    )
    return span


@authoring_only
def _music_in_file(music: object, named_in: Path) -> Music | None:
    if not isinstance(music, str | PathLike):
        return None
    from microcosm64.audio.files import read_music

    return read_music(beside(named_in, music))


class Show:
    """One scene, or a mapping from spans to scenes. Between spans the picture is black, and
    where one's end overlaps the next one's start, they cross-fade.

    A section's name stands for its span. `music` is a `Song`, which brings its score, or the name
    of an audio or MIDI file. `duration` is in seconds. Left out, it is the last span's end. A lone
    scene lasts as long as the score or the music, and with neither it is endless.
    With an `aspect`, such as 16 / 9, the picture is letterboxed. Without, it fills the output.
    `tracks` are Rocket's, for `frame.track` and for GLSL. `loading(output, done)` draws in place of
    the progress bar, with `done` from 0 to 1.
    """

    _input: Analysis | None = None
    """What the picture hears in place of the music: a microphone, or a recording of one."""
    _beat_at: Callable[[float], float] | None = None
    """Gives the beat at a show time, if a performer has set it."""

    def __init__(
        self,
        scenes: SceneLike | Mapping[Any, SceneLike],
        *,
        score: Score | None = None,
        music: Music | StrPath | None = None,
        duration: float | None = None,
        aspect: float | None = None,
        tracks: Tracks | None = None,
        loading: Loading | None = None,
    ) -> None:
        self._declared = Resource._claim_declared()
        music = _music_in_file(music, caller_file()) or music
        if not isinstance(music, Music | None) or not isinstance(score, Score | None):
            wrong = brief(score if isinstance(music, Music | None) else music)
            raise ArgumentError(
                f"score must be a Score, and music a Song, a Music or a file's name, not {wrong}"
            )
        self.music = music
        self.score = score = score or (music.score if music else None)
        self._song = music  # whose notes the scenes read, even if other music is played over it
        self.tracks = tracks
        if not isinstance(tracks, Tracks | None):
            raise ArgumentError(f'tracks must be such as mc.Tracks("sync"), not {brief(tracks)}')
        if tracks and score:
            tracks._bpm = tracks._bpm or score.bpm
        if duration is not None:
            checks.number("duration", duration, 1e-6, MAX_TIME_S)
        if aspect is not None:
            checks.number("aspect", aspect, 1 / 100, 100)
        given: Any = scenes
        if baked_constant(isinstance(scenes, Mapping)):
            if not scenes:
                raise ArgumentError("a show needs at least one scene")
            placed = [(_as_span(span, score), _as_scene(scene)) for span, scene in given.items()]
            duration = duration or max(span.end for span, _ in placed)
        else:
            timed = score or music
            duration = duration or (timed.duration if timed else None)
            placed = [(Span(0.0, duration or float("inf")), _as_scene(given))]
        self.scenes = dict(sorted(placed, key=lambda pair: pair[0]))
        """The scenes by their spans, in order."""
        self.duration, self.aspect = duration, aspect
        if __debug__ and loading is not None and not callable(loading):
            raise ArgumentError(
                f"loading must be a function of (output, done), not {brief(loading)}"
            )
        self._loading = loading
        if __debug__:
            self._check_overlaps()

    if __debug__:

        def _repr_html_(self) -> object:
            """For a notebook. It goes by name, since `tools` is a layer above this one."""
            from pkgutil import resolve_name

            return resolve_name("microcosm64.tools.film.notebook:film_html")(self)

    def _check_overlaps(self) -> None:
        spans = list(self.scenes)
        for index, later in enumerate(spans):
            for earlier in spans[max(index - 2, 0) : index]:
                can_fade = earlier is spans[index - 1] and earlier.start < later.start
                if later.start < earlier.end and not (can_fade and earlier.end <= later.end):
                    raise ArgumentError(
                        f"the spans {earlier[:2]} and {later[:2]} overlap: only one's end and the "
                        "next one's start may, for a cross-fade"
                    )

    def span_at(self, time: float) -> Span | None:
        """The span that is on at `time`: in a cross-fade, the one that is coming in."""
        spans = self._spans_at(time)
        return spans[-1] if spans else None

    def _warm_up_times(self, span: Span) -> list[float]:
        """The show times at which a scene is warmed up. Its start may be inside a cross-fade."""
        length = min(span.end, self.duration or 0) - span.start
        chosen = self.scenes[span].warm_up or [length / 2]
        return [span.start + time for time in (0, *chosen) if 0 <= time <= length]

    def _letterbox(self, size: tuple[int, int]) -> Area:
        """The largest area of its aspect that fits in `size`, centred."""
        width, height = size
        if self.aspect:
            width, height = (
                min(width, round(height * self.aspect)),
                min(height, round(width / self.aspect)),
            )
        width, height = max(width, 1), max(height, 1)
        return (size[0] - width) // 2, (size[1] - height) // 2, width, height

    def _spans_at(self, time: float) -> list[Span]:
        # The show's very end belongs to its last scene.
        end = self.duration
        return [s for s in self.scenes if s.start <= time < s.end or time == s.end == end]
