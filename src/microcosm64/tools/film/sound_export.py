"""`render` for music alone: a sound file, a MIDI file, or stems."""

import logging
import math
import os
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from microcosm64 import checks
from microcosm64.audio.music import MAX_MUSIC_S, Music
from microcosm64.audio.song import Song
from microcosm64.errors import ArgumentError
from microcosm64.files.overwrites import InputGuard
from microcosm64.files.staging import staged, write_whole, writing
from microcosm64.formats.timecode import format_time
from microcosm64.paths import StrPath, shown
from microcosm64.show.shader.sound import ShaderSound
from microcosm64.show.show import Show
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.film.progress import progress_bar
from microcosm64.tools.film.recorder import offscreen_window

log = logging.getLogger(__name__)


def music_of(show: Show, path: Path) -> Music:
    """Ready to stream with no window."""
    if not show.music:
        raise ArgumentError(f"the show has no music to put in {shown(path)}")
    if isinstance(show.music, ShaderSound):
        with offscreen_window():
            show.music.stream()
    return show.music


def write_music(show: Show, start: float, length_s: float, output: Output, progress: bool) -> None:
    path = output.path
    checks.number(f"a {output.suffix[1:]}'s length in seconds", length_s, 0, MAX_MUSIC_S)
    if output.format.kind == "notes":
        from microcosm64.tools.film.midi_export import midi_of

        write_whole(path, midi_of(_song_of(show, path), start, length_s))
    else:
        from microcosm64.tools.film.soundtrack import write_sound_file

        music, seconds = music_of(show, path), each_second(path, length_s, progress)
        with staged(path) as temporary, writing(path), closing(seconds):
            write_sound_file(music, temporary, output.format, start, seconds)
    log.info("wrote %s: %s of music", shown(path), format_time(length_s))


def write_song_stems(
    show: Show, start: float, length_s: float, name: StrPath, guard: InputGuard, progress: bool
) -> None:
    from microcosm64.tools.film.stems import write_stems

    folder = Path(os.path.expanduser(name))
    checks.number("a stem's length in seconds", length_s, 0, MAX_MUSIC_S)
    with closing(each_second(folder, length_s, progress)) as seconds:
        write_stems(_song_of(show, folder), folder, guard, start, seconds)


def each_second(path: Path, length_s: float, progress: bool) -> Generator[float, None, None]:
    count = math.ceil(length_s)
    with progress_bar(shown(path), count, progress) as advance:
        for second in range(count):
            yield min(second + 1, length_s)
            advance(1)


def _song_of(show: Show, path: Path) -> Song:
    if not isinstance(show.music, Song):
        has = "only recorded sound" if show.music else "no music"
        raise ArgumentError(f"{shown(path)} needs a song or a MIDI file, but the show has {has}")
    return show.music
