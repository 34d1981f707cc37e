"""Arguments for every kernel in the package, and two kernels that use all of the subset."""

import enum
import math
from array import array
from functools import partial
from typing import Annotated, NamedTuple
from unittest import mock

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import effects, instruments
from microcosm64.audio import analysis, mixer, spectrogram
from microcosm64.audio.effects.delay import ping_pong_smoothly
from microcosm64.audio.voices import sampler, wavetable
from microcosm64.demos.hello_world.toys import sim
from microcosm64.kernels.kernel import Kernel
from microcosm64.kernels.types import i16
from microcosm64.kit import distance_field, procedural_culling, sculpt, sculpt_field
from microcosm64.kit import scatter as scattering
from microcosm64.mesh import (
    closed,
    inset,
    loft,
    mirrored_instances,
    subdivision,
    surface_nets,
    sweeps,
    trees,
    vertex_kernels,
)
from microcosm64.mesh.mesh import zeros
from microcosm64.show.shader import bonzomatic, spectrum


@mc.record
class Voice:
    on: bool
    level: mc.f32
    phase: float
    taps: Annotated[mc.Array[i16], 3]


class Wave(enum.IntEnum):
    SINE, SAW, NOISE, EASED, HASH = range(5)


class Pair(NamedTuple):
    left: float
    right: float


GAINS = Pair(0.25, 0.75)


@mc.kernel
def shape(wave: int, phase: float) -> float:
    match wave:
        case Wave.SINE:
            return math.sin(phase) + math.exp(-phase) + phase**1.5
        case Wave.SAW:
            return (
                mc.fract(phase)
                + phase % 0.3
                + mc.sign(phase - 1)
                + mc.phase(phase, 1.0, 2.0)
                + mc.remap(phase, 0, 2, 3, 5)
            )
        case Wave.NOISE:
            return mc.fbm3(-phase, phase, 0.3) + mc.fbm2(phase, -7.5)
        case Wave.EASED:
            return (
                mc.ease.out_bounce(phase) + mc.smoothstep(2, 0, phase) + mc.beat_pulse(phase, 124)
            )
    return mc.hash_u32(int(-phase * 1000)) / 2**32


@mc.kernel
def everything(
    voices: mc.Array[Voice], master: Voice, out: mc.Array[mc.u8], loud: bool, step: float = 0.4
) -> int:
    for number, voice in enumerate(voices):
        voice.phase += step * number
        gains = Pair(GAINS.right, GAINS.left) if loud else GAINS
        voice.level = shape(number % 5, voice.phase) * gains.left
        voice.on, voice.taps[number % 3] = voice.level > 0.2, -number
        master.phase += voice.level * 1.0
    out[1:3][1] = 200
    return len(voices)


def ball():
    return mc.mesh.uv_sphere(1, 5, 4)


def split_arguments():
    mesh = ball()
    sides = len(mesh.indices)
    return (
        mesh.vertices + zeros("f", 8 * sides),
        mesh.vertex_count,
        mesh.indices,
        zeros("I", 4 * sides),
        zeros("i", 6 * sides),
    )


def hiss(count=512):
    return array("f", np.random.default_rng(count).uniform(-2, 2, count))


def chunk():
    return mixer.Chunk(tuple(hiss(4096)))


def voice_case(instrument):
    return (
        mc.Voice(84.5, 0.9, 0.003, 0, 70, 2**32 - 5),
        instrument.replace().settings,
        memoryview(zeros("f", 512)),
    )


def tone_case(instrument):
    return voice_case(instrument.replace(filter_octaves=-1, noise=0.1))


def sampler_case():
    voice, _, out = voice_case(instruments.TONE)
    knobs = {"level": 1, "sustain": 1, "release_s": 1, "cutoff_hz": 9000, "loop_end_s": 0.003}
    return voice, sampler.Sampler(_rate=22050, _root_hz=440, **knobs), out, hiss(8192 + 200)


def effect_case(effect, count=512):
    return effect.replace().settings, memoryview(hiss(count))


def sculpture():
    """A leaning cone, and a grid of 8 points a side round it."""
    cones = (sculpt_field.Cone * 1)(
        sculpt._stretched(sculpt.cone((0, -0.3, 0), 0.4, (0.2, 0.3, 0), 0.3))
    )
    return cones, sculpt_field.Grid((-1, -1, -1), (8, 8, 8), 2 / 7, False)


def scatter(count):
    return array("f", np.random.default_rng(1).normal(size=count))


def ring():
    return array("f", np.random.default_rng(2).random(128 * 1024))


class CalledError(Exception):
    pass


def first_call(kernel):
    """The arguments that a kernel first gets as shapes are made."""
    bind = Kernel.bind

    def stop(self, *arguments):
        if self is kernel:
            raise CalledError(*arguments)
        return bind(self, *arguments)

    with mock.patch.object(Kernel, "bind", stop), pytest.raises(CalledError) as stopped:
        make_shapes()
    return stopped.value.args


def make_shapes():
    mc.mesh.extrude([[(0, 0), (1, 0), (1, 0.1), (0.1, 0.2), (0, 1)]], 0.3, bevel=0.1)
    mc.scatter(mc.mesh.box().smooth(), 20, spacing=0.1)
    mc.mesh.tree()


SHAPE_KERNELS = (
    *(inset._try_widths, subdivision.relax, subdivision.copy_shape, sweeps._fill_frames),
    *(trees._place_leaves, loft._loft),
    *(scattering._add_up_areas, scattering._pick, scattering._keep, scattering._orient),
)


def sample_case():
    return *sculpture(), array("i", [1, 8, 64]), zeros("f", 512), array("f", [1]) * 512


def surface_nets_case():
    *_, strides, _, distances = arguments = sample_case()
    quads = sculpt_field.sample.python(*arguments)
    assert quads > 20
    return distances, strides, zeros("I", 512), zeros("f", 16 * quads), zeros("I", 6 * quads)


CASES = {
    sculpt_field.sample: sample_case,
    surface_nets.surface_nets: surface_nets_case,
    sculpt_field.finish: lambda: (*sculpture(), array("f", np.linspace(2, 5, 64))),
    instruments.TONE.kernel: lambda: tone_case(instruments.SUPERSAW),
    instruments.MODAL.kernel: lambda: voice_case(instruments.TOM),
    instruments.VOICE.kernel: lambda: voice_case(instruments.CHOIR.replace(growl=0.5)),
    wavetable.play_wavetable: lambda: (
        *voice_case(instruments.BRASS.replace(drive=2, resonance=0.5)),
        hiss(4 * 17 * 4096),
    ),
    wavetable.draw_cycles: lambda: (array("d", [1, 0.5]), zeros("f", 17 * 4096)),
    sampler.play_sample: sampler_case,
    **{
        effect.kernel: partial(effect_case, effect)
        for effect in (
            effects.EQ.replace(low_cut_hz=90, low_db=3, mid_db=-4, high_db=2, high_cut_hz=9000),
            effects.FLANGER,
            effects.PHASER,
            effects.CRUSHER,
            effects.SATURATOR.replace(bias=0.3),
            effects.WIDENER.replace(spread=0.5),
            effects.LADDER.replace(drive=3),
        )
    },
    effects.COMPRESSOR.kernel: lambda: (*effect_case(effects.COMPRESSOR), hiss(513)),
    ping_pong_smoothly: lambda: effect_case(effects.DELAY.replace(time_s=0.00101)),
    effects.HALL.kernel: lambda: effect_case(effects.HALL, 6000),
    effects.FILTER.kernel: lambda: effect_case(effects.FILTER.replace(cutoff_hz=900, kind=1)),
    effects.DRIVE.kernel: lambda: effect_case(effects.DRIVE),
    effects.DELAY.kernel: lambda: effect_case(effects.DELAY.replace(time_s=0.001)),
    effects.REVERB.kernel: lambda: effect_case(effects.REVERB, 8000),
    sim.step: lambda: (sim.at_the_bang()[: 44 * sim.STRIDE], 3.0),
    spectrogram.measure: lambda: (
        array("f", chunk().samples),
        1.0,
        array("f", [0] * 4096),
        array("f", [0] * 1024),
    ),
    bonzomatic.advance: lambda: (array("f", hiss(1024)), True, array("f", [0.5] * 4097)),
    analysis.band_levels: lambda: (ring(), 3.4, 9.5, array("f", [0, 2.3, 40.7]), zeros("f", 2)),
    analysis.spectral_flux: lambda: (ring(), 1, 0, 1024, zeros("f", 2)),
    spectrum.paint: lambda: (
        array("f", [0.01, 1e-4] * 65536),
        5,
        array("f", chunk().samples),
        array("B", [0] * 1024),
    ),
    mixer.gather: lambda: (mixer.VoiceChunk(chunk().samples, 77), mixer.Bus(tuple(hiss(8192)))),
    mixer.mix_smoothly: lambda: (
        mixer.Fader(1, -0.5, 0.1, 0.3, 0.4, True),
        *(hiss() for _ in range(5)),
    ),
    mixer.mix: lambda: (
        mixer.Fader(-3, 0.2),
        mixer.Fader(1, -0.5, 0.1, 0.3, 0.4),
        *(chunk() for _ in range(6)),
    ),
    mixer.duck: lambda: (mixer.Sidechain(0.999), hiss()),
    mixer.limit: lambda: (mixer.Limiter(0.8), hiss(2000)),
    shape: lambda: (0, 0.7),
    everything: lambda: (mc.records(Voice, 11), Voice(), np.zeros(4, "u1"), True, 0.4),
    closed.is_closed: lambda: (ball().vertices, ball().indices, 1.0),
    vertex_kernels.smooth_normals: lambda: (ball().vertices, ball().indices),
    vertex_kernels.transform: lambda: (
        ball().vertices,
        array("d", np.linspace(0, 1, 16)),
        array("d", range(16)),
    ),
    vertex_kernels.split_triangles: split_arguments,
    vertex_kernels.spherify: lambda: (ball().vertices, 2.0, 0.3),
    vertex_kernels.displace: lambda: (ball().vertices, 0.2, 3.0, -5),
    vertex_kernels.lay_plane: lambda: (zeros("f", 8 * 25), 4, 3.0, 0.7, 9),
    mirrored_instances.run_end: lambda: (
        array("f", np.random.default_rng(1).normal(size=400)),
        1,
        True,
    ),
    procedural_culling.bounding_spheres: lambda: (scatter(48), 4, zeros("f", 12)),
    procedural_culling.first_not_finite: lambda: (array("f", [1, -3, np.inf, np.nan]),),
    procedural_culling.list_seen: lambda: (
        scatter(80),
        array("d", [1, 0.2, 0, 0.5] * 6 + [0, 0.3, 1, 0, 0, 0, 0.2, 1, 0.1, 0, 0, 0.3]),
        zeros("f", 80),
        zeros("i", 6 * 1024),
        zeros("f", 40),
    ),
    distance_field._count_crossings: lambda: (scatter(64), array("i", [1, 4, 16])),
    **{kernel: partial(first_call, kernel) for kernel in SHAPE_KERNELS},
    vertex_kernels.stitch: lambda: (zeros("I", 36), 4, 3),
}
