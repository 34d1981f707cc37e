"""A song's notes as a standard MIDI file, to take into another program."""

import io
from collections.abc import Iterator
from itertools import cycle

import mido

from microcosm64.audio import instruments as kit
from microcosm64.audio.arrange import Note
from microcosm64.audio.song import Song
from microcosm64.audio.units import Instrument, Keymap
from microcosm64.timing.score import Score

_QUARTER_TICKS = 960
_DRUM_CHANNEL = 9
_LONGEST_QUARTER_US = 2**24 - 1
# fmt: off
_PROGRAMS = {
    kit.PIANO: 0, kit.KEYS: 4, kit.GLASS: 9, kit.MARIMBA: 12, kit.BELL: 14, kit.GONG: 14,
    kit.ORGAN: 16, kit.MODAL: 24, kit.BASS: 38, kit.SUB: 39, kit.PLUCK: 45, kit.HARP: 46,
    kit.STRINGS: 48, kit.CHOIR: 52, kit.VOICE: 53, kit.BRASS: 61, kit.FLUTE: 73, kit.TONE: 79,
    kit.LEAD: 80, kit.SUPERSAW: 81, kit.PAD: 89, kit.KALIMBA: 108, kit.HAND_DRUM: 116,
    kit.TOM: 117, kit.WIND: 122, kit.BIRD: 123,
}
_DRUM_KEYS = {
    kit.KICK: 36, kit.SNARE: 38, kit.CLAP: 39, kit.HAT: 42, kit.OPEN_HAT: 46, kit.CRASH: 49,
    kit.SHAKER: 70,
}
# fmt: on

Events = list[tuple[int, mido.Message]]


def midi_of(song: Song, start: float, length_s: float) -> bytes:
    """A track for each part, after one with the tempo and a marker for each section and cue."""
    score = song.score or Score(120, {"all": 1})
    quarter_us = min(round(1e6 * score.beat_s), _LONGEST_QUARTER_US)

    def tick(time: float) -> int:
        return round(min(time - start, length_s) * 1e6 / quarter_us * _QUARTER_TICKS)

    conductor = [
        (0, mido.MetaMessage("set_tempo", tempo=quarter_us)),
        (0, mido.MetaMessage("time_signature", numerator=score.beats_per_bar)),
    ]
    for name in score.marks if song.score else ():
        if start <= score.time(name) < start + length_s:
            conductor.append((tick(score.time(name)), mido.MetaMessage("marker", text=name)))
    tracks, channels = [conductor], _channels()
    for name, part in song.parts.items():
        like, is_kit = _nearest(part.instrument), _is_kit(part.instrument)
        port, channel = (0, _DRUM_CHANNEL) if is_kit or like in _DRUM_KEYS else next(channels)
        events = [
            (0, mido.MetaMessage("track_name", name=name)),
            (0, mido.MetaMessage("midi_port", port=port)),
        ]
        if channel != _DRUM_CHANNEL:
            program = _PROGRAMS[like] if like else 0
            events.append((0, mido.Message("program_change", channel=channel, program=program)))
        for note in song.notes(name):
            if start - 1e-9 <= note.time < start + length_s and note.velocity:
                key = _DRUM_KEYS[like] if like in _DRUM_KEYS and not is_kit else round(note.pitch)
                ticks = tick(note.time), tick(note.time + note.length)
                events += _played(note, key, channel, *ticks)
        tracks.append(events)
    file = mido.MidiFile(ticks_per_beat=_QUARTER_TICKS, charset="utf-8")
    file.tracks += map(_track, tracks)
    file.save(file=(data := io.BytesIO()))
    return data.getvalue()


def _channels() -> Iterator[tuple[int, int]]:
    """A port has only 15 that are not for drums."""
    ports = cycle(range(128))
    return ((port, each) for port in ports for each in range(16) if each != _DRUM_CHANNEL)


def _is_kit(instrument: Instrument) -> bool:
    return isinstance(instrument, Keymap) and instrument.zones[0][1] is not None


def _nearest(instrument: Instrument) -> Instrument | None:
    """The ready-made one with the most knobs the same, of those with its kernel."""
    own = instrument.zones[0][2] if isinstance(instrument, Keymap) else instrument
    knobs = [name for name, _ in own.settings._fields_ if not name.startswith("_")]
    return max(
        (each for each in (*_PROGRAMS, *_DRUM_KEYS) if each.kernel is own.kernel),
        key=lambda each: sum(getattr(each.settings, k) == getattr(own.settings, k) for k in knobs),
        default=None,
    )


def _played(note: Note, key: int, channel: int, start: int, end: int) -> Events:
    fields = {"channel": channel, "note": min(max(key, 0), 127)}
    on = mido.Message("note_on", velocity=max(round(127 * note.velocity), 1), **fields)
    return [(start, on), (max(end, start + 1), mido.Message("note_off", **fields))]


def _track(events: Events) -> mido.MidiTrack:
    track, last = mido.MidiTrack(), 0
    for tick, message in sorted(events, key=lambda event: (event[0], event[1].type == "note_on")):
        track.append(message.copy(time=tick - last))
        last = tick
    return track
