"""MIDI files as they are really written."""

import struct

import mido
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import instruments as kit
from microcosm64 import tools
from microcosm64.audio import general_midi
from microcosm64.formats.midi_events import parse

from midi_files import bend, control, midi, name, off, on, pedal, program, with_track
from signals import brightness, decibels, pitch_in, play, spectrum, stretch
from support import rendered

REAL_MIDI = midi(
    [mido.MetaMessage("track_name", name="Piano"), on(100, 60), on(200, 60, 0), on(0, 64)],
    [
        on(0, 36, channel=9),
        off(0, 36, channel=9),
        mido.MetaMessage("set_tempo", tempo=10**6, time=200),
    ],
    [on(0, 70, channel=1), off(400, 70, channel=1)],
)


def test_midi_as_real_files_have_it(write):
    write("mélodie 1.MID", REAL_MIDI)
    notes = tools.read_midi(write("a.mid", REAL_MIDI))
    assert notes == {
        "kick": [(0, 0.03, 60, 1)],
        "part": [(0, 3, 70, 1)],
        "Piano": [(0.5, 1.5, 60, 1), (2, 1, 64, 1)],
    }
    assert mc.baked(lambda: notes)() is notes
    assert rendered(tools.read_music("mélodie 1.MID"), 1).std() > 0.02


def test_the_pedal_holds_notes_and_time_may_count_video_frames(write):
    track = [pedal(0, 127), on(0, 60), off(100, 60), pedal(400, 0), on(500, 61)]
    notes = tools.read_midi(write("a.mid", midi(track, division=-25 * 256 + 40)))
    assert notes["part"][0] == pytest.approx((0, 0.5, 60, 1))


def test_damaged_midi_is_refused_or_read_but_never_crashes(write):
    with pytest.raises(mc.SourceError, match=r"cut\.mid: it is damaged at byte 30: it ends too"):
        tools.read_music(write("cut.mid", REAL_MIDI[:30]))

    @given(st.integers(0, len(REAL_MIDI) - 1), st.integers(0, 255))
    def check(place, value):
        file = write("bad.mid", REAL_MIDI[:place] + bytes([value]) + REAL_MIDI[place + 1 :])
        try:
            outcome = tools.read_music(file).duration > 0
        except mc.SourceError as error:
            outcome = "bad.mid" in str(error)
        assert outcome

    check()


@pytest.fixture
def heard(write):
    """The tracks' one part on a sine, with no reverb."""

    def heard(*tracks, instrument=kit.TONE, **options):
        file = mc.Midi(write("a.mid", midi(*tracks)))
        part = file.part(file.names[0], instrument, reverb=0, **options)
        return rendered(mc.Song(None, {"a": part}), 3)

    return heard


def level(samples, time):
    return decibels(abs(stretch(samples, time - 0.01, time + 0.01)).max() / 0.5)


def test_volume_is_followed_during_a_note(heard, write):
    late = [control(0, 7, 0), on(0, 81), control(50, 7, 100), off(350, 81)]
    assert level(samples := heard(late), 0.2) < -110
    assert level(samples, 0.3) == pytest.approx(0, abs=0.1)
    assert tools.read_midi(write("late.mid", midi(late)))["part"][0][3] == 1
    fade = heard([on(0, 81), *(control(4, 7, 100 - n) for n in range(1, 101)), off(100, 81)])
    wanted = [40 * np.log10(share) for share in (0.75, 0.5, 0.25)]
    assert [level(fade, time) for time in (0.51, 1.01, 1.51)] == pytest.approx(wanted, abs=0.3)
    assert level(fade, 2.2) < -90


def test_expression_at_zero_silences_a_note_even_from_another_track(heard, write):
    tracks = [control(20, 11, 0), control(300, 11, 127)], [on(20, 81), off(200, 81)]
    assert abs(heard(*tracks)).max() < 1e-4
    assert tools.read_midi(write("b.mid", midi(*tracks)))["part"][0][3] == 0


def test_a_program_change_changes_the_instrument_and_keeps_the_part(write):
    def second_note(first, second):
        notes = on(0, 72), off(20, 72), program(380, second), on(0, 72), off(200, 72)
        file = mc.Midi(write("a.mid", midi([program(0, first), *notes])))
        assert file.names == ["part"]
        return stretch(rendered(file.song({"part": file.part("part", reverb=0)})), 2, 3)

    assert second_note(0, 73) == pytest.approx(second_note(73, 73), abs=1e-4)
    assert second_note(0, 73) != pytest.approx(second_note(0, 0), abs=0.05)


@pytest.mark.parametrize("number", [120, 123])
@pytest.mark.parametrize("is_down", [False, True])
def test_all_notes_off_ends_a_note(write, number, is_down):
    track = [pedal(0, 127 * is_down), on(0, 60), control(100, number, 0), on(900, 62), off(9, 62)]
    assert tools.read_midi(write("a.mid", midi(track)))["part"][0] == (0, 0.5, 60, 1)


def test_the_middle_pedal_holds_only_the_notes_that_were_down(write):
    track = [
        on(0, 60),
        control(10, 66, 127),
        on(0, 64),
        off(40, 60),
        off(0, 64),
        control(150, 66, 0),
    ]
    notes = tools.read_midi(write("a.mid", midi(track)))["part"]
    assert [note[1] for note in notes] == pytest.approx([1, 0.2])


def parameter(number, value, fine=0):
    return control(0, 101, 0), control(0, 100, number), control(0, 6, value), control(0, 38, fine)


@pytest.mark.parametrize(
    ("before", "value", "semitones"),
    [
        ((), 8191, 2),
        ((), -4096, -1),
        (parameter(0, 12, 50), -8192, -12.5),
        ((*parameter(0, 5), control(0, 99, 1), control(0, 6, 24)), 4096, 2.5),
        ((*parameter(2, 67), *parameter(1, 96)), 0, 3.5),
    ],
)
def test_a_bend_has_its_range_to_2_cents(heard, before, value, semitones):
    samples = heard([*before, on(0, 69), bend(200, value), off(300, 69)])[:, 0]
    assert pitch_in(stretch(samples, 1.05, 2.4)) == pytest.approx(69 + semitones, abs=0.02)
    assert value == 0 or pitch_in(stretch(samples, 0, 0.95)) == pytest.approx(69, abs=0.02)


def test_pan_modulation_and_a_reset(heard):
    moves = control(100, 10, 0), control(100, 10, 127), control(0, 1, 127), control(200, 121, 0)
    samples = heard([on(0, 93), *moves, off(200, 93)])
    assert abs(stretch(samples, 0.55, 0.95)).max(axis=0) == pytest.approx([0.707, 0], abs=0.002)
    for start, cents in (1.05, 50), (2.05, 0):
        pitches = [
            pitch_in(stretch(samples[:, 1], t, t + 0.015)) for t in start + np.arange(16) / 80
        ]
        assert 100 * np.ptp(pitches) / 2 == pytest.approx(cents, abs=3)


def test_portamento_slides_from_the_note_before(heard):
    slow = control(0, 5, 60), control(0, 65, 127)
    samples = heard([*slow, on(0, 69), off(100, 69), on(100, 81), off(390, 81)])[:, 0]
    assert 70 < pitch_in(stretch(samples, 1.1, 1.15)) < 76 < pitch_in(stretch(samples, 2.5, 2.9))


def test_a_controller_moves_any_knob(write):
    file = mc.Midi(write("a.mid", midi([on(0, 45), control(200, 74, 127), off(200, 45)])))
    part = file.part(
        "part", kit.TONE, wave=kit.SAW, cutoff_hz=file.controller("part", 74, 200, 9000)
    )
    samples = rendered(file.song({"part": part}))[:, 0]
    assert brightness(stretch(samples, 1.1, 1.9)) > 5 * brightness(stretch(samples, 0.1, 0.9))
    with pytest.raises(mc.ArgumentError, match=r"no controller 71: it has .*74"):
        file.controller("part", 71, 0, 1)


NOTE, END = b"\0\x90\x3c\x7f\x64\x3c\0", b"\0\xff\x2f\0"
PLAIN = with_track(NOTE + END)
RIFF = b"RMIDINFO\3\0\0\0odd\0data" + struct.pack("<I", len(PLAIN)) + PLAIN


@pytest.mark.parametrize(
    ("file", "data"),
    [
        ("a.rmi", b"RIFF" + struct.pack("<I", len(RIFF)) + RIFF),
        ("a.KAR", with_track(b"\0\xff\x01\3la\xe9" + NOTE + END)),
        ("eight sharps.mid", with_track(b"\0\xff\x59\2\x08\0" + NOTE + END)),
        ("unknown chunk.mid", PLAIN[:14] + b"Junk\0\0\0\3abc" + PLAIN[14:] + b"trailing"),
        ("running.mid", with_track(NOTE[:4] + b"\0\xf0\3\x7e\0\xf7" + NOTE[4:] + END)),
        ("no end.mid", with_track(NOTE)),
        ("padded.mid", with_track(NOTE + END + b"\0\0\0")),
    ],
)
def test_odd_files_play(write, file, data):
    assert tools.read_music(write(file, data)).notes("part") == [(0, 0.5, 60, 1)]


@pytest.mark.parametrize("charset", ["utf-8", "latin-1"])
def test_a_tracks_name_has_its_accents(write, charset):
    data = midi([name("Flûte"), on(0, 60), off(9, 60)], charset=charset)
    assert [*tools.read_midi(write("a.mid", data))] == ["Flûte"]


def test_separate_sequences_play_in_turn_and_any_channel_can_be_drums(write):
    drums = mido.Message("sysex", data=[0x41, 0x10, 0x42, 0x12, 0x40, 0x11, 0x15, 2, 0x18])
    data = midi([on(0, 60), off(200, 60)], [drums, on(0, 36), off(100, 36)], type=2)
    notes = tools.read_midi(write("a.mid", data))
    assert notes == {"part": [(0, 1, 60, 1)], "kick": [(1, 0.5, 60, 1)]}


def test_the_score_has_the_tempo_the_metre_and_the_markers(write):
    marks = [
        mido.MetaMessage("set_tempo", tempo=10**6),
        mido.MetaMessage("time_signature", numerator=6, denominator=8),
        *(mido.MetaMessage("marker", text=text, time=300) for text in ("Verse, 1", "2", "Verse 1")),
    ]
    score = mc.Midi(write("a.mid", midi(marks, [on(0, 60), off(1000, 60)]))).score
    assert (score.bpm, score.beats_per_bar, score.sections) == (120, 6, {"start": 1, "Verse 1": 3})


messages = st.builds(
    mido.Message,
    st.sampled_from(["note_on", "note_off"]),
    **dict.fromkeys(("note", "velocity"), st.integers(0, 127)),
    channel=st.integers(0, 1),
    time=st.integers(0, 2**28 - 1),
)


@given(st.lists(messages, max_size=20))
def test_the_reader_agrees_with_midos_writer(track):
    (events,) = parse(midi(track)).tracks
    assert [[event.status, *event.data] for event in events[:-1]] == [m.bytes() for m in track]
    assert events[-1].tick == sum(message.time for message in track)


@pytest.mark.parametrize("first", range(0, 128, 8))
def test_each_family_of_programs_is_about_as_loud_as_the_rest(first):
    assert first in general_midi.PROGRAMS
    for number in general_midi.PROGRAMS.keys() & range(first, first + 8):
        samples = play(general_midi.PROGRAMS[number](), "C4")
        loudest = np.sqrt((samples[: 10 * 4410] ** 2).reshape(10, -1).mean(axis=1)).max()
        assert -26 < decibels(loudest) < -12, number
        if number < 112:  # the rest are drums and noises
            hz, db = spectrum(samples[:, 0])
            assert db[abs(hz / 261.63 - 1) < 0.012].max() > -15, number


def test_every_drum_sounds_and_low_toms_are_lower(write):
    keys = range(35, 82)
    track = [m for key in keys for m in (on(190, key, channel=9), off(10, key, channel=9))]
    samples = rendered(tools.read_music(write("a.mid", midi(track))))[:, 0]
    hits = {key: stretch(samples, index + 0.95, index + 1.25) for index, key in enumerate(keys)}
    assert [key for key in keys if not 0.04 < abs(hits[key]).max() < 0.9] == []
    toms = [pitch_in(hits[key]) for key in (41, 43, 45, 47, 48, 50)]
    assert toms == sorted(toms)
