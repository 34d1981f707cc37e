"""Each effect beside its counterpart in pedalboard, which is a reference and no target."""

import time
from functools import partial

import numpy as np

import microcosm64 as mc
from microcosm64 import effects
from microcosm64.audio.mixer import CHUNK_FRAMES
from microcosm64.audio.units import KeyedEffect

from harness import Row, in_turns

CHUNKS = 400
NOISE = np.random.default_rng(0).uniform(-0.5, 0.5, (CHUNKS * CHUNK_FRAMES, 2)).astype("f4")
SECONDS = len(NOISE) / mc.SAMPLE_RATE


def ours(effect):
    block = np.empty(2 * CHUNK_FRAMES, "f4")
    blocks = [block] * (1 + isinstance(effect, KeyedEffect))
    run, began = effect.kernel.bind(effect.replace().settings, *blocks), time.thread_time()
    for chunk in NOISE.reshape(CHUNKS, -1):
        block[:] = chunk
        run()
    return SECONDS / (time.thread_time() - began)


def theirs(plugin):
    planar = np.ascontiguousarray(NOISE.T)
    began = time.thread_time()
    plugin(planar, mc.SAMPLE_RATE, buffer_size=CHUNK_FRAMES)
    return SECONDS / (time.thread_time() - began)


def rack():
    import pedalboard as pb

    bands = pb.LowShelfFilter(120, 3), pb.PeakFilter(500, -3), pb.HighShelfFilter(8000, 3)
    crushers = pb.Bitcrush(8), pb.Resample(11025, pb.Resample.Quality.ZeroOrderHold)
    pairs = {
        "EQ with three bands": (
            effects.EQ.replace(low_db=3, mid_db=-3, high_db=3),
            pb.Pedalboard(bands),
        ),
        "COMPRESSOR": (effects.COMPRESSOR, pb.Compressor(-18, 4, 10, 120)),
        "CHORUS with one tap": (effects.CHORUS.replace(taps=1), pb.Chorus()),
        "FLANGER": (effects.FLANGER, pb.Chorus(centre_delay_ms=2.5, feedback=0.6)),
        "PHASER": (effects.PHASER, pb.Phaser()),
        "CRUSHER": (effects.CRUSHER, pb.Pedalboard(crushers)),
        "SATURATOR, against a Distortion that is not oversampled": (
            effects.SATURATOR,
            pb.Distortion(12),
        ),
        "LADDER": (effects.LADDER, pb.LadderFilter(pb.LadderFilter.Mode.LPF24, 2000, 0.3)),
        "HALL, against Freeverb": (effects.HALL, pb.Reverb()),
        "WIDENER, against one high-pass": (effects.WIDENER, pb.HighpassFilter(120)),
    }
    for name, (effect, plugin) in pairs.items():
        speeds = in_turns(lambda side: side(), (partial(ours, effect), partial(theirs, plugin)), 5)
        yield Row(f"Times real time, against pedalboard: {name}", "", *speeds)
