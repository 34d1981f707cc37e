"""Making and measuring sounds."""

import numpy as np
from scipy import signal

import microcosm64 as mc
from microcosm64.audio.units import KeyedEffect

from support import rendered

RATE = mc.SAMPLE_RATE


def play(instrument, pitch="A4", length=1.0, seconds=None, **options):
    part = mc.Part(instrument, notes=[(0, length, pitch, 1)], **options)
    return rendered(mc.Song(None, {"solo": part}), seconds or length)


def spectrum(samples):
    """Frequencies, and decibels under the peak."""
    levels = abs(np.fft.rfft(samples * signal.windows.blackmanharris(len(samples)), 2**20))
    return np.fft.rfftfreq(2**20, 1 / RATE), 20 * np.log10(levels / levels.max() + 1e-12)


def through(effect, frames, sidechain=None):
    frames = frames.astype("f4")
    key = (frames if sidechain is None else sidechain.astype("f4")).reshape(-1)
    effect.kernel(
        effect.replace().settings, frames.reshape(-1), *[key] * isinstance(effect, KeyedEffect)
    )
    return frames


def impulse(seconds):
    frames = np.zeros((int(seconds * RATE), 2))
    frames[0] = 1
    return frames


def outline(samples):
    return abs(signal.hilbert(samples))


def at(values, seconds):
    return values[round(seconds * RATE)]


def tone(hz, seconds=1.0, level=1.0):
    wave = level * np.sin(2 * np.pi * hz * np.arange(round(seconds * RATE)) / RATE)
    return np.stack([wave, wave], axis=1)


def decibels(value):
    return 20 * np.log10(np.abs(value) + 1e-30)


def response(effect, hz, side=0):
    """Its complex gain at those frequencies."""
    return signal.freqz(through(effect, impulse(1))[:, side].astype(float), worN=hz, fs=RATE)[1]


def stretch(samples, start, end):
    return samples[round(start * RATE) : round(end * RATE)]


def pitch_in(samples):
    """Of the strongest partial, as in MIDI."""
    hz, db = spectrum(samples)
    return 69 + 12 * np.log2(hz[db.argmax()] / 440)


def brightness(samples):
    """The spectrum's centroid in hertz."""
    hz, db = spectrum(samples)
    return np.average(hz, weights=10 ** (db / 20))
