"""A phaser: a chain of first-order all-passes, each pair of which cuts one moving notch."""

from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import SmoothEffect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE

_MOST_STAGES = 12
_STEP_FRAMES = 16


@record
class Phaser:
    stages: int
    center_hz: float
    depth_octaves: float
    rate_hz: float
    feedback: float
    spread: float
    mix: float
    _phase: float
    _states: Annotated[Array[float], 2 * _MOST_STAGES]
    _wet: Annotated[Array[float], 2]
    _poles: Annotated[Array[float], 2]
    _slopes: Annotated[Array[float], 2]

    if __debug__:
        RANGES = {
            "stages": (2, _MOST_STAGES),
            "center_hz": (20, 20000),
            "rate_hz": (0, 20),
            "depth_octaves": (0, 6),
            "feedback": (-0.95, 0.95),
            "spread": (0, 1),
            "mix": (0, 1),
        }


@kernel
def shift_phase(own: Phaser, samples: Array[f32]) -> None:
    for at in range(0, len(samples) // 2, _STEP_FRAMES):
        frames = min(_STEP_FRAMES, len(samples) // 2 - at)
        own._phase += own.rate_hz * frames / SAMPLE_RATE
        for side in range(2):
            octaves = own.depth_octaves * dsp.sine(own._phase + 0.5 * own.spread * side)
            warp = dsp.warped(own.center_hz * dsp.gain(6.0206 * octaves))
            pole = (1 - warp) / (1 + warp)
            own._poles[side] = own._poles[side] or pole
            own._slopes[side] = (pole - own._poles[side]) / frames
        for n in range(2 * at, 2 * (at + frames)):
            side, dry = n % 2, samples[n] * 1.0
            pole = own._poles[side] = own._poles[side] + own._slopes[side]
            x = dry + own._wet[side] * own.feedback + dsp.TINY
            for stage in range(min(own.stages, _MOST_STAGES)):
                y = own._states[2 * stage + side] - pole * x
                own._states[2 * stage + side], x = x + pole * y, y
            own._wet[side] = x
            samples[n] = dry + (x - dry) * own.mix


PHASER = SmoothEffect(shift_phase, Phaser(6, 900, 1.5, 0.3, 0.3, 0.5, 0.5))  # type: ignore[call-arg]
