import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.tools import snapshot

SCORE = mc.Score(240, {"a": 2, "b": 2}, {"hit": 2.5})  # a bar is a second
TONE = mc.instruments.TONE


def song(patterns=None, chords=None, **options):
    return mc.Song(SCORE, {"lead": mc.Part(TONE, patterns, **options)}, chords=chords)


def notes(*arguments, **options):
    return [tuple(round(x, 6) for x in note) for note in song(*arguments, **options).notes("lead")]


def test_note_names():
    names = "A4", "C4", "c#4", "Bb2", "bb2", "B#3", "Cb4"
    assert [mc.pitch_of(name) for name in names] == [69, 60, 61, 46, 46, 60, 59]


def test_steps_ties_rests_and_velocity():
    assert notes({0: "A4--. X o x? C4+E4! | - - .-"}) == [
        (0, 0.375, 69, 0.8),
        (0.5, 0.125, 60, 1),
        (0.625, 0.125, 60, 0.48),
        (0.75, 0.125, 60, 0.48),
        (0.875, 0.625, 60, 1),
        (0.875, 0.625, 64, 1),
    ]


def test_sections_loop_cues_play_once_and_later_places_replace_earlier_ones():
    starts = [note[0] for note in notes({"a, b": "x.x.", 1: "...x", "hit": ".x.. | x"})]
    assert starts == [0, 0.5, 1.75, 2, 2.75, 3.5]
    assert notes({"a": "x|-|-"}) == [(0, 2, 60, 0.8)]


def test_swing_and_triplets():
    assert [n[0] * 16 for n in notes({0: "xxxx" + "." * 12}, swing=0.5)] == [0, 1.5, 2, 3.5]
    assert [round(n[0] * 3, 5) for n in notes({0: "xxx"}, steps_per_bar=12)] == [0, 1, 2]


def test_chords_are_voiced_closely_and_a_held_note_follows_them():
    played = notes({"a": "*|-"}, {"a": "C F,G/B"}, pitch="G3")
    assert [(n[0], n[2]) for n in played] == [
        (time, pitch)
        for time, pitches in ((0, (55, 60, 64)), (1, (57, 60, 65)), (1.5, (55, 59, 62)))
        for pitch in pitches
    ]
    line = notes({0: "rRv1245."}, {"a": "Am/C"}, pitch="C3")
    assert [n[2] for n in line] == [48, 60, 52, 48, 52, 60, 64]
    assert [n[2] for n in notes({0: "*"}, {"a": "Cmaj7"}, pitch="B2")] == [48, 52, 55, 59]


@given(st.lists(st.text("x.-", min_size=8, max_size=8), min_size=1, max_size=4))
def test_any_pattern_has_a_note_for_each_hit_and_none_overlap(bars):
    played = notes({0: " | ".join(bars)})
    assert [n[0] * 8 for n in played] == [i for i, c in enumerate("".join(bars)) if c == "x"]
    assert all(a[0] + a[1] <= b[0] for a, b in zip(played, played[1:], strict=False))  # noqa: RUF007


def test_the_picture_reads_the_notes():
    music, seen = song({"b": "A4.C5!."}), {}

    def draw(frame):
        seen[frame.time] = [frame.since("lead"), frame.pitch("lead"), frame.pulse("lead", 0.25)]

    for time in 1, 2, 2.75:
        snapshot(mc.Show(draw, music=music), time, size=(1, 1))
    stills = [seen[time] for time in (1, 2, 2.75)]  # the rest are of their pre-roll
    assert stills == [[math.inf, 0, 0], [0, 69, 0.8], [0.25, 72, pytest.approx(0.001, rel=1e-4)]]
    with pytest.raises(mc.ArgumentError, match="one of 'lead'"):
        music.pulse("kick", 0)
    with pytest.raises(mc.ArgumentError, match="no notes to read"):
        snapshot(draw, size=(1, 1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"patterns": {"a": "C4 H4"}}, "the part 'lead': at 'a': cannot read 'H4' in .* bar 1"),
        ({"patterns": {"b": "x|xxx"}}, "the part 'lead': at 'b': .* bar 2, 'xxx', has 3 steps"),
        ({"patterns": {"b": "x" * 17}}, "has 17 steps"),
        ({"patterns": {"c": "x"}}, "the part 'lead': at 'c': a section or cue must be one of"),
        ({"patterns": {"b": "*"}, "chords": {"a": "C"}}, "the part 'lead': at bar 2, in 'b'"),
        ({"chords": {"a": "C Hm"}}, "the chords at 'a': 'Hm' is not a chord"),
        ({"chords": {"a": "Cmoll"}}, "'Cmoll' is not a chord"),
        ({"patterns": "x..."}, "the part 'lead': patterns go by places"),
        ({"pitch": "A"}, "the part 'lead': 'A' is not a note"),
        ({"cutoff": 5}, "the part 'lead': a knob of Tone must be one of"),
        ({"cutoff_hz": {"a": (100, -1)}}, "cutoff_hz must be a number from 10"),
        ({"cutoff_hz": {"hit": (100, 200)}}, "a mere moment"),
        ({"unison": 8}, "unison must be a whole number from 1 to 7"),
        ({"pan": math.nan}, "pan must be"),
        ({"duck": 0.5}, "'kick', is not a part"),
        ({"notes": [(0, -1)]}, "note 0's length"),
        ({"effects": [TONE]}, "list of Effects"),
    ],
)
def test_a_mistake_names_the_part_and_the_place(arguments, message):
    with pytest.raises(mc.ArgumentError, match=message):
        song(**arguments)
