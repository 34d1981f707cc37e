"""Buses, sidechains, curves and LFOs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import dsp, effects
from microcosm64 import instruments as kit
from microcosm64.audio.automation import automated
from microcosm64.tools.studio.mute_solo import MuteSolo

from signals import RATE, at, decibels, outline, spectrum, stretch
from support import rendered

SCORE = mc.Score(240, {"a": 2, "b": 2})  # a bar is a second


def held(pitch="A6", start=0, length=4, **options):
    return mc.Part(kit.TONE.replace(level=0.1), notes=[(start, length, pitch, 1)], **options)


def course(name, knob, times):
    automation = automated(kit.TONE.replace(**{name: knob}), SCORE)
    return [automation._value(name, time) for time in times]


def test_a_curve_goes_through_its_points_and_hertz_go_evenly_in_pitch():
    times = 0, 1, 1.5, 2, 2.5, 3, 9
    by_moments = mc.Curve({("b", 1): 400, 1: 100, "b": 6400})
    assert course("cutoff_hz", by_moments, times) == pytest.approx(
        [100, 100, 800, 6400, 1600, 400, 400], rel=1e-3
    )
    by_seconds = mc.Curve([(1, 0.1), (2, 0.5), (2, 1), (3, 0)])
    assert course("level", by_seconds, times) == pytest.approx(
        [0.1, 0.1, 0.3, 1, 0.5, 0, 0], abs=1e-3
    )


@pytest.mark.parametrize(
    ("options", "values"),
    [
        ({}, [0, 0.5, 1, 0.5, 0]),
        ({"shape": "triangle", "phase": 0.125}, [0.25, 0.75, 0.75, 0.25, 0.25]),
        ({"shape": "saw"}, [0, 0.25, 0.5, 0.75, 0]),
        ({"shape": "square"}, [0, 0, 1, 1, 0]),
    ],
)
def test_an_lfo_keeps_to_the_beat(options, values):
    times = 3 + np.arange(5) / 8
    assert course("level", mc.Lfo(0, 1, 2, **options), times) == pytest.approx(values, abs=1e-3)


def test_an_lfo_may_be_random_or_have_a_place():
    first, same, other = course("level", mc.Lfo(2, 3, 4, shape="random"), [1, 1.9, 2])
    assert 2 <= first == same != other <= 3
    values = course("level", {"a": mc.Lfo(0, 1, 4), 3: 0.2}, [0.5, 1.25, 2.5, 3.5])
    assert values == pytest.approx([1, 0.5, 0, 0.2], abs=1e-3)


@mc.record
class Gain:
    factor: float


@mc.kernel
def amplify(own: Gain, samples: mc.Array[mc.f32]) -> None:
    for n in range(len(samples)):
        samples[n] *= own.factor


def zipper_db(**options):
    """The strongest sound that is over 150 Hz from a held tone."""
    hz, db = spectrum(stretch(rendered(mc.Song(SCORE, {"a": held(**options)}))[:, 0], 1, 3))
    return db[abs(hz - 1760) > 150].max()


def wobble(low, high):
    return mc.Lfo(low, high, 2)


@pytest.mark.parametrize(
    "options",
    [
        {"gain_db": wobble(-12, 0)},
        {"pan": wobble(-0.8, 0.8)},
        {"delay": wobble(0, 1)},
        {"level": wobble(0.02, 0.1)},
        {"effects": [mc.Effect(amplify, Gain(), factor=wobble(0.2, 1))]},
        {"effects": [effects.FILTER.replace(cutoff_hz=wobble(800, 4000))]},
        {"effects": [effects.LADDER.replace(cutoff_hz=wobble(800, 4000))]},
        {"effects": [effects.EQ.replace(mid_hz=1700, mid_db=wobble(-12, 6))]},
        {"effects": [effects.EQ.replace(mid_hz=1700, mid_db={"a": (-24, 9), "b": (9, -24)})]},
        {"effects": [effects.DELAY.replace(time_s=wobble(0.1, 0.102), feedback=0)]},
        {"effects": [effects.FLANGER.replace(depth=0, feedback=0, time_s=wobble(0.001, 0.003))]},
    ],
)
def test_a_moving_knob_makes_no_zipper_noise(options):
    assert zipper_db(**options) < -70


def test_a_plain_ramps_steps_would_be_noticed_and_a_curve_is_on_time():
    stepped = mc.Effect(
        amplify, Gain(), factor={1: 0, SCORE.between(1.5, 2): (0, 1), SCORE.between(2, 2.5): (1, 0)}
    )
    assert zipper_db(effects=[stepped]) > -65
    part = held(cutoff_hz=mc.Curve([(1, 100), (1.01, 20000)]))
    level = outline(rendered(mc.Song(None, {"a": part}), 2)[:, 0])
    assert at(level, 0.99) < 0.002 < 0.098 < at(level, 1.02)


def levels(song, time):
    """Of A5 and A6."""
    samples = stretch(rendered(song, time + 0.1)[:, 0], time, time + 0.1)
    return [abs(np.fft.rfft(samples)[hz // 10]) * 2 / len(samples) / 0.1 for hz in (880, 1760)]


def test_a_bus_has_its_own_effects_and_fader_and_may_be_in_another():
    parts = {"low": held("A5"), "high": held("A6")}
    half = mc.Effect(amplify, Gain(0.5))
    buses = {
        "outer": mc.Bus(["inner", "high"], gain_db=-20),
        "inner": mc.Bus("low", effects=[half]),
    }
    song = mc.Song(None, parts, buses=buses)
    assert levels(song, 1) == pytest.approx([0.05, 0.1], rel=0.01)
    mute = MuteSolo()
    mute.muted.add("high")
    assert levels(mute.mixed(song), 1) == pytest.approx([0.05, 0], abs=1e-3)


def test_each_compressor_follows_its_own_sidechain_from_before_its_fader():
    def under(name):
        knobs = {"threshold_db": -40, "ratio": 2, "knee_db": 0, "release_s": 0.02}
        return [effects.COMPRESSOR.replace(sidechain=name).replace(**knobs)]

    parts = {"low": held("A5", effects=under("one")), "high": held("A6", effects=under("group"))}
    parts |= {"one": held("C8", 1, 0.5, gain_db=-120), "two": held("C8", 2, 0.5)}
    song = mc.Song(None, parts, buses={"group": mc.Bus("two", gain_db=-120)})
    dip = dsp.gain(-10)
    for time, wanted in (0.5, [1, 1]), (1.3, [dip, 1]), (2.3, [1, dip]):
        assert decibels(levels(song, time)) == pytest.approx(decibels(wanted), abs=0.2)


EVERYTHING = mc.Song(
    SCORE,
    {
        "a": mc.Part(kit.MARIMBA, {"a": "x" * 16}, ring_s=wobble(1, 2), pan=wobble(-1, 1)),
        "b": mc.Part(kit.VOICE, {"a": "C3"}, vowel=mc.Curve({0: 0, 1: 4})).humanized(),
    },
    buses={
        "all": mc.Bus("b", effects=[effects.COMPRESSOR.replace(sidechain="a", mix=wobble(0, 1))])
    },
)


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=8))
def test_blocks_of_any_size_give_the_same_bits(sizes):
    stream, blocks = EVERYTHING.stream(), [np.zeros((size, 2), "f4") for size in sizes]
    for block in blocks:
        stream(block)
    assert np.array_equal(np.concatenate(blocks), rendered(EVERYTHING, 24000 / RATE)[: sum(sizes)])


def keyed(name):
    return {"effects": [effects.COMPRESSOR.replace(sidechain=name)]}


@pytest.mark.parametrize(
    ("part", "buses", "message"),
    [
        ({}, {"b": mc.Bus("c")}, "the bus 'b': a member must be one of 'a', 'b', not 'c'"),
        ({}, {"b": mc.Bus("a"), "c": mc.Bus("a")}, "the bus 'c': 'a' is in 'b' already"),
        ({}, {"a": mc.Bus([])}, "the bus 'a': a part has that name"),
        ({}, {"b": "a"}, "the bus 'b': it must be a Bus"),
        ({}, {"b": mc.Bus("a", pan=2)}, "the bus 'b': pan must be"),
        ({}, [mc.Bus("a")], "buses, such as"),
        (keyed("b"), {"b": mc.Bus("a")}, "in a circle: '.' feeds '.' feeds"),
        (keyed("kik"), {}, "the part 'a': an effect's sidechain must be one of 'a', not 'kik'"),
        ({"pan": mc.Lfo(0, 2)}, {}, "pan must be a number from -1 to 1, not 2"),
        ({"pan": mc.Lfo(0, 1)}, {}, "an LFO keeps to the tempo, and so needs a score"),
        ({"pan": mc.Curve({"a": 0})}, {}, "a curve by moments needs a score"),
        ({"pan": {"a": mc.Curve([(0, 0)])}}, {}, "pan takes a Curve by itself"),
        ({"unison": mc.Lfo(1, 3)}, {}, "unison takes whole numbers"),
    ],
)
def test_a_mistake_is_named(part, buses, message):
    with pytest.raises(mc.ArgumentError, match=message):
        mc.Song(None, {"a": held(**part)}, buses=buses)


@pytest.mark.parametrize("points", [[], [1, 2], [(-1, 0)], 5])
def test_a_curve_needs_points(points):
    with pytest.raises(mc.ArgumentError, match="curve's point"):
        mc.Curve(points)
