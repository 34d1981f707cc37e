from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.formats.timecode import format_time
from microcosm64.tools.film.schedule import FrameSchedule
from microcosm64.tools.film.sub_frames import sub_frames
from microcosm64.tools.option_values import parse_duration, parse_rate, parse_size, parse_time

ENDLESS = mc.Show(print)
NAMED = mc.Show({mc.Span(0, 4, "intro"): print, mc.Span(4, 100, "Drop"): print})
RATES = st.sampled_from([Fraction(24), Fraction(60), Fraction(30000, 1001), Fraction(2997, 50)])


@pytest.mark.parametrize(
    ("text", "seconds"), [("2.5", 2.5), (" .5", 0.5), ("1:02.5", 62.5), ("drop", 4), (7, 7)]
)
def test_times(text, seconds):
    assert parse_time("start", text, NAMED) == seconds


def test_a_name_as_a_duration_is_that_scenes_length():
    assert parse_duration("drop", NAMED) == 96


@pytest.mark.parametrize("text", ["", "1:75", "nan", "-1", "101", "1,5", float("inf")])
def test_a_bad_time_is_refused(text):
    with pytest.raises(mc.ArgumentError, match="start"):
        parse_time("start", text, NAMED)


def test_an_unknown_name_lists_the_known():
    with pytest.raises(mc.ArgumentError, match="one of intro, Drop, not 'outro'"):
        parse_time("start", "outro", NAMED)


@given(st.floats(0, 1e6))
def test_a_printed_time_reads_back(seconds):
    assert parse_time("at", format_time(seconds), ENDLESS) == pytest.approx(seconds, abs=0.00501)


@given(
    st.integers(1, 32768),
    st.integers(1, 32768),
    st.sampled_from(["{}x{}", " {} X {} ", "{}\u00d7{}"]),
)
def test_sizes(width, height, form):
    assert parse_size(form.format(width, height)) == (width, height)


@pytest.mark.parametrize(
    ("rate", "expected"),
    [
        (60, 60),
        ("59.94", Fraction(2997, 50)),
        (59.94, Fraction(2997, 50)),
        ("30000/1001", Fraction(30000, 1001)),
        (24000 / 1001, Fraction(24000, 1001)),
    ],
)
def test_rates(rate, expected):
    assert parse_rate(rate) == expected


@given(st.text("0123456789x:./-e ", max_size=12))
def test_any_text_gives_a_value_in_range_or_an_argument_error(text):
    for parse in (
        lambda: min(parse_size(text)),
        lambda: parse_rate(text),
        lambda: parse_duration(text, NAMED),
    ):
        try:
            value = parse()
        except mc.ArgumentError:
            continue
        assert 0 < value <= 1e7


@given(RATES, st.integers(1, 400), st.integers(0, 1000))
def test_a_reel_leaves_out_its_end(fps, count, start_tenths):
    start = start_tenths / 10
    schedule = FrameSchedule.of(ENDLESS, fps, start, float(count / fps), None)
    assert [t for chunk in schedule.chunks() for t in schedule.times(chunk)] == pytest.approx(
        [start + n / fps for n in range(count)]
    )
    assert (
        FrameSchedule.of(ENDLESS, fps, start, float((count + 0.01) / fps), None).count == count + 1
    )


def test_a_reel_is_the_rest_of_the_show_or_ten_seconds():
    assert FrameSchedule.of(NAMED, Fraction(10), "drop", None, None).count == 960
    assert FrameSchedule.of(ENDLESS, Fraction(60), 50, None, None).count == 600
    with pytest.raises(mc.ArgumentError, match="past the show's end"):
        FrameSchedule.of(NAMED, Fraction(10), 99, None, 11)


@given(st.integers(1, 200))
def test_sub_frames_are_evenly_spread_on_each_axis(count):
    xs, ys, shares = map(sorted, zip(*sub_frames(count), strict=True))
    centred = [(n + 0.5) / count - 0.5 for n in range(count)]
    assert (xs, ys, shares) == (centred, centred, [n / count for n in range(count)])
