"""Music from an audio or MIDI file."""

import os
from pathlib import Path

from microcosm64.audio.music import MAX_MUSIC_S, Music, Recording
from microcosm64.errors import SourceError
from microcosm64.files.reads import kept_until_saved, note
from microcosm64.formats.audio import decode_audio
from microcosm64.packing import report
from microcosm64.paths import StrPath, beside, caller_file, shown, why_missing
from microcosm64.platform.sink import SAMPLE_RATE

MIDI_SUFFIXES = ".mid", ".midi", ".kar", ".rmi", ".rmid", ".smf"


def read_music(path: StrPath) -> Music:
    """A wav, flac, mp3 or ogg file, decoded whole; or a MIDI file, on ready-made instruments.

    It is looked for beside the file that names it, and then in the working directory.
    """
    report("music file")
    near, here = (
        Path(os.path.abspath(each))
        for each in (beside(caller_file(), path), os.path.expanduser(path))
    )
    note(near)  # it may yet be made
    file = near if near.is_file() else here
    if not file.is_file():
        other = "" if near == here else f"; nor {shown(here)}: {why_missing(here)}"
        raise SourceError(f"cannot open {shown(near)}: {why_missing(near)}{other}")
    if file.suffix.lower() in MIDI_SUFFIXES:
        from microcosm64.audio.midi import Midi
        from microcosm64.audio.song import Song

        midi = Midi(file)
        return Song(None, {name: midi.part(name) for name in midi.names}, gain_db=-2)
    return Recording(_decoded(file))


def read_midi(path: StrPath) -> dict[str, list[tuple[float, float, int, float]]]:
    """Each part's notes as (time, length, pitch, velocity), for `Part(notes=...)` and `@baked`.

    A part has its track's name. Drums are split into kick, snare, clap, hat, open_hat, crash,
    toms and shaker.
    """
    from microcosm64.formats.midi import read_performance

    performance = read_performance(beside(caller_file(), path), MAX_MUSIC_S)
    return {name: [*performance.plain_notes(part)] for name, part in performance.parts.items()}


@kept_until_saved
def _decoded(file: Path) -> bytearray:
    return decode_audio(file, SAMPLE_RATE, MAX_MUSIC_S)
