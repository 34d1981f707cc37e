"""`frame.level`, `frame.spectrum` and `frame.onsets`."""

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.audio.analysis import Analysis
from microcosm64.audio.music import Recording

from support import ROOT, clicks, rendered

SECONDS = np.arange(3 * mc.SAMPLE_RATE) / mc.SAMPLE_RATE


def recording(mono):
    return Recording(np.repeat(np.float32(mono), 2).tobytes())


def sine(hz, amplitude=1.0):
    return amplitude * np.sin(2 * np.pi * hz * SECONDS)


def struck(sound, times, decay=12):
    return sum(sound * (time <= SECONDS) * np.exp(-decay * abs(SECONDS - time)) for time in times)


def heard(music, ask, *times):
    """What `ask` gives of a frame at each time, by a listener that starts afresh."""
    Analysis._latest, answers = None, []
    show = mc.Show(lambda frame: answers.append(ask(frame)), music=music, duration=100)
    return [answers[-1] for _ in tools.frames(show, at=times, size=(1, 1))]


def test_a_sine_has_its_amplitude_in_its_own_band_and_none_in_another():
    music = recording(sine(100, 0.5) + sine(3000, 0.25))
    bands = (30, 200), (2000, 4000), (400, 1500), (0, 22050)
    [levels] = heard(music, lambda frame: [frame.level(*band) for band in bands], 1)
    assert levels == pytest.approx([0.5, 0.25, 0, np.hypot(0.5, 0.25)], abs=0.002)


def test_a_spectrum_is_even_in_octaves_and_shares_out_all_the_power():
    [levels] = heard(recording(sine(1100)), lambda frame: frame.spectrum(8, 50, 12800), 1)
    assert np.argmax(levels) == 4
    [narrow] = heard(recording(sine(100)), lambda frame: frame.spectrum(300, 20, 400), 1)
    assert np.linalg.norm(narrow) == pytest.approx(1, abs=0.01)


def test_a_level_is_in_step_with_the_sound_and_falls_as_asked():
    music = recording(sine(1000) * (abs(SECONDS - 1.5) < 0.5))
    before, edge, on, off = heard(music, lambda f: f.level(decay_s=0), 0.95, 1, 1.05, 2.05)
    assert (before, on, off) == pytest.approx((0, 1, 0), abs=0.01)
    assert edge == pytest.approx(0.5**0.5, abs=0.1), "half of the power"
    sooner, later, gone = heard(music, lambda f: f.level(decay_s=1.5), 2.2, 2.7, 99)
    assert (later / sooner, gone) == pytest.approx((0.1, 0))


def test_onsets_are_found_in_their_own_band_within_10_ms():
    lows, highs = [0.3, 1.111, 1.9], [0.61, 0.75, 2.345]
    music = recording(struck(sine(70, 0.6), lows) + struck(sine(6000, 0.05), highs))
    early, late = heard(music, lambda f: (f.onsets(30, 150), f.onsets(4000, 8000)), 1.2, 2.9)
    assert late[0] == pytest.approx(lows, abs=0.01)
    assert [time for time in late[1] if min(abs(time - np.array(lows))) > 0.03] == pytest.approx(
        highs, abs=0.01
    )
    assert early[0] == late[0][:2]


def test_a_threshold_leaves_out_the_weaker_onsets():
    music = recording(struck(sine(500, 0.8), [0.5]) + struck(sine(500, 0.1), [1]))
    [(few, more)] = heard(music, lambda f: (f.onsets(threshold=0.4), f.onsets(threshold=0.05)), 2)
    assert (len(few), len(more)) == (1, 2)


def test_steady_noise_and_vibrato_begin_only_once():
    noise = np.random.default_rng(0).normal(0, 0.2, len(SECONDS))
    vibrato = np.sin(2 * np.pi * 880 * SECONDS + 3 * sine(6))
    for sound in noise, vibrato:
        assert heard(recording(sound), mc.Frame.onsets, 2.9) == [[pytest.approx(0, abs=0.01)]]


def test_it_is_the_same_however_the_moment_was_reached_and_for_a_song_as_for_its_recording():
    song = clicks([0.2, 0.9, 1.4, 2.5, 3.1])

    def ask(frame):
        return frame.spectrum(decay_s=2), frame.onsets(), frame.level(decay_s=0)

    [direct] = heard(song, ask, 2.51)
    assert len(direct[1]) == 4
    assert heard(song, ask, 40, 0, 3.3, 1, 2.51)[-1] == direct
    assert heard(Recording(rendered(song).tobytes()), ask, 2.51) == [direct]


@pytest.mark.parametrize(
    ("ask", "complaint"),
    [
        (lambda frame: frame.level(200, 100), "low_hz must be under high_hz"),
        (lambda frame: frame.level(20, 30000), "high_hz must be a number from 0 to 22050"),
        (lambda frame: frame.level(decay_s=3), "decay_s"),
        (lambda frame: frame.spectrum(0), "bands"),
        (lambda frame: frame.spectrum(8, 0), "counts octaves"),
        (lambda frame: frame.onsets("kick"), "low_hz"),
    ],
)
def test_bad_arguments_are_named(ask, complaint):
    with pytest.raises(mc.ArgumentError, match=complaint):
        heard(recording(sine(100)), ask, 1)


def test_a_show_with_no_music_is_told_so():
    with pytest.raises(mc.ArgumentError, match="no music to hear"):
        heard(None, mc.Frame.level, 1)


@pytest.mark.slow
def test_a_packed_song_is_heard_as_its_source_is(tmp_path):
    packed = tools.pack(ROOT / "examples/equalizer.py", tmp_path / "out", quick=True)
    assert any(share.name.endswith("analysis.py") for share in packed.shares)
