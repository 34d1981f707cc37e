"""A voice whose wave moves through a row of spectra, and then a four-pole filter.

Each spectrum is drawn as one cycle, again and again with fewer harmonics. A note reads the richest
drawing that has none above the top of hearing, so it does not alias.
"""

from array import array
from collections.abc import Sequence
from functools import cache, partial
from math import hypot, log2
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.audio import dsp
from microcosm64.audio.effects.ladder import ladder_block
from microcosm64.audio.mixer import TICK_FRAMES
from microcosm64.audio.units import TableInstrument, Voice
from microcosm64.audio.voices import common
from microcosm64.errors import ArgumentError, brief
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.math.scalars import clamp, lerp

MAX_HARMONICS, MAX_SPECTRA = 256, 64
_CYCLE = 4096
_LEVELS = 17
"""Each has half an octave fewer harmonics than the one before, down to one."""


@record
class Wavetable(common.Unison):
    position: float
    position_sweep: float
    position_s: float
    position_lfo: float
    cutoff_hz: float
    resonance: float
    filter_octaves: float
    filter_decay_s: float
    wah_octaves: float
    drive: float
    _position: float
    _ladder: Annotated[Array[float], 8]

    if __debug__:
        RANGES = (
            common.COMMON_RANGES
            | dict.fromkeys(("position_s", "filter_decay_s"), common.SECONDS)
            | dict.fromkeys(("position_sweep", "position_lfo"), (-1, 1))
            | dict.fromkeys(("position", "resonance"), common.SHARE)
            | dict.fromkeys(("filter_octaves", "wah_octaves"), common.OCTAVES)
            | {"cutoff_hz": common.AUDIBLE_HZ, "drive": (0, 100)}
        )


@kernel
def draw_cycles(harmonics: Array[float], cycles: Array[f32]) -> None:
    """One spectrum's levels. Each is the next one, with the harmonics that it adds."""
    drawn = 0
    for level in range(_LEVELS - 1, -1, -1):
        most = min(int(MAX_HARMONICS / 2 ** (level / 2) + 1e-9), len(harmonics))
        for n in range(_CYCLE):
            value = cycles[(level + 1) * _CYCLE + n] * 1.0 if drawn else 0.0
            for index in range(drawn, most):
                value += harmonics[index] * dsp.sine((index + 1) * n / _CYCLE)
            cycles[level * _CYCLE + n] = value
        drawn = most


@cache
def _tables(spectra: tuple[tuple[float, ...], ...]) -> Any:
    """Every spectrum is made as loud as a sine. The last is there twice, to blend towards."""
    tables = array("f")
    for spectrum in spectra:
        cycles, size = array("f", [0]) * _LEVELS * _CYCLE, hypot(*spectrum) or 1
        draw_cycles(array("d", [level / size for level in spectrum]), cycles)
        tables += cycles
    return tables + cycles


def _read(tables: Array[f32], cycle: int, place: float) -> float:
    whole = int(place)
    near = tables[cycle + whole % _CYCLE] * 1.0
    return near + (tables[cycle + (whole + 1) % _CYCLE] - near) * (place - whole)


def _oscillate(own: Wavetable, tables: Array[f32], step: float, position: float) -> None:
    last = len(tables) // (_LEVELS * _CYCLE) - 2
    gain = (1 - own.noise) / own.unison**0.5
    for number in range(own.unison):
        detuned, phase = min(step * own._detunes[number], common.HIGHEST_STEP), own._phases[number]
        level = int(clamp(2 * log2(2 * detuned * MAX_HARMONICS) + 1, 0.0, _LEVELS - 1.0))
        left, right = gain * (1 - own._sides[number]), gain * (1 + own._sides[number])
        for n in range(TICK_FRAMES):
            among = last * lerp(own._position, position, n / TICK_FRAMES)
            cycle, place = (int(among) * _LEVELS + level) * _CYCLE, (phase + n * detuned) * _CYCLE
            near, far = _read(tables, cycle, place), _read(tables, cycle + _LEVELS * _CYCLE, place)
            value = lerp(near, far, among - int(among))
            own._tick[2 * n] += value * left
            own._tick[2 * n + 1] += value * right
        own._phases[number] = phase + TICK_FRAMES * detuned
    own._position = position


@kernel
def play_wavetable(voice: Voice, own: Wavetable, out: Array[f32], tables: Array[f32]) -> bool:
    common.spread(voice, own, own.unison)
    for at in range(0, len(out) // 2, TICK_FRAMES):
        time = common.tick_end_s(voice, at)
        lfo = dsp.sine(time * own.lfo_hz)
        position = own.position_sweep * voice.velocity * dsp.fall(time, own.position_s)
        position = clamp(own.position + position + own.position_lfo * lfo, 0.0, 1.0)
        _oscillate(own, tables, common.step_at(voice, own, time, lfo), position)
        common.add_noise(own, voice.seed + 2 * (voice.frame + at), own.noise, own.width)
        octaves = own.filter_octaves * voice.velocity * dsp.fall(time, own.filter_decay_s)
        octaves += own.wah_octaves * lfo + common.SOFT_OCTAVES * (voice.velocity - 1)
        cutoff_hz = own.cutoff_hz * dsp.gain(6.0206 * octaves)
        ladder_block(own._ladder, own._tick, cutoff_hz, own.resonance, own.drive)
        if not common.finish(voice, own, out, at, lfo):
            return False
    return True


def wavetable(spectra: Sequence[Sequence[float]]) -> TableInstrument:
    """An instrument whose `position` knob, from 0 to 1, moves through these spectra.

    Each is a list of its harmonics' levels, from the fundamental up: `[1, 0, 1 / 3, 0, 1 / 5]` is
    the start of a square wave. All are made equally loud.
    """
    if __debug__:
        _check(spectra)
    made = TableInstrument(play_wavetable, Wavetable())  # type: ignore[call-arg]
    made.table = partial(_tables, tuple(map(tuple, spectra)))
    return made.replace(unison=1, level=0.2, sustain=1, release_s=0.1, cutoff_hz=22050)


def _check(spectra: Any) -> None:
    if not hasattr(spectra, "__len__") or not all(hasattr(each, "__len__") for each in spectra):
        wanted = "a list of lists of levels, such as [[1], [1, 0.5, 0.3]]"
        raise ArgumentError(f"spectra must be {wanted}, not {brief(spectra)}")
    checks.whole("the number of spectra", len(spectra), 1, MAX_SPECTRA)
    for spectrum in spectra:
        checks.whole("the number of a spectrum's harmonics", len(spectrum), 1, MAX_HARMONICS)
        checks.vector("a spectrum", spectrum, len(spectrum))
