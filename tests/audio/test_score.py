import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.demos.hello_world.score import JUNGLE, SCORE, SEA
from microcosm64.timing.clock import Clock
from microcosm64.tools import snapshot
from microcosm64.tools.option_values import parse_duration, parse_time
from microcosm64.tools.studio import transport

from support import evaluate, fragment

SMALL = mc.Score(120, {"intro": 2, "Café drop": 4}, {"hit": ("Café drop", 0.5)})


def test_bars_beats_and_seconds():
    assert (SMALL.bar_s, SMALL.beat_s, SMALL.bars, SMALL.duration) == (2, 0.5, 6, 12)
    assert [SMALL.time(when) for when in ("intro", "hit", 3, ("hit", -1))] == [0, 5, 6, 3]
    assert (SMALL.bars_at(5), SMALL.beats_at(5)) == (2.5, 10)
    assert [SMALL.section_at(t) for t in (-1, 3.9, 4, 99)] == ["intro"] * 2 + ["Café drop"] * 2
    assert SMALL.span("intro", "Café drop") == (0, 12, "intro")
    assert SMALL.between("hit", 3) == (5, 6, "hit")
    assert mc.Score(90, {"waltz": 1}, beats_per_bar=3).duration == 2


def test_glsl_gets_its_times_from_the_score(window):
    code = fragment("color = vec4(T_CAFE_DROP, T_HIT, BAR_S / T_END, BEAT_S);")
    assert evaluate(mc.Program(code, defines=SMALL.defines)) == pytest.approx([4, 5, 1 / 6, 0.5])


def test_scenes_and_commands_take_the_scores_names():
    frames = []
    show = mc.Show({"intro": print, "Café drop": frames.append}, score=SMALL)
    snapshot(show, "HIT", size=(1, 1))
    assert (frames[-1].time, frames[-1].bar, frames[-1].beat) == (1, 2.5, 10)
    assert (parse_time("at", "café drop", show), parse_duration("café drop", show)) == (4, 8)
    clock = Clock(12)
    clock.seek(5)
    assert transport.status(clock, mc.Show(print, score=SMALL)) == "0:05.00  x1  paused  Café drop"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: mc.Score(0, {"a": 1}), "tempo"),
        (lambda: mc.Score(120, {}), "sections must"),
        (lambda: mc.Score(120, {"a": 0}), "bars of 'a'"),
        (lambda: mc.Score(120, {"a": 1, "A": 1}), "both 'a' and 'A'"),
        (lambda: mc.Score(120, {"a, b": 1}), "no comma"),
        (lambda: mc.Score(120, {"a": 1}, {"late": 2}), "from 0 to 1"),
        (lambda: SMALL.time("outro"), "one of 'intro'"),
        (lambda: SMALL.span("Café drop", "intro"), "no later"),
        (lambda: mc.Show({"outro": print}, score=SMALL), "one of 'intro'"),
        (lambda: mc.Show({"intro": print}), "the show's score"),
        (lambda: mc.StoryClock(SMALL, {0: 1, 2: 1}), "forwards"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises(mc.ArgumentError, match=message):
        make()


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(1, 9)), min_size=1, max_size=6))
def test_a_story_clock_is_smooth_keeps_its_marks_and_inverts(parts):
    bars, story = np.cumsum([(0, 0), *parts], axis=0).T.tolist()
    clock = mc.StoryClock(mc.Score(240, {"all": bars[-1]}), dict(zip(bars, story, strict=True)))
    paces = np.diff(story) / np.diff(bars)
    for start, begins, pace in zip(bars, story, paces, strict=False):
        for into in 0.25, 0.75:
            assert clock.at(start + into) == pytest.approx(begins + into * pace)
    times = np.arange(-1, bars[-1] + 1, 0.05)
    speeds = np.diff([clock.at(time) for time in times]) / 0.05
    assert speeds.min() > 0
    assert abs(np.diff(speeds)).max() <= np.ptp(paces) * 0.1 + 1e-9
    for time in times[::37]:
        assert clock.show_time(clock.at(time)) == pytest.approx(time, abs=1e-7)


MAIN_BEATS = """intro 0 bang 7.7 hook_a 15.5 breakdown 23.2 hook_b 31.0 logo 32.7 outro 44.5
    collapse 44.6 black 49.2 space 50.3 dive 60.0 clouds 64.9 breach 69.7 clearing 85.2 peak 98.7
    stalk 116.1 predator 117.0 near_miss 122.9 chase 123.9 eyes 129.1 lift_off 139.7 burn_out 149.0
    white_out 152.3 white 154.8 forest 156.8 canopy 172.3 descent 181.9 ladybug 187.7 take_off 203.2
    glide 207.1 warning 214.8 rex 216.8 retreat 224.5 relief 232.3 ashore 236.1 wave 245.8
    swash 249.7 cadence 261.3 fade 267.0 coda 269.0""".split()


def test_hello_worlds_beats_are_on_their_times():
    wanted = dict(zip(MAIN_BEATS[::2], map(float, MAIN_BEATS[1::2]), strict=True))
    assert {name: round(SCORE.time(name), 1) for name in wanted} == wanted
    assert (SCORE.bars, round(SCORE.duration, 1)) == (144, 278.7)
    assert SCORE.bar("near_miss") == pytest.approx(63.5, abs=0.01)


@pytest.mark.parametrize(
    ("clock", "bars", "story_bars"),
    [
        (SEA, [36, 44, 51, 60, 66, 71, 80], [0, 7, 13, 21, 27, 31, 40]),
        (JUNGLE, [81, 89, 94, 97, 105, 107, 111, 139], [0, 7, 11, 14, 21, 23, 26, 54]),
    ],
)
def test_hello_worlds_story_parts_start_on_their_bars(clock, bars, story_bars):
    for bar, story_bar in zip(bars, story_bars, strict=True):
        assert clock.at(SCORE.time(bar)) / clock.bar_s == pytest.approx(story_bar, abs=0.016)


def test_hello_worlds_story_seconds():
    assert SEA.at(SCORE.time("white")) == pytest.approx(104.5)
    assert JUNGLE.at(SCORE.time("white")) == pytest.approx(-1.69, abs=0.005)
    for name, seconds in {"rex": 52.3, "relief": 67.7, "wave": 81.3, "fade": 102.5}.items():
        assert JUNGLE.at(SCORE.time(name)) == pytest.approx(seconds, abs=0.05)
