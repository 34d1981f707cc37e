"""MIDI files for the tests. A quarter note has 100 ticks, so a second has 200."""

import io

import mido


def midi(*tracks, **options):
    file = mido.MidiFile(ticks_per_beat=options.pop("division", 100), **options)
    file.tracks += map(mido.MidiTrack, tracks)
    file.save(file=(data := io.BytesIO()))
    return data.getvalue()


def on(time, note, velocity=127, channel=0):
    return mido.Message("note_on", time=time, note=note, velocity=velocity, channel=channel)


def off(time, note, channel=0):
    return mido.Message("note_off", time=time, note=note, channel=channel)


def control(time, number, value, channel=0):
    return mido.Message("control_change", time=time, control=number, value=value, channel=channel)


def pedal(time, value):
    return control(time, 64, value)


def program(time, number):
    return mido.Message("program_change", time=time, program=number)


def bend(time, value):
    return mido.Message("pitchwheel", time=time, pitch=value)


def name(text):
    return mido.MetaMessage("track_name", name=text)


def with_track(body):
    """A file whose one track has those bytes."""
    return midi([])[:18] + len(body).to_bytes(4) + body
