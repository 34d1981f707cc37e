"""`render` and `snapshot`."""

from __future__ import annotations

import logging
import math
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from microcosm64 import checks
from microcosm64.audio.music import MAX_MUSIC_S, Music
from microcosm64.errors import ArgumentError
from microcosm64.paths import StrPath, shown
from microcosm64.show.shader.sound import ShaderSound
from microcosm64.show.show import Show
from microcosm64.timing.span import MAX_TIME_S
from microcosm64.tools.film.conveyor import Draw, convey
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.film.progress import progress_bar
from microcosm64.tools.film.recorder import Exposure, Recorder, offscreen_window
from microcosm64.tools.film.writers import as_image
from microcosm64.tools.notation import (
    Rate,
    Time,
    format_time,
    parse_duration,
    parse_rate,
    parse_time,
)
from microcosm64.tools.sources.source import DEFAULT_SOURCE, Playable, load
from microcosm64.tools.staging import staged, writing

if TYPE_CHECKING:
    from PIL.Image import Image

log = logging.getLogger(__name__)

ENDLESS_FILM_S = 10.0
"""How much of an endless show is filmed, unless more or less is asked for."""


@dataclass(frozen=True)
class Reel:
    """The times of a film's frames. Frame n is at start + n / fps."""

    start: float
    fps: Fraction
    count: int

    @classmethod
    def of(
        cls, show: Show, fps: Fraction, start: Time, duration: Time | None, frames: int | None
    ) -> Reel:
        """The frames from `start` that come before the end, so that a loop closes."""
        start_s = parse_time("start", start, show)
        left_s = show.duration - start_s if show.duration else ENDLESS_FILM_S
        if frames is None:
            frames = _frames_in(left_s if duration is None else parse_duration(duration, show), fps)
        elif duration is not None:
            raise ArgumentError("give duration or frames, not both")
        checks.whole("frames", frames, 1, math.ceil(MAX_TIME_S * fps))
        if show.duration and frames > _frames_in(left_s, fps):
            raise ArgumentError(
                f"{frames} frames from {start_s:g} s run past the show's end at {show.duration:g} s"
            )
        return cls(start_s, fps, frames)

    def __iter__(self) -> Iterator[float]:
        # Summed exactly and rounded once, so that a frame which falls on a cut is on its far side.
        start = Fraction(str(self.start))
        return (float(start + number / self.fps) for number in range(self.count))


def _frames_in(seconds: float, fps: Fraction) -> int:
    return max(1, math.ceil(seconds * fps - 1e-6))  # 0.1 s at 30 fps is 3 frames, not a hair more


def render(
    source: Playable,
    output: StrPath,
    *,
    size: tuple[int, int] = (1920, 1080),
    fps: Rate | None = None,
    start: Time = 0.0,
    duration: Time | None = None,
    frames: int | None = None,
    scale: float = 100,
    samples: int = 1,
    shutter: float = 0.5,
    crf: int | None = None,
    progress: bool = True,
) -> None:
    """Film a show. If anything goes wrong, what was at `output` stays as it was.

    `output` is an .mp4, .webm, .mkv or .gif; a .png, for one still at `start`; name%04d.png or
    .ppm, numbered from 0; "-" for raw RGBA8 on standard output; or a .wav, for the music alone.
    `fps` is 60, or 50 for a GIF. The length is the rest of the show, or 10 s of an endless one.
    `samples` sub-frames are averaged, spread over the pixel and over `shutter` of a frame's time.
    """
    destination = Output(output, crf)
    rate = parse_rate(destination.default_fps if fps is None else fps)
    exposure = Exposure(size=size, fps=float(rate), scale=scale, samples=samples, shutter=shutter)
    # A production's own print() must not land among raw frames.
    with redirect_stdout(sys.stderr if destination.is_stdout else sys.stdout):
        show = load(source)
        if destination.is_still:
            if duration is not None or frames not in (None, 1):
                Reel.of(show, rate, start, duration, frames)  # a bad length is still an error
                log.warning("this is one still: name it like frame%04d.png for a sequence")
            duration, frames = None, 1
        reel = Reel.of(show, rate, start, duration, frames)
        if destination.suffix == ".wav":
            length_s = float(reel.count / rate)
            if frames is None and show.duration:  # to the sample, and not to the frame
                left_s = show.duration - reel.start
                length_s = left_s if duration is None else parse_duration(duration, show)
            _write_sound(show, reel.start, length_s, destination.path, progress)
            return
        with offscreen_window(), Recorder(show, exposure) as recorder:
            write_film(recorder.frame, reel, size, destination, progress, show.music)


def _write_sound(show: Show, start: float, length_s: float, path: Path, progress: bool) -> None:
    from microcosm64.tools.film.soundtrack import write_wav

    if not show.music:
        raise ArgumentError(f"the show has no music to put in {shown(path)}")
    checks.number("a wav's length in seconds", length_s, 0, MAX_MUSIC_S)
    count = math.ceil(length_s)

    def each_second() -> Generator[float, None, None]:
        with progress_bar(shown(path), count, progress) as advance:
            for second in range(count):
                yield min(second + 1, length_s)
                advance()

    if isinstance(show.music, ShaderSound):
        with offscreen_window():
            show.music.stream()
    with staged(path) as stand_in, writing(path), closing(each_second()) as seconds:
        write_wav(show.music, stand_in, start, seconds)
    log.info("wrote %s: %s of music", shown(path), format_time(length_s))


def write_film(
    draw: Draw,
    reel: Reel,
    size: tuple[int, int],
    output: Output,
    progress: bool,
    music: Music | None = None,
) -> None:
    """Send a reel's frames to an output, under a progress bar."""
    name = shown(output.path)
    with (
        progress_bar(name, reel.count, progress) as advance,
        output.open(size, reel.fps, music, reel.start) as writer,
    ):
        convey(draw, reel, size[0] * size[1] * 4, writer, output.path, advance)
    length = "" if output.is_still else f", {reel.count} frames at {float(reel.fps):g} fps"
    if (stale := output.frame_path(reel.count)) and stale.exists():
        log.warning("%s and any after it are left from an earlier sequence", shown(stale))
    log.info("wrote %s: %dx%d%s", name, *size, length)


def snapshot(
    source: Playable = DEFAULT_SOURCE,
    at: Time = 0.0,
    *,
    size: tuple[int, int] = (1280, 720),
    scale: float = 100,
    samples: int = 1,
    shutter: float = 0.5,
) -> Image:
    """One frame as a Pillow image, which a notebook shows. It is the frame of a 60 fps film."""
    exposure = Exposure(size=size, scale=scale, samples=samples, shutter=shutter)
    show = load(source)
    time = parse_time("at", at, show)
    with offscreen_window(), Recorder(show, exposure) as recorder:
        return as_image(recorder.frame(time), size)
