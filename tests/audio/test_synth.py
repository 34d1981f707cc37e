"""Sounds whose right answer is known."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal

import microcosm64 as mc
from microcosm64 import dsp, effects
from microcosm64 import instruments as kit
from microcosm64.audio import mixer
from microcosm64.demos.hello_world.song import SONG

from signals import RATE, at, impulse, outline, play, spectrum, through
from support import clicks, rendered

READY_MADE = [name for name in kit.__all__ if isinstance(getattr(kit, name), mc.Instrument)]


@pytest.mark.parametrize("wave", [kit.SINE, kit.TRIANGLE, kit.SAW, kit.PULSE, kit.STRING])
def test_a4_is_440_hz_within_a_cent(wave):
    hz, db = spectrum(play(kit.TONE, wave=wave)[:, 0])
    assert abs(1200 * math.log2(hz[db[hz < 600].argmax()] / 440)) < 1


@pytest.mark.parametrize("wave", [kit.SAW, kit.PULSE, kit.TRIANGLE])
def test_at_c7_no_alias_below_10_khz_is_within_60_db(wave):
    hz, db = spectrum(play(kit.TONE, "C7", 1.5, wave=wave, level=0.3)[RATE // 2 :, 0])
    harmonic = hz / dsp.hz(96)
    assert db[(hz < 10_000) & (abs(harmonic - harmonic.round()) > 0.01)].max() < -60
    assert db[abs(harmonic - 3) < 0.01].max() == pytest.approx(
        -19.1 if wave == 1 else -9.5, abs=1.5
    )


@given(st.floats(-50, 50))
def test_the_polynomial_sine(phase):
    assert dsp.sine(phase) == pytest.approx(math.sin(phase * math.tau), abs=3e-6)


def test_fm_has_bessels_sidebands():
    hz, db = spectrum(play(kit.TONE, "A6", fm_ratio=0.125, fm_index=1)[:, 0])
    assert db[abs(hz - 1980) < 3].max() == pytest.approx(20 * math.log10(0.4401 / 0.7652), abs=0.2)


def test_the_envelope_has_its_times():
    times = {"attack_s": 0.2, "decay_s": 0.6, "sustain": 0.5, "release_s": 0.9}
    level = outline(play(kit.TONE, "A6", 1, 2, **times)[:, 0]) / 0.5
    measured = [at(level, time) for time in (0.1, 0.2, 0.4, 0.95, 1.3, 1.6)]
    assert measured == pytest.approx([0.5, 1, 0.55, 0.5, 0.05, 0.005], rel=0.02)


def test_a_release_starts_from_wherever_the_envelope_is():
    level = outline(play(kit.TONE, "A6", 0.25, 1, attack_s=1, release_s=0.6)[:, 0]) / 0.5
    assert [level.max(), at(level, 0.45)] == pytest.approx([0.25, 0.025], rel=0.02)


def test_glide_and_vibrato_move_the_pitch():
    def pitches(notes, **knobs):
        samples = rendered(mc.Song(None, {"a": mc.Part(kit.TONE, notes=notes, **knobs)}), 2)[:, 0]
        hz = np.diff(np.unwrap(np.angle(signal.hilbert(samples)))) * RATE / math.tau
        return 69 + 12 * np.log2(np.convolve(abs(hz), np.ones(200) / 200, "same") / 440)

    glide = pitches([(0, 0.3, 69), (0.5, 2, 81)], glide_s=0.9)
    assert [at(glide, 0.8), at(glide, 1.7)] == pytest.approx([79.8, 81], abs=0.05)
    vibrato = pitches([(0, 2, 69)], lfo_hz=2, vibrato_semitones=1)
    assert [at(vibrato, 1.125), at(vibrato, 1.375)] == pytest.approx([70, 68], abs=0.05)


@pytest.mark.parametrize("cutoff_hz", [100, 1000, 10_000])
def test_a_filter_has_its_cut_off(cutoff_hz):
    def db(hz, **knobs):
        response = through(effects.FILTER.replace(cutoff_hz=cutoff_hz, **knobs), impulse(1))
        return 20 * np.log10(abs(np.fft.rfft(response[:, 1]))[hz])

    kinds = dsp.LOW_PASS, dsp.BAND_PASS, dsp.HIGH_PASS
    assert [db(cutoff_hz, kind=kind) for kind in kinds] == pytest.approx([-3, 0, -3], abs=0.05)
    assert db(cutoff_hz * 2) < -12 < -0.1 < db(cutoff_hz // 4)
    assert db(cutoff_hz, resonance=0.9) > 12


def test_a_voices_filter_has_its_cut_off():
    quiet, full = (play(kit.TONE, cutoff_hz=hz)[RATE // 2 :].max() for hz in (440, 22050))
    assert quiet / full == pytest.approx(math.sqrt(0.5), rel=0.01)


def test_the_delay_has_its_time_and_goes_from_side_to_side():
    echoes = through(effects.DELAY.replace(time_s=0.2, feedback=0.5), impulse(0.7))
    assert [abs(side).argmax() / RATE for side in echoes.T] == pytest.approx([0.2, 0.4], abs=5e-5)
    sums = [echoes[int(t * RATE) : int((t + 0.19) * RATE)].sum(axis=0) for t in (0.1, 0.3, 0.5)]
    assert np.ravel(sums) == pytest.approx([1, 0, 0, 0.5, 0.25, 0], abs=1e-4)


@pytest.mark.parametrize("decay_s", [1, 4])
def test_the_reverb_has_its_decay_and_is_wide(decay_s):
    tail = through(effects.REVERB.replace(decay_s=decay_s), impulse(decay_s))
    band = signal.sosfilt(signal.butter(3, (350, 700), "band", fs=RATE, output="sos"), tail.T)
    left = 10 * np.log10(np.cumsum(band[0, ::-1] ** 2)[::-1] / np.sum(band[0] ** 2))
    assert 2 * ((left < -35).argmax() - (left < -5).argmax()) / RATE == pytest.approx(decay_s, 0.08)
    assert abs(np.corrcoef(tail.T)[0, 1]) < 0.2


@pytest.mark.parametrize("frame", [0, 1, 2047, 2048, 30_001])
def test_a_note_starts_on_its_sample(frame):
    part = mc.Part(kit.HAT, notes=[(frame / RATE, 0.1)])
    samples = rendered(mc.Song(None, {"hat": part}), 1)
    assert (abs(samples).max(axis=1) > 1e-12).argmax() == frame


def test_pan_gain_and_ramps():
    centre, left = play(kit.TONE), play(kit.TONE, pan=-1, gain_db=-6.0206)
    assert left.max(axis=0) / centre.max() == pytest.approx([math.sqrt(0.5), 0], abs=1e-4)
    part = mc.Part(kit.TONE, {0: "A6!|-|-"}, gain_db={"b": (0, -40)})
    level = outline(rendered(mc.Song(mc.Score(240, dict.fromkeys("abc", 1)), {"p": part}))[:, 0])
    assert [at(level, t) for t in (0.5, 1.5, 2.5)] == pytest.approx([0.5, 0.05, 0.005], rel=0.02)


def test_the_kick_ducks_the_rest():
    parts = {
        "pad": mc.Part(kit.TONE, notes=[(0, 3, "A6", 1)], duck=0.8),
        "kick": mc.Part(kit.KICK, notes=[(1, 0.1, 60, 1)], gain_db=-120),
    }
    level = outline(rendered(mc.Song(None, parts, duck_s=0.9), 3)[:, 0]) / 0.5
    assert [at(level, t) for t in (0.99, 1.3, 2.5)] == pytest.approx([1, 0.92, 1], abs=0.005)
    assert at(level, 1.012) < 0.3


@given(st.integers(0, 2**32), st.floats(0.1, 5000))
def test_nothing_passes_the_limiters_ceiling(seed, size):
    random = np.random.default_rng(seed)
    samples = (random.standard_cauchy(4000) * size / 100).clip(-9999, 9999).astype("f4")
    mixer.limit(mixer.Limiter(0.9), samples)
    assert 0 < abs(samples).max() <= 0.9


def test_the_limiter_turns_a_loud_tone_down_without_distorting_it():
    samples = play(kit.TONE, gain_db=30)[RATE // 2 :, 0]
    hz, db = spectrum(samples)
    assert 0.8 < samples.max() < dsp.gain(-1.5)
    assert db[hz > 600].max() < -55


@pytest.mark.parametrize("name", READY_MADE)
def test_an_instrument_sounds_and_then_ends(name):
    instrument = getattr(kit, name)
    stream = mc.Song(None, {"a": mc.Part(instrument, notes=[(0, 0.5)])}).stream()
    stream(samples := np.zeros(2 * 14 * RATE, "f4"))
    assert 0.01 < abs(samples).max() < 0.8
    assert not stream._pools["a"]._voices


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=8), st.just(rendered(SONG, 0.6, 16)))
def test_blocks_of_any_size_give_the_same_bits(sizes, whole):
    stream, blocks = SONG.stream(16), [np.zeros((size, 2), "f4") for size in sizes]
    for block in blocks:
        stream(block)
    assert np.array_equal(np.concatenate(blocks), whole[: sum(sizes)])


def test_the_seed_changes_only_detail():
    def take(seed):
        parts = {"a": mc.Part(kit.SUPERSAW, notes=[(n / 8, 0.1, "A4") for n in range(24)])}
        return rendered(mc.Song(None, parts, seed=seed))[:, 0]

    first, again, other = take(1), take(1), take(2)
    assert np.array_equal(first, again)
    assert not np.allclose(first, other, atol=0.01)
    assert other.std() == pytest.approx(first.std(), rel=0.2)


@mc.record
class Level:
    value: float
    _calls: int


@mc.kernel
def buzz(voice: mc.Voice, own: Level, out: mc.Array[mc.f32]) -> bool:
    own._calls += 1
    for n in range(len(out)):
        out[n] = own.value * (n // 2 % 2 - 0.5) if voice.pitch < 100 else math.nan
    return own._calls < 3


@mc.kernel
def scale(own: Level, samples: mc.Array[mc.f32]) -> None:
    for n in range(len(samples)):
        samples[n] *= own.value / own.value * own.value


def test_a_users_kernels_are_an_instrument_and_an_effect():
    samples = play(mc.Instrument(buzz, Level(0.4)), effects=[mc.Effect(scale, Level(), value=0.5)])
    assert abs(samples[: 3 * 2048]) == pytest.approx(0.1, abs=0.001)
    assert abs(samples[3 * 2048 :]).max() < 0.001
    with pytest.raises(mc.ArgumentError, match=r"must be a @kernel of \(voice: Voice, own: Level"):
        mc.Instrument(scale, Level())


def test_nan_is_reported_and_silenced_and_leaves_the_reverb_clean(caplog):
    def take(notes, level):
        own = mc.Part(mc.Instrument(buzz, Level(0.1)), notes=[(0, 1), *notes], reverb=1)
        wrecked = mc.Part(kit.TONE, effects=[mc.Effect(scale, Level(level))], reverb=1)
        return rendered(mc.Song(None, {"own": own, "wrecked": wrecked}), 1)

    assert np.array_equal(take([], 1), take([(0.05, 1, 101), (0.5, 1, 101)], 0))
    assert [message[:40] for message in caplog.messages if "NaN" in message] == [
        "the part 'wrecked': at 0.00 s an effect ",
        "the part 'own': at 0.05 s a voice gave N",
    ]


def test_a_later_start_has_the_held_notes():
    song = mc.Song(None, {"a": mc.Part(kit.TONE, notes=[(0, 9, "A6", 1)], attack_s=8)})
    assert rendered(song, 0.1, 4).max() == pytest.approx(0.256, abs=0.003)
    assert not rendered(clicks([1]), 1, 2).round(9).any()
