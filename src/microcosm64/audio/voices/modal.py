"""A struck body, as a bank of resonators that each ring at one of its modes.

Mode k, from 1, has the note's frequency times k ** stretch, made sharper by the stiffness as in a
piano's string (Fletcher, 1964), and then scattered. Strings, bars, glasses and skins differ mostly
in those three numbers.
"""

from math import sqrt
from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.mixer import TICK_FRAMES
from microcosm64.audio.units import SmoothInstrument, Voice
from microcosm64.audio.voices import common
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE

_MOST_MODES = 32
_QUIET = 2e-4
"""A mode that has died down to this is left out."""
_MIDDLE_C_STEP = 261.63 / SAMPLE_RATE


@record
class _Mode:
    """It is a pair, a little out of tune with each other, since no real body is symmetric."""

    ratio: float
    level: float
    loss: float
    """What is left of it after a frame."""
    last: Annotated[Array[float], 2]
    before: Annotated[Array[float], 2]


@record
class Modal(common.Common):
    modes: int
    stretch: float
    stiffness: float
    scatter: float
    ring_s: float
    damping: float
    hardness: float
    position: float
    detune_cents: float
    width: float
    noise: float
    noise_s: float
    _has_started: bool
    _modes: Annotated[Array[_Mode], _MOST_MODES]

    if __debug__:
        RANGES = common.COMMON_RANGES | {
            "modes": (1, _MOST_MODES),
            "stretch": (0.1, 3),
            "stiffness": (0, 1),
            "scatter": (0, 0.5),
            "ring_s": (0.005, 600),
            "damping": (0, 3),
            "hardness": (0.1, 100),
            "position": (0, 0.5),
            "noise_s": common.SECONDS,
        }


def _shape(voice: Voice, own: Modal, step: float) -> bool:
    """Work out each mode for a block, and strike it if this is the first. Says if any rings."""
    corner = own.hardness * (0.15 + 0.85 * voice.velocity * voice.velocity)
    time, energy, rings = voice.frame / SAMPLE_RATE, 0.0, False
    for index in range(own.modes):
        mode, k = own._modes[index], index + 1.0
        mode.ratio = k**own.stretch * sqrt((1 + own.stiffness * k * k) / (1 + own.stiffness))
        mode.ratio *= 1 + own.scatter * dsp.noise(index) * (index > 0)
        ring_s = own.ring_s / (mode.ratio * step / _MIDDLE_C_STEP) ** own.damping
        mode.loss = dsp.fall(1 / SAMPLE_RATE, ring_s)
        # A mode with a node under the mallet is silent, and a soft mallet misses the high ones.
        struck = dsp.sine(k * (own.position + 0.001) / 2) / (k * (1 + (mode.ratio / corner) ** 2))
        energy += struck * struck
        mode.level = struck * dsp.fall(time, ring_s)
    for index in range(own.modes):
        mode = own._modes[index]
        mode.level /= sqrt(energy)
        if abs(mode.level) < _QUIET or mode.ratio * step > common.HIGHEST_STEP:
            mode.level = mode.last[0] = mode.last[1] = 0
        if not own._has_started or not mode.level:
            mode.before[0] = mode.before[1] = -mode.level * dsp.sine(mode.ratio * step)
        rings |= mode.level != 0
    own._has_started = True
    return rings


def _pull(step: float, loss: float) -> float:
    """Twice the cosine, by way of the half angle's sine, which keeps a low note in tune."""
    half = dsp.sine(min(step, common.HIGHEST_STEP) / 2)
    return loss * (2 - 4 * half * half)


def _ring(own: Modal, mode: _Mode, step: float, detune: float) -> None:
    flat, sharp = _pull(step / detune, mode.loss), _pull(step * detune, mode.loss)
    drag, near, far = mode.loss * mode.loss, (1 + own.width) / 2, (1 - own.width) / 2
    first, second = mode.last[0], mode.last[1]
    first_before, second_before = mode.before[0], mode.before[1]
    for n in range(TICK_FRAMES):
        first, first_before = flat * first - drag * first_before, first
        second, second_before = sharp * second - drag * second_before, second
        own._tick[2 * n] += near * first + far * second
        own._tick[2 * n + 1] += near * second + far * first
    mode.last[0], mode.last[1] = first, second
    mode.before[0], mode.before[1] = first_before, second_before


@kernel
def play_modal(voice: Voice, own: Modal, out: Array[f32]) -> bool:
    rings, detune = True, 1 + own.detune_cents / 1731  # as good as a power, for a few cents
    for at in range(0, len(out) // 2, TICK_FRAMES):
        time = common.tick_end_s(voice, at)
        lfo = dsp.sine(time * own.lfo_hz)
        step = common.step_at(voice, own, time, lfo)
        if not at:
            rings = _shape(voice, own, step)
        for index in range(own.modes):
            if own._modes[index].level:
                _ring(own, own._modes[index], step * own._modes[index].ratio, detune)
        knock = own.noise * voice.velocity * dsp.fall(time, own.noise_s)
        common.add_noise(own, voice.seed + 2 * (voice.frame + at), knock, own.width)
        if not (common.finish(voice, own, out, at, lfo) and (rings or knock)):
            return False
    return True


MODAL = SmoothInstrument(
    play_modal,
    Modal(),  # type: ignore[call-arg]
    level=0.25,
    sustain=1,
    release_s=600,
    modes=8,
    stretch=1,
    ring_s=2,
    damping=1,
    hardness=4,
)
"""A plain string, which rings on however short its note."""
