"""Music from an audio or MIDI file."""

import os
from pathlib import Path

from microcosm64.audio import instruments as kit
from microcosm64.audio.music import MAX_MUSIC_S, Music, Recording
from microcosm64.audio.song import Part, Song
from microcosm64.errors import SourceError
from microcosm64.files.reads import kept_until_saved, note
from microcosm64.formats.audio import decode_audio
from microcosm64.formats.midi import NoteFields, read_parts
from microcosm64.packing import report
from microcosm64.paths import StrPath, beside, caller_file, shown, why_missing
from microcosm64.platform.sink import SAMPLE_RATE

# By General MIDI's families of eight programs: pianos, mallets, organs, guitars, basses and so on.
_FAMILIES = (
    *(kit.KEYS, kit.KALIMBA, kit.LEAD, kit.HARP, kit.BASS, kit.PAD, kit.PAD, kit.SUPERSAW),
    *(kit.LEAD, kit.FLUTE, kit.LEAD, kit.PAD, kit.BELL, kit.HARP, kit.HAND_DRUM, kit.WIND),
)
_DRUMS = {
    "kick": kit.KICK,
    "snare": kit.SNARE,
    "clap": kit.CLAP,
    "hat": kit.HAT,
    "open_hat": kit.OPEN_HAT,
    "crash": kit.CRASH,
    "toms": kit.HAND_DRUM,
    "shaker": kit.SHAKER,
}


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
    if file.suffix.lower() in (".mid", ".midi"):
        return _orchestrated(file)
    return Recording(_decoded(file))


def read_midi(path: StrPath) -> dict[str, list[NoteFields]]:
    """Each part's notes as (time, length, pitch, velocity), for `Part(notes=...)` and `@baked`.

    A part has its track's name. Drums are split into kick, snare, clap, hat, open_hat, crash,
    toms and shaker.
    """
    parts = read_parts(beside(caller_file(), path), MAX_MUSIC_S)
    return {name: part.notes for name, part in parts.items()}


def _orchestrated(file: Path) -> Song:
    """The file on the ready-made instruments that are nearest to its programs."""
    parts = {}
    for name, (program, drum, notes) in read_parts(file, MAX_MUSIC_S).items():
        instrument = _DRUMS[drum] if drum else _FAMILIES[program // 8]
        parts[name] = Part(instrument, notes=notes, reverb=0.15)
    return Song(None, parts, gain_db=-2)


@kept_until_saved
def _decoded(file: Path) -> bytearray:
    return decode_audio(file, SAMPLE_RATE, MAX_MUSIC_S)
