"""A voice that plays a recorded sound at any pitch."""

from array import array
from functools import cache, partial
from itertools import accumulate
from math import cos, pi, sin
from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.assets import asset
from microcosm64.audio import dsp
from microcosm64.audio.mixer import TICK_FRAMES
from microcosm64.audio.notation import pitch_of
from microcosm64.audio.units import TableInstrument, Voice
from microcosm64.audio.voices import common
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.paths import StrPath, beside, caller_file
from microcosm64.platform.sink import SAMPLE_RATE

MAX_SAMPLE_S = 60
_LOBES, _LOBE_POINTS = 8, 1024
"""The table starts with one side of a windowed sinc, and the sample's stereo frames follow."""
_SINC_POINTS = _LOBES * _LOBE_POINTS
_MOST_STRETCH = 8.0


@record
class Sampler(common.Common):
    start_s: float
    loop_start_s: float
    loop_end_s: float
    cutoff_hz: float
    resonance: float
    filter_octaves: float
    filter_decay_s: float
    _rate: float
    _root_hz: float
    _place: float

    if __debug__:
        RANGES = common.COMMON_RANGES | {"cutoff_hz": common.AUDIBLE_HZ}
        RANGES |= dict.fromkeys(("start_s", "loop_start_s", "loop_end_s"), (0, MAX_SAMPLE_S))
        RANGES |= {"resonance": common.SHARE, "filter_octaves": common.OCTAVES}
        RANGES["filter_decay_s"] = common.SECONDS


def _resample(own: Sampler, table: Array[f32], speed: float) -> bool:
    """Fill the tick, and say whether the sample goes on. At speed, the sinc is stretched to cut
    out what would alias."""
    frames, stretch = (len(table) - _SINC_POINTS) // 2, min(max(speed, 1.0), _MOST_STRETCH)
    loop_end = min(int(own.loop_end_s * own._rate + 0.5), frames)
    loop_start = int(own.loop_start_s * own._rate + 0.5)
    reach, points = _LOBES * stretch, (_LOBE_POINTS - 1e-9) / stretch
    for n in range(TICK_FRAMES):
        place, left, right = own._place + n * speed, 0.0, 0.0
        for frame in range(max(int(place - reach + 1), 0), int(place + reach)):
            at = frame
            if loop_start < loop_end <= frame:
                at = loop_start + (frame - loop_start) % (loop_end - loop_start)
            if at < frames:
                weight = table[int(abs(frame - place) * points)] * 1.0
                left += table[_SINC_POINTS + 2 * at] * weight
                right += table[_SINC_POINTS + 2 * at + 1] * weight
        own._tick[2 * n], own._tick[2 * n + 1] = left / stretch, right / stretch
    own._place += TICK_FRAMES * speed
    return loop_start < loop_end or own._place < frames + reach + TICK_FRAMES * speed


@kernel
def play_sample(voice: Voice, own: Sampler, out: Array[f32], table: Array[f32]) -> bool:
    for at in range(0, len(out) // 2, TICK_FRAMES):
        time = common.tick_end_s(voice, at)
        lfo = dsp.sine(time * own.lfo_hz)
        speed = common.step_at(voice, own, time, lfo) * own._rate / own._root_hz
        if not own._is_filtered:  # it is the first tick
            own._is_filtered, own._place = True, own.start_s * own._rate + voice.frame * speed
            if not (own.attack_s or own.start_s):  # the sample's own attack is kept whole
                own._gain = common.full_gain(voice, own, lfo)
        goes_on = _resample(own, table, speed)
        octaves = own.filter_octaves * voice.velocity * dsp.fall(time, own.filter_decay_s)
        octaves += common.SOFT_OCTAVES * (voice.velocity - 1)
        cutoff_hz = own.cutoff_hz * dsp.gain(6.0206 * octaves)
        dsp.tune(own._filter, dsp.LOW_PASS, cutoff_hz, own.resonance)
        if not (common.finish(voice, own, out, at, lfo) and goes_on):
            return False
    return True


@cache
def _table(channels: int, scale: float, differences: bytes) -> Any:
    """Undoes `formats.samples.encoded`."""
    angles = ((n + 0.5) * pi / _LOBE_POINTS for n in range(_SINC_POINTS))
    table = array("f", (sin(x) / x * cos(x / _LOBES / 2) ** 2 for x in angles))
    codes = [(code + 2**15) % 2**16 - 2**15 for code in accumulate(array("h", differences))]
    frames = len(codes) // channels
    for frame in range(frames):
        for code in codes[frame], codes[frame - frames]:
            table.append(code * abs(code) * scale)
    return table


def sampler(
    file: StrPath, pitch: str | float = "C4", *, rate: int = SAMPLE_RATE, bits: int = 16
) -> TableInstrument:
    """An instrument that plays an audio file, which sounds as it was recorded at `pitch`.

    It is kept at `rate` frames a second, with `bits` for each sample. Lower both to pack it.
    """
    checks.whole("rate", rate, 1000, SAMPLE_RATE)
    checks.whole("bits", bits, 2, 16)
    caller, settings = caller_file(), Sampler()  # type: ignore[call-arg]
    settings._rate, settings._root_hz = rate, dsp.hz(pitch_of(pitch))
    made = TableInstrument(play_sample, settings)
    made.table = partial(_table, *asset(file, lambda: _read(beside(caller, file), rate, bits)))
    return made.replace(level=0.5, sustain=1, release_s=0.1, cutoff_hz=22050)


def _read(file: Path, rate: int, bits: int) -> tuple[int, float, bytes]:
    from microcosm64.formats.samples import encoded

    return encoded(file, rate, bits, MAX_SAMPLE_S)
