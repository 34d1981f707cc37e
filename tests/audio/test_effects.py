"""The rack, against answers that are known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal

from microcosm64 import effects

from signals import RATE, at, decibels, impulse, outline, response, spectrum, stretch, through, tone

HZ = np.geomspace(20, 20000, 90)


def analogue(band, gain_db, q):
    """The cookbook's prototypes, for a frequency of 1."""
    a = 10 ** (gain_db / 40)
    rising, falling = [1, (2 * a) ** 0.5, a], [a, (2 * a) ** 0.5, 1]
    bell = [1, a / q, 1], [1, 1 / (a * q), 1]
    shelves = {"low": (np.multiply(a, rising), falling), "high": (np.multiply(a, falling), rising)}
    return shelves.get(band, bell)


def scipys(band, hz, gain_db=0, q=1):
    if band.endswith("cut"):
        digital = signal.butter(2, hz, "high" if band == "low_cut" else "low", fs=RATE)
    else:
        digital = signal.bilinear(*analogue(band, gain_db, q), 0.5 / np.tan(np.pi * hz / RATE))
    return signal.freqz(*digital, HZ, fs=RATE)[1]


@given(
    st.sampled_from(["low", "mid", "presence", "high"]),
    st.floats(60, 16000),
    st.floats(-24, 24),
    st.floats(0.3, 8),
)
def test_an_eq_band_is_within_a_tenth_of_a_decibel_of_scipys(band, hz, gain_db, q):
    knobs = {f"{band}_hz": hz, f"{band}_db": gain_db, "mid_q": q, "presence_q": q}
    ours = response(effects.EQ.replace(**knobs), HZ)
    assert abs(decibels(ours / scipys(band, hz, gain_db, q))).max() < 0.1


def test_all_its_bands_at_once_and_none():
    eq = effects.EQ.replace(
        low_cut_hz=60, low_db=4, mid_db=-7, presence_db=5, high_db=-3, high_cut_hz=14000
    )
    wanted = scipys("low_cut", 60) * scipys("low", 120, 4) * scipys("mid", 500, -7)
    wanted *= scipys("presence", 3000, 5) * scipys("high", 8000, -3) * scipys("high_cut", 14000)
    assert abs(decibels(response(eq, HZ, side=1) / wanted)).max() < 0.1
    assert np.array_equal(through(effects.EQ, impulse(0.1)), impulse(0.1))


@pytest.mark.parametrize("hz", [100, 1000])
@pytest.mark.parametrize(
    ("level_db", "knobs", "out_db"),
    [
        (-30, {}, -30),
        (-10, {}, -17.5),
        (0, {}, -15),
        (0, {"ratio": 2, "makeup_db": 4}, -6),
        (0, {"ratio": 1000}, -20),
        (-20, {"knee_db": 16}, -21.5),
        (-4, {"knee_db": 16}, -16),
        (0, {"ratio": 1000, "mix": 0.5}, -5.2),
    ],
)
def test_the_compressors_curve(hz, level_db, knobs, out_db):
    compressor = effects.COMPRESSOR.replace(**{"threshold_db": -20, "knee_db": 0} | knobs)
    out = through(compressor, tone(hz, 1, 10 ** (level_db / 20)))
    assert decibels(abs(out[RATE // 2 :]).max()) == pytest.approx(out_db, abs=0.5)


@pytest.mark.parametrize(("attack_s", "release_s"), [(0.003, 0.05), (0.01, 0.12), (0.1, 0.06)])
def test_its_attack_and_release_are_time_constants_and_follow_the_sidechain(attack_s, release_s):
    key = np.concatenate([tone(3000, 0.2, 0), tone(3000, 1), tone(3000, 1, 0)])
    knobs = {"threshold_db": -20, "knee_db": 0, "attack_s": attack_s, "release_s": release_s}
    out = through(effects.COMPRESSOR.replace(**knobs), np.ones_like(key), key)
    share = -decibels(out[:, 0]) / 15
    assert (share > 1 - 1 / np.e).argmax() / RATE - 0.2 == pytest.approx(attack_s, rel=0.1)
    assert (stretch(share, 1.2, 3) < 1 / np.e).argmax() / RATE == pytest.approx(release_s, rel=0.1)


def aliasing_db(effect):
    hz, db = spectrum(through(effect, tone(5000, 1.5))[RATE // 2 :, 0])
    return db[(abs(hz / 5000 - (hz / 5000).round()) > 0.004)].max(), db[abs(hz - 15000) < 9].max()


def test_the_saturator_makes_harmonics_and_its_aliases_are_under_70_db():
    aliases, third = aliasing_db(effects.SATURATOR.replace(drive_db=12))
    assert aliases < -70 < -13 < third
    assert aliasing_db(effects.DRIVE.replace(amount=3))[0] > -30


def test_it_is_flat_for_a_quiet_sound_and_a_bias_makes_even_harmonics():
    clean = effects.SATURATOR.replace(drive_db=-24, gain_db=24, mix=0.5)
    assert abs(decibels(response(clean, HZ[HZ > 40]))).max() < 0.1
    for bias, is_even in (0, False), (0.5, True):
        hz, db = spectrum(through(effects.SATURATOR.replace(bias=bias), tone(1000, 2))[RATE:, 0])
        assert (db[abs(hz - 2000) < 9].max() > -30) == is_even


def test_a_flanger_that_stands_still_is_a_comb():
    comb = effects.FLANGER.replace(time_s=0.001, depth=0, feedback=0)
    assert abs(response(comb, [500, 1000, 1500, 2000])) == pytest.approx([0, 1, 0, 1], abs=0.002)
    assert abs(response(comb.replace(feedback=0.5, mix=1), [1000])) == pytest.approx(2, abs=0.01)


def test_a_chorus_bends_the_pitch_by_its_rate_and_depth_and_each_side_apart():
    wet = effects.CHORUS.replace(time_s=0.02, depth=0.25, rate_hz=1, taps=1, mix=1)
    phases = np.unwrap(np.angle(signal.hilbert(through(wet, tone(1000, 3)).T)))
    left, right = np.diff(phases[:, RATE : 2 * RATE : 441]) * 100 / (2 * np.pi) - 1000
    assert left.max() == pytest.approx(1000 * 0.005 * 2 * np.pi, rel=0.02)
    assert right == pytest.approx(-left, abs=0.3)


def test_a_phaser_has_a_notch_for_each_two_stages_and_they_move():
    still = effects.PHASER.replace(stages=6, center_hz=1000, depth_octaves=0, feedback=0)
    hz = np.geomspace(50, 15000, 3000)
    notches = hz[signal.find_peaks(-decibels(response(still, hz)), 30)[0]]
    warps = np.tan(np.pi * 1000 / RATE) * np.tan(np.pi * np.array([1, 3, 5]) / 12)
    assert notches == pytest.approx(np.arctan(warps) * RATE / np.pi, rel=0.005)
    level = outline(through(still.replace(depth_octaves=1, rate_hz=1), tone(1000, 2))[:, 0])
    assert at(level, 1) < 0.05 < 0.8 < at(level, 1.2)


def test_the_crusher_has_its_levels_and_its_rate():
    out = through(effects.CRUSHER.replace(bits=3, rate_hz=RATE), tone(100, 0.1))
    assert set(out.ravel()) == {n / 4 for n in range(-4, 5)}
    out = through(effects.CRUSHER.replace(bits=24, rate_hz=3000), tone(97))
    assert np.count_nonzero(np.diff(out[:, 0])) == pytest.approx(3000, abs=2)


def test_the_widener_scales_the_side_and_keeps_bass_and_the_mono_sum():
    def middle_and_side(hz, sides, **knobs):
        out = through(effects.WIDENER.replace(**knobs), tone(hz) * sides)[RATE // 2 :]
        return [abs(out @ [0.5, sign]).max() for sign in (0.5, -0.5)]

    assert middle_and_side(2000, [1, 0], width=2) == pytest.approx([0.5, 1], abs=0.01)
    assert middle_and_side(30, [1, 0], width=2) == pytest.approx([0.5, 0], abs=0.01)
    assert middle_and_side(2000, [1, 1], spread=0.5) == pytest.approx([1, 0.5], abs=0.01)


def test_the_ladder_has_four_poles_and_rings_at_its_cut_off():
    plain = effects.LADDER.replace(cutoff_hz=200, resonance=0)
    low, corner, far, further = decibels(response(plain, [5, 200, 1600, 3200]))
    assert [low, corner, further - far] == pytest.approx([0, -12.04, -24.3], abs=0.3)
    gains = abs(response(plain.replace(cutoff_hz=1000, resonance=0.98), hz := np.arange(9, 3000)))
    assert (hz[gains.argmax()], gains.max() > 10) == (pytest.approx(1000, rel=0.02), True)


@pytest.mark.parametrize("pre_delay_s", [0.05, 0.9])
def test_the_halls_pre_delay_and_decay(pre_delay_s):
    hall = effects.HALL.replace(decay_s=2, modulation=0)
    tail = through(hall.replace(pre_delay_s=0), impulse(2))
    late = through(hall.replace(pre_delay_s=pre_delay_s), impulse(2))
    assert stretch(late, pre_delay_s, 2) == pytest.approx(
        stretch(tail, 0, 2 - pre_delay_s), abs=1e-6
    )
    band = signal.sosfilt(signal.butter(3, (350, 700), "band", fs=RATE, output="sos"), tail[:, 0])
    left = 10 * np.log10(np.cumsum(band[::-1] ** 2)[::-1] / np.sum(band**2))
    assert 2 * ((left < -35).argmax() - (left < -5).argmax()) / RATE == pytest.approx(2, rel=0.08)


def test_its_modulation_spreads_a_held_tone():
    def beside_db(modulation):
        hall, sound = (
            effects.HALL.replace(decay_s=1, modulation=modulation),
            tone(2000, 4).astype("f4"),
        )
        for block in np.array_split(sound.reshape(-1), 100):
            hall.kernel(hall.settings, block)
        hz, db = spectrum(sound[2 * RATE :, 0])
        return db[abs(hz - 2000) > 3].max()

    assert beside_db(0) < -70 < -30 < beside_db(1)
