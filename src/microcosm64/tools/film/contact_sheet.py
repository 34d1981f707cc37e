"""`sheet`: a show's key moments, side by side and labelled."""

from __future__ import annotations

import logging
import math
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from microcosm64 import checks
from microcosm64.audio.music import MAX_MUSIC_S
from microcosm64.errors import ArgumentError, OutputError
from microcosm64.files.staging import reserved, staged, writing
from microcosm64.formats.timecode import format_time
from microcosm64.paths import StrPath, shown
from microcosm64.show.show import Show
from microcosm64.tools.film.manifest import Manifest
from microcosm64.tools.film.page import lay_out
from microcosm64.tools.film.progress import progress_bar
from microcosm64.tools.film.recorder import Average, FrameSettings, Recorder, offscreen_window
from microcosm64.tools.film.schedule import ENDLESS_FILM_S
from microcosm64.tools.film.sound_export import each_second, music_of
from microcosm64.tools.film.writers import as_image
from microcosm64.tools.option_values import Time, parse_time, place_name
from microcosm64.tools.sources.inputs import known_inputs
from microcosm64.tools.sources.source import Playable, load, resolve

log = logging.getLogger(__name__)

MAX_SHEET_PIXELS = 2**28
_FEWEST_MOMENTS = 6


def sheet(
    source: Playable,
    output: StrPath,
    *,
    at: Time | Sequence[Time] | None = None,
    size: tuple[int, int] = (480, 270),
    scale: float = 100,
    samples: int = 1,
    average: Average = "display",
    columns: int | None = None,
    sound: bool = False,
) -> None:
    """Write a PNG of the frames `at` those times, each of `size`, with its time and its scene.

    Left out, the moments are spread evenly within each scene: six in all, or one for each.
    With `sound` it is of the music: its spectrogram, its notes, and the loudness of each part.
    """
    path = Path(output).expanduser()
    if path.suffix.lower() != ".png":
        raise OutputError(f"{shown(path)} has an unknown extension: a sheet is a .png")
    if sound and at is not None:
        raise ArgumentError("a sheet of the sound covers the whole piece: give no moments")
    settings = FrameSettings(size=size, scale=scale, samples=samples, average=average)
    resolved, manifest, cells = resolve(source), Manifest(), []
    with reserved(path, inputs=known_inputs(resolved)) as guard, staged(path) as temporary:
        with manifest.listening():
            show = load(resolved)
        if sound:
            manifest.bake_for(guard)
            _write_sound_sheet(show, path, temporary)
            return
        times = key_moments(show, at)
        checks.whole("the number of moments", len(times), 1, 1000)
        columns = math.ceil(math.sqrt(len(times))) if columns is None else columns
        checks.whole("columns", columns, 1, 1000)
        if len(times) * size[0] * size[1] > MAX_SHEET_PIXELS:
            raise ArgumentError(f"a sheet may not pass {MAX_SHEET_PIXELS >> 20} megapixels")
        with (
            offscreen_window(),
            Recorder(show, settings) as recorder,
            progress_bar(shown(path), len(times)) as advance,
        ):
            manifest.bake_for(guard)
            for time in times:
                label = " | ".join(filter(None, (format_time(time), place_name(show, time))))
                cells.append((as_image(recorder.still(time), size), label))
                advance()
        with writing(path):
            lay_out(cells, min(columns, len(cells))).save(temporary, "PNG")
    log.info("wrote %s: %d moments", shown(path), len(times))


def _write_sound_sheet(show: Show, path: Path, temporary: Path) -> None:
    from microcosm64.tools.film.sound_sheet import sound_sheet, summary, survey

    music = music_of(show, path)
    duration = min(show.duration or music.duration, MAX_MUSIC_S)
    with closing(each_second(path, duration, progress=True)) as seconds:
        found = survey(music, duration, seconds)
    with writing(path):
        sound_sheet(found, music, show.score).save(temporary, "PNG")
    log.info("wrote %s: %s", shown(path), summary(found))


def key_moments(show: Show, at: Time | Sequence[Time] | None) -> list[float]:
    """Those times in seconds or, with none, a few that are spread over every scene."""
    if at is not None:
        times = [at] if isinstance(at, str | int | float) else at
        return [parse_time("at", time, show) for time in times]
    length = show.duration or ENDLESS_FILM_S
    spans = [(span.start, min(span.end, length)) for span in show.scenes if span.start < length]
    each = math.ceil(_FEWEST_MOMENTS / max(len(spans), 1))
    return [start + (end - start) * (n + 0.5) / each for start, end in spans for n in range(each)]
