"""The modal, wavetable, formant and sampling voices."""

import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal
from scipy.io import wavfile

import microcosm64 as mc
from microcosm64 import dsp
from microcosm64 import instruments as kit

from signals import RATE, at, brightness, decibels, outline, pitch_in, play, spectrum, stretch, tone
from support import rendered


def partials(samples, least_db=-50):
    hz, db = spectrum(samples)
    return hz[signal.find_peaks(db, least_db, prominence=20)[0]]


def harmonics_db(samples, fundamental, count):
    hz, db = spectrum(samples)
    return np.array([db[abs(hz / fundamental - k) < 0.2].max() for k in range(1, count + 1)])


@pytest.mark.parametrize(
    ("instrument", "ratios"),
    [
        (kit.MODAL, [1, 2, 3]),
        (kit.MARIMBA, [1, 3.93, 8.91]),
        (kit.GLASS, [1, 2.37, 4.16]),
        (kit.MODAL.replace(stretch=1.25, stiffness=0.14), [1, 2.76, 5.5]),  # a free bar's
    ],
)
def test_a_body_rings_at_its_modes(instrument, ratios):
    samples = play(instrument, "A3", ring_s=60, detune_cents=0, noise=0)[:, 0]
    assert partials(samples)[:3] / 220 == pytest.approx(ratios, rel=0.015)


@pytest.mark.parametrize("pitch", [21, 69, 108])
def test_its_first_mode_is_in_tune_and_has_its_decay(pitch):
    samples = play(kit.MODAL, pitch, 3, modes=1, ring_s=6, damping=0)[:, 0]
    assert pitch_in(samples) == pytest.approx(pitch, abs=0.01)
    level = outline(samples)
    assert decibels(at(level, 2) / at(level, 1)) == pytest.approx(-10, abs=0.3)


def test_high_modes_die_sooner_and_a_strike_at_the_middle_has_no_even_ones():
    samples = play(kit.MODAL, "C4", ring_s=4, damping=1, hardness=100)[:, 0]
    early, late = (harmonics_db(stretch(samples, t, t + 0.1), 261.63, 3) for t in (0.05, 0.55))
    assert late - early == pytest.approx([0, -7.5, -15], abs=0.3)
    levels = harmonics_db(play(kit.MODAL, "C4", ring_s=60, position=0.499)[:, 0], 261.63, 4)
    assert max(levels[1::2]) < -60 < -20 < levels[2]


def test_a_wavetable_has_its_spectra_and_what_lies_between():
    table = kit.wavetable([[1, 0, 0.5], [2, 0.2, 0, 2]])
    for position, wanted in (0, [1, 0, 0.5, 0]), (1, [1, 0.1, 0, 1]), (0.5, [1, 0.044, 0.28, 0.44]):
        levels = harmonics_db(play(table, "A2", position=position)[:, 0], 110, 4)
        assert 10 ** (levels / 20) == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize("pitch", [40, 70, 83, 96, 111])
def test_it_does_not_alias(pitch):
    saw = kit.wavetable([[1 / k for k in range(1, 257)]])
    hz, db = spectrum(play(saw, pitch, 1.5)[RATE // 2 :, 0])
    harmonic = hz / dsp.hz(pitch)
    assert db[abs(harmonic - harmonic.round()) * dsp.hz(pitch) > 6].max() < -75
    assert db[hz > 11000].max() > -60


def test_its_timbre_moves_by_itself():
    samples = play(kit.wavetable([[1], [0, 0, 0, 1]]), "A3", 2, position_sweep=1, position_s=2)
    pitches = [pitch_in(stretch(samples[:, 0], t, t + 0.1)) for t in (0, 1.5)]
    assert pitches == pytest.approx([81, 57], abs=0.05)


@pytest.mark.parametrize(
    ("knobs", "formants"),
    [
        ({"vowel": 0}, [300, 870, 2240]),
        ({"vowel": 2}, [730, 1090, 2440]),
        ({"vowel": 4}, [270, 2290, 3010]),
        ({"vowel": 2.5}, [630, 1465, 2460]),
        ({"vowel": 3, "size": 0.5}, [1060, 3680, 4960]),
    ],
)
def test_a_vowel_has_its_formants(knobs, formants):
    plain = kit.VOICE.replace(size=1, vibrato_semitones=0, noise=0)
    samples = play(plain, 69 + 12 * np.log2(25 / 440), 2, **knobs)[RATE // 2 :, 0]
    levels = harmonics_db(samples, 25, 220) + decibels(np.arange(1, 221))  # less the saw's slope
    assert 25 * (signal.find_peaks(levels)[0][:3] + 1) == pytest.approx(formants, rel=0.05)


def test_a_growl_is_rough():
    def between_db(growl):
        hz, db = spectrum(play(kit.VOICE, "A2", vibrato_semitones=0, noise=0, growl=growl)[:, 0])
        return db[abs(hz - 715) < 20].max()

    assert between_db(0) < -60 < -20 < between_db(0.7)


@pytest.fixture
def recorded(tmp_path):
    def recorded(frames, *arguments, at_rate=RATE, **options):
        wavfile.write(tmp_path / "é a.wav", at_rate, frames.astype("f4"))
        return kit.sampler(tmp_path / "é a.wav", *arguments, **options)

    return recorded


def test_a_sample_plays_as_it_was_recorded_and_then_ends(recorded):
    frames = tone(700, 0.3, 0.8) * [1, -0.5] * np.linspace(1, 0, 13230)[:, None]
    samples = play(recorded(frames, "A4", at_rate=RATE), "A4", 0.5, level=1)
    assert samples[:13230] == pytest.approx(frames, abs=0.015)
    assert abs(samples[14000:]).max() < 1e-3


@pytest.mark.parametrize("pitch", [45, 68.5, 90])
def test_it_is_in_tune_at_any_pitch_and_rate_and_loops_cleanly(recorded, pitch):
    sampler = recorded(tone(440, 0.2, 0.5)[:, 0], "A4", rate=11025)
    samples = play(sampler, pitch, 2, loop_start_s=0.04, loop_end_s=0.16)[:, 0]
    assert pitch_in(stretch(samples, 0, 0.04)) == pytest.approx(pitch, abs=0.05)
    sampler = recorded(tone(441, 0.2, 0.5)[:, 0], "A4", rate=11025)
    samples = play(sampler, pitch, 2, loop_start_s=100 / 4410, loop_end_s=500 / 4410)[RATE:, 0]
    hz, db = spectrum(samples)
    assert abs(samples).max() == pytest.approx(0.25, rel=0.01)
    assert db[abs(hz - hz[db.argmax()]) > 10].max() < -55


def test_a_sample_played_high_loses_what_would_alias(recorded):
    assert decibels(abs(play(recorded(tone(15000)), "C5", 0.4)[999:]).max()) < -50


def test_fewer_bits_are_coarser_and_quiet_passages_keep_more(recorded):
    def error_db(bits):
        frames = np.concatenate([tone(300, 0.1), tone(300, 0.2, 0.01)])
        coarse, fine = (
            play(recorded(frames, bits=each), "C4", 0.3, level=0.5) for each in (bits, 16)
        )
        return [decibels(stretch(coarse - fine, t, t + 0.05).std()) for t in (0.02, 0.22)]

    loud, quiet = error_db(8)
    assert quiet + 15 < loud < -50
    assert error_db(5)[0] == pytest.approx(loud + 18.5, abs=2)


def test_a_sample_that_cannot_be_played_is_named(tmp_path):
    with pytest.raises(mc.SourceError, match=r"bark\.wav: no such file"):
        kit.sampler(tmp_path / "bark.wav")
    subprocess.run(["ffmpeg", *"-v error -f lavfi -i sine=d=61".split(), tmp_path / "long.flac"])
    with pytest.raises(mc.SourceError, match=r"long\.flac: it may last only 60 s"):
        kit.sampler(tmp_path / "long.flac")


@pytest.mark.parametrize(
    "name", ["MARIMBA", "PIANO", "TOM", "STRINGS", "BRASS", "VOICE", "sampler"]
)
def test_a_harder_note_is_brighter(name, recorded):
    hiss = np.random.default_rng(1).uniform(-0.5, 0.5, RATE)
    instrument = recorded(hiss) if name == "sampler" else getattr(kit, name)
    soft, hard = (
        rendered(mc.Song(None, {"a": mc.Part(instrument, notes=[(0.05, 1, 57, velocity)])}), 0.3)
        for velocity in (0.25, 1)
    )
    assert brightness(hard[:, 0]) > 1.1 * brightness(soft[:, 0])


@given(st.integers(0, 1000), st.floats(0.001, 0.05), st.floats(0.5, 6))
def test_humanizing_is_seeded_and_keeps_within_its_bounds(seed, time_s, level_db):
    part = mc.Part(kit.TONE, notes=[(n / 8, 0.1, 60, 0.5) for n in range(1, 40)])
    parts = {
        "a": part.humanized(time_s, level_db),
        "b": part.humanized(time_s, level_db),
        "c": part,
    }
    song, again, other = (mc.Song(None, parts, seed=each) for each in (seed, seed, seed + 1))
    assert song.notes("b") != song.notes("a") == again.notes("a") != other.notes("a")
    moved, plain = np.array(song.notes("a")), np.array(song.notes("c"))
    assert time_s / 3 < abs(moved - plain)[:, 0].max() <= time_s
    assert level_db / 3 < abs(decibels(moved / plain))[:, 3].max() <= level_db


@pytest.mark.parametrize(
    ("spectra", "message"),
    [([1, 2], "a list of lists"), ([], "number of spectra"), ([[0] * 257], "from 1 to 256")],
)
def test_bad_spectra_are_refused(spectra, message):
    with pytest.raises(mc.ArgumentError, match=message):
        kit.wavetable(spectra)
