"""A resonant filter of 12 dB an octave."""

from microcosm64.audio import dsp
from microcosm64.audio.units import Effect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record

_STEP_SAMPLES = 64
_CUTOFF_GLIDE = 0.03
"""A ramp moves once a chunk, which the cut-off follows by this share in each step."""


@record
class Sweep:
    kind: int
    cutoff_hz: float
    resonance: float
    _moves_smoothly: bool
    _cutoff_hz: float
    _filter: dsp.Filter

    if __debug__:
        RANGES = {"kind": (0, 2), "cutoff_hz": (10, 22050), "resonance": (0, 1)}


@kernel
def sweep(own: Sweep, samples: Array[f32]) -> None:
    if own._moves_smoothly or not own._cutoff_hz:
        own._cutoff_hz = own.cutoff_hz
    for at in range(0, len(samples), _STEP_SAMPLES):
        own._cutoff_hz *= (own.cutoff_hz / own._cutoff_hz) ** _CUTOFF_GLIDE
        dsp.tune(own._filter, own.kind, own._cutoff_hz, own.resonance)
        dsp.filter_block(own._filter, samples[at : at + _STEP_SAMPLES])


FILTER = Effect(sweep, Sweep(), cutoff_hz=22050)  # type: ignore[call-arg]
