"""`render` and `snapshot`."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.files.overwrites import InputGuard
from microcosm64.files.staging import require_replaceable, reserved, staged, writing
from microcosm64.paths import StrPath, shown
from microcosm64.show.shader.shadertoy import Shadertoy
from microcosm64.show.show import Show
from microcosm64.tools.film import poster, sound_export
from microcosm64.tools.film.assembly import ChunkProducer, announce, write_film
from microcosm64.tools.film.manifest import Manifest
from microcosm64.tools.film.outputs import Output, output_for
from microcosm64.tools.film.progress import progress_bar
from microcosm64.tools.film.recorder import Average, FrameSettings, Recorder, offscreen_window
from microcosm64.tools.film.schedule import CHUNK_FRAMES, FrameSchedule
from microcosm64.tools.film.write_chunks import record, record_here
from microcosm64.tools.film.writers import RawWriter, as_image
from microcosm64.tools.option_values import (
    MAX_POSTER_SIDE_PX,
    Rate,
    Time,
    parse_duration,
    parse_rate,
    parse_time,
)
from microcosm64.tools.sources.inputs import known_inputs
from microcosm64.tools.sources.source import DEFAULT_SOURCE, Playable, Source, load, resolve

if TYPE_CHECKING:
    from PIL.Image import Image

log = logging.getLogger(__name__)

MAX_WORKERS = 256
USUAL_SIZE = 1920, 1080
"""It is told by its identity from the same size that a caller asks for."""


def render(
    source: Playable,
    output: StrPath | None = None,
    *,
    size: tuple[int, int] = USUAL_SIZE,
    fps: Rate | None = None,
    start: Time = 0.0,
    duration: Time | None = None,
    frames: int | None = None,
    scale: float = 100,
    samples: int = 1,
    shutter: float = 0.5,
    average: Average = "display",
    crf: int | None = None,
    alpha: bool = False,
    bits: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    stems: StrPath | None = None,
    progress: bool = True,
) -> None:
    """Film a show. If anything goes wrong, what was at `output` stays as it was.

    `output` is an .mp4, .webm, .mkv, .mov or .gif; a .png, .ppm or .exr, for one still at `start`;
    such as name%04d.png, numbered from 0; "-" for raw RGBA8 on standard output; a .wav, .flac, .mp3
    or .ogg for the music alone; or a .mid for its notes. `stems` is a folder for a wav of each
    part, and may stand in place of `output`.
    `fps` is 60, or 50 for a GIF. The length is the rest of the show, or 10 s of an endless one.
    An ISF filter on a video takes that clip's size, rate, length and sound, unless they are given.
    `samples` sub-frames are averaged, spread over the pixel, the lens and `shutter` of a frame's
    time. With `average="linear"` their light is averaged, and not their display values.
    With `alpha`, what the show does not cover is clear. That needs .png, .exr, .mov, .webm or "-".
    `bits` is 10 for deep video, or 16 for PNG. The work is shared among so many `workers` on this
    machine, or among those of the Dask `scheduler` at that address.
    """
    if output is None:
        if stems is None:
            raise ArgumentError("give an output (-o), or a folder for stems (--stems)")
        _render_stems(source, stems, parse_rate(fps or 60), start, duration, frames, progress)
        return
    if clip := source._clip if isinstance(source, Source) else None:
        size = clip.size if size is USUAL_SIZE else size
    destination = output_for(output, size, crf, bits, alpha)
    if clip and fps is None and destination.suffix != ".gif":
        fps = clip.fps
    rate = parse_rate(destination.format.default_fps if fps is None else fps)
    checks.size(size, most=MAX_POSTER_SIDE_PX if destination.is_still else checks.MAX_SIDE_PX)
    settings = FrameSettings(
        size=size,
        fps=float(rate),
        scale=scale,
        samples=samples,
        shutter=shutter,
        average=average,
        is_deep=destination.is_deep,
        alpha=alpha,
        is_linear=destination.format.is_linear,
    )
    destination.check(rate)
    if stems is not None:
        _render_stems(source, stems, rate, start, duration, frames, progress)
    resolved, manifest = resolve(source), Manifest()
    uses_workers = _uses_workers(resolved, workers, scheduler)
    stdout = RawWriter(sys.stdout.buffer) if destination.format.kind == "raw" else None
    with ExitStack() as stack:
        # A production's own print() must not land among raw frames.
        stack.enter_context(redirect_stdout(sys.stderr if stdout else sys.stdout))
        guard = InputGuard()  # standard output replaces nothing
        if not stdout:
            guard = stack.enter_context(reserved(destination.path, inputs=known_inputs(resolved)))
        with manifest.listening():
            show = load(resolved)
        if clip and duration is None and frames is None and not destination.is_still:
            # A container rounds its times to milliseconds.
            show.duration = show.duration or max(round(clip.length_s * rate), 1) / float(rate)
        if destination.is_still:
            if duration is not None or frames not in (None, 1):
                # A bad length is still an error.
                FrameSchedule.of(show, rate, start, duration, frames)
                log.warning("this is one still: name it like frame%04d.png for a sequence")
            duration, frames = None, 1
        schedule = FrameSchedule.of(show, rate, start, duration, frames)
        with writing(destination.path):
            earlier = destination.earlier_frames(schedule.count)
        for file in earlier:
            require_replaceable(file)
        guard.add_outputs(earlier)
        if destination.format.kind in ("sound", "notes"):
            if guard.outputs:
                _try_loading_scenes(show, manifest)
            manifest.bake_for(guard)
            length_s = _sound_length_s(show, schedule, duration, frames)
            sound_export.write_music(show, schedule.start, length_s, destination, progress)
            return
        feedback = _feedback_in(show, schedule)
        if feedback and uses_workers:
            raise ArgumentError(
                "a feedback shader cannot be split, since each frame needs the one before: "
                "render it without workers"
            )
        stack.enter_context(offscreen_window())
        if poster.needs_tiles(show, schedule.start, destination):
            manifest.bake_for(guard)
            with staged(destination.path) as temporary, writing(destination.path):
                poster.write_poster(
                    show, schedule.start, settings, destination, temporary, progress
                )
            announce(destination, schedule)
            return
        # Even with workers: loading finds every file, and fails soonest.
        with _compiling_meanwhile(show, destination), manifest.listening():
            recorder = stack.enter_context(Recorder(show, settings))
        manifest.bake_for(guard)
        if stdout and not uses_workers:
            name = shown(destination.path)
            with progress_bar(name, schedule.count, progress) as advance, writing(destination.path):
                record(recorder, schedule, schedule.chunks(), destination, stdout, advance)
            announce(destination, schedule)
            return
        produce: ChunkProducer = partial(record_here, recorder, schedule, destination)
        job = None
        if isinstance(resolved, Source):
            # Of scenes with feedback, only a Shadertoy can replay its way to a later chunk.
            if schedule.count > CHUNK_FRAMES and all(isinstance(s, Shadertoy) for s in feedback):
                options = repr((schedule, settings, destination.suffix, crf, destination.bits))
                job = manifest.digests(resolved, destination) | {"an option": options}
            if uses_workers:
                from microcosm64.tools.film.cluster import Cluster
                from microcosm64.tools.film.job_bundle import JobBundle

                recorder.close()
                bundle = JobBundle.of(resolved, manifest, schedule, settings, destination)
                produce = stack.enter_context(Cluster(bundle, workers, scheduler)).record
        write_film(produce, schedule, destination, progress, show.music, job, stdout)


@contextmanager
def _compiling_meanwhile(show: Show, destination: Output) -> Iterator[None]:
    """A song's kernels, on another core. Any error is raised again when the song is played."""
    if not (show.music and destination.format.sound_codec):
        yield
        return
    from concurrent.futures import ThreadPoolExecutor

    from microcosm64.audio.song import Song

    with ThreadPoolExecutor(1) as thread:
        if type(show.music) is Song:
            thread.submit(show.music.stream)
        yield


def _sound_length_s(
    show: Show, schedule: FrameSchedule, duration: Time | None, frames: int | None
) -> float:
    """To the sample, and not to the frame."""
    if frames is not None or not show.duration:
        return float(schedule.count / schedule.fps)
    return show.duration - schedule.start if duration is None else parse_duration(duration, show)


def _render_stems(
    source: Playable,
    folder: StrPath,
    rate: Fraction,
    start: Time,
    duration: Time | None,
    frames: int | None,
    progress: bool,
) -> None:
    resolved = resolve(source)
    with reserved(inputs=known_inputs(resolved)) as guard, redirect_stdout(sys.stderr):
        show = load(resolved)
        schedule = FrameSchedule.of(show, rate, start, duration, frames)
        length_s = _sound_length_s(show, schedule, duration, frames)
        sound_export.write_song_stems(show, schedule.start, length_s, folder, guard, progress)


def _uses_workers(source: Source | Show, workers: int | None, scheduler: str | None) -> bool:
    if workers is None and scheduler is None:
        return False
    if workers is not None and scheduler is not None:
        raise ArgumentError("give workers or a scheduler, not both")
    checks.whole("workers", 1 if workers is None else workers, 1, MAX_WORKERS)
    if not isinstance(source, Source):
        raise ArgumentError(
            "workers need the production's code: give the path of its file or folder"
        )
    return True


def _feedback_in(show: Show, schedule: FrameSchedule) -> list[object]:
    end = schedule.start + schedule.count / schedule.fps
    filmed = (
        s for span, s in show.scenes.items() if span.start < end and span.end > schedule.start
    )
    return [scene for scene in filmed if scene.has_feedback]


def _try_loading_scenes(show: Show, manifest: Manifest) -> None:
    """For the files that they read. Sound needs neither OpenGL nor scenes that work."""
    with suppress(Exception), manifest.listening(), offscreen_window():
        Recorder(show, FrameSettings(size=(1, 1))).close()


def snapshot(
    source: Playable = DEFAULT_SOURCE,
    at: Time = 0.0,
    *,
    size: tuple[int, int] = (1280, 720),
    scale: float = 100,
    samples: int = 1,
    shutter: float = 0.5,
    average: Average = "display",
    alpha: bool = False,
) -> Image:
    """One frame as a Pillow image, which a notebook shows. It is the still that `render` gives."""
    settings = FrameSettings(
        size=size, scale=scale, samples=samples, shutter=shutter, average=average, alpha=alpha
    )
    show = load(source)
    time = parse_time("at", at, show)
    with offscreen_window(), Recorder(show, settings) as recorder:
        return as_image(recorder.still(time), size, alpha)
