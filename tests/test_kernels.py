"""Every kernel three ways, and what the compiler refuses."""

import copy
import ctypes
import enum
import importlib
import itertools
import math
import pickle
import pkgutil
import runpy
import subprocess
import sys
import time
from array import array
from functools import partial
from typing import Annotated, NamedTuple
from unittest import mock

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.audio import analysis, effects, mixer, spectrogram, tone
from microcosm64.compilers.kernels import cache, process
from microcosm64.demos.hello_world.toys import sim
from microcosm64.kernels.frontend import compile_callback, compile_kernel, usual_way
from microcosm64.kernels.frontend.planner import plan_of
from microcosm64.kernels.kernel import Kernel
from microcosm64.kernels.loader import MachineCode
from microcosm64.kernels.types import i16
from microcosm64.kit import distance_field, procedural_culling, sculpt, sculpt_field
from microcosm64.kit import scatter as scattering
from microcosm64.mesh import (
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
from microcosm64.platform import alsa, portaudio, sink
from microcosm64.show.shader import spectrum
from microcosm64.tools.packer.codec import arithmetic

from support import ROOT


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


def tone_case(instrument):
    settings = instrument.replace(filter_octaves=-1, noise=0.1).settings
    return mc.Voice(84.5, 0.9, 0.003, 0, 70, 2**32 - 5), settings, zeros("f", 512)


def effect_case(effect, count=512):
    return effect.replace().settings, hiss(count)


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
    tone.play_tone: lambda: tone_case(mc.instruments.SUPERSAW),
    effects.sweep: lambda: effect_case(effects.FILTER.replace(cutoff_hz=900, kind=1)),
    effects.drive: lambda: effect_case(effects.DRIVE),
    effects.ping_pong: lambda: effect_case(effects.DELAY.replace(time_s=0.001)),
    effects.reverberate: lambda: effect_case(effects.REVERB, 8000),
    sim.step: lambda: (sim.at_the_bang()[: 44 * sim.STRIDE], 3.0),
    spectrogram.measure: lambda: (
        array("f", chunk().samples),
        array("f", [0] * 4096),
        array("f", [0] * 1024),
    ),
    analysis.band_levels: lambda: (ring(), 3.4, 9.5, array("f", [0, 2.3, 40.7]), zeros("f", 2)),
    analysis.spectral_flux: lambda: (ring(), 1, 0, 1024, zeros("f", 2)),
    spectrum.paint: lambda: (
        array("f", [0.01, 1e-4] * 65536),
        5,
        array("f", chunk().samples),
        array("B", [0] * 1024),
    ),
    mixer.gather: lambda: (chunk(), chunk()),
    mixer.mix: lambda: (
        mixer.Fader(-3, 0.2),
        mixer.Fader(1, -0.5, 0.1, 0.3, 0.4),
        *(chunk() for _ in range(5)),
    ),
    mixer.duck: lambda: (mixer.Sidechain(0.999), hiss()),
    mixer.limit: lambda: (mixer.Limiter(0.8), hiss(2000)),
    shape: lambda: (0, 0.7),
    everything: lambda: (mc.records(Voice, 11), Voice(), np.zeros(4, "u1"), True, 0.4),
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
        array("d", [1, 0.2, 0, 0.5] * 6 + [0, 0, 1, 5, 0, 0.3, 1, 0, 0.2]),
        zeros("f", 80),
        zeros("i", 6 * 1024),
        zeros("f", 40),
    ),
    distance_field._count_crossings: lambda: (scatter(64), array("i", [1, 4, 16])),
    **{kernel: partial(first_call, kernel) for kernel in SHAPE_KERNELS},
    vertex_kernels.stitch: lambda: (zeros("I", 36), 4, 3),
}

BARE = """
import pickle, runpy, sys
built, arguments = pickle.load(sys.stdin.buffer)
result = runpy.run_path(sys.argv[1])["MachineCode"](*built)(*arguments)
sys.stdout.buffer.write(pickle.dumps([result, *arguments]))
"""


def plain(values):
    return [v if v is None or isinstance(v, int | float) else bytearray(bytes(v)) for v in values]


def test_every_kernel_in_the_package_has_a_case():
    names = (module.name for module in pkgutil.walk_packages(mc.__path__, "microcosm64."))
    found = {
        value
        for name in names
        if ".packed." not in name  # which run only in a packed file
        for value in vars(importlib.import_module(name)).values()
        if isinstance(value, Kernel)
    }
    tested_apart = {alsa.pump, portaudio.fill, arithmetic.encode, arithmetic.decode}
    assert found == CASES.keys() - {shape, everything} | tested_apart


@pytest.mark.background
@pytest.mark.parametrize("kernel", CASES, ids=lambda kernel: kernel.__name__)
def test_python_numba_and_bare_machine_code_agree(kernel):
    outcomes = []
    for function in (
        kernel.python,
        lambda *arguments: compile_kernel(kernel.python, "numba")(*arguments)(),
        lambda *arguments: compile_kernel(kernel.python)(*arguments)(),
    ):
        arguments = CASES[kernel]()
        outcomes.append(plain([function(*arguments), *arguments]))
    assert outcomes[0] != [None, *plain(CASES[kernel]())]
    assert outcomes[0] == outcomes[1] == outcomes[2]
    if (sys.platform, usual_way()) == ("linux", "machine"):
        assert outcomes[0] == as_packed(kernel)


def as_packed(kernel):
    """With no bounds checks, and with nothing installed."""
    job = cache.machine_code(plan_of(kernel.python), checked=False), plain(CASES[kernel]())
    loader = ROOT / "src/microcosm64/kernels/loader.py"
    bare = subprocess.check_output(
        [sys.executable, "-I", "-S", "-c", BARE, loader], input=pickle.dumps(job)
    )
    return pickle.loads(bare)


@pytest.mark.parametrize("name", ["BELL", "LEAD", "HARP", "SNARE"])
def test_each_wave_of_the_tone_is_the_same_in_plain_python(name):
    instrument = getattr(mc.instruments, name).replace(**{"wave": 1} if name == "SNARE" else {})
    ours, plains = tone_case(instrument), tone_case(instrument)
    assert tone.play_tone(*ours) == tone.play_tone.python(*plains)
    assert any(ours[2])
    assert ours[2] == plains[2]


@pytest.mark.parametrize("way", ["python", "numba", "machine", "packed"])
@pytest.mark.parametrize("device_dies", [False, True])
def test_the_pump_loses_nothing_to_short_writes_or_underruns(way, device_dies):
    """It calls into C, so it has this in place of a case: a mock device that takes turns at
    taking a few frames, being full and running dry."""
    ring, results = array("f", [n / 64 for n in range(40)]), (ctypes.c_int64 * 3)()
    ring[3], ring[4] = math.nan, 9
    flow, heard, prepared = sink.StreamState(34, 14, 0, True, True), [], []
    answers = itertools.repeat(-19) if device_dies else itertools.cycle([4, -11, 3, -32])

    def write(device, address, frames):
        taken = min(next(answers), frames)
        heard.extend((ctypes.c_float * max(2 * taken, 0)).from_address(address))
        flow.is_running = len(heard) < 40
        return taken

    def delay(*_):
        results[:] = 0, 7, 500_000_000
        return 0

    functions = write, delay, lambda *_: prepared.append(1) or 0, lambda *_: 0, lambda *_: 0
    callbacks = [ctypes.CFUNCTYPE(*[ctypes.c_int64] * 4)(function) for function in functions]
    addresses = alsa.Addresses(*map(alsa._address, callbacks), 0, ring.buffer_info()[0], 0)
    arguments = flow, ring, results, addresses
    if way == "python":
        alsa.pump.python(*arguments)
    elif way == "packed":
        MachineCode(*cache.machine_code(plan_of(alsa.pump.python), checked=False))(*arguments)
    else:
        compile_kernel(alsa.pump.python, way)(*arguments)()
    if device_dies:
        assert (flow.is_running, heard, len(prepared)) == (True, [], 8)
    else:
        assert heard == [{3: 0, 4: 1}.get(n % 40, n % 40 / 64) for n in range(28, 68)]
        assert (flow.sent, len(prepared), flow.origin) == (34, 2, 7.5 - 31 / 44100)


@pytest.mark.parametrize("way", ["python", "numba", "machine"])
def test_portaudios_callback_plays_the_ring_and_then_silence(way):
    """It is called as C calls it. The last 300 frames that were written go round the end."""
    feed, out, first = portaudio.new_feed(), portaudio.Block(), 3 * sink.RING_FRAMES - 100
    samples = np.linspace(-0.5, 0.5, 600, dtype="f4")
    np.put(np.asarray(feed.ring), 2 * first + np.arange(600), samples, mode="wrap")
    feed.ring[:2], samples[200:202] = (math.nan, -9), (0, -1)
    feed.turn, feed.states[3], feed.latency_s = (
        3,
        sink.StreamState(first + 300, first, 0, True, True),
        70,
    )
    state, heard = feed.states[3], []

    def fill(times):
        if way == "python":
            return portaudio.fill.python(0, out, 256, times, 0, feed)
        kind = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 6)
        function = kind(compile_callback(portaudio.fill.python, way))
        return function(0, ctypes.byref(out), 256, ctypes.byref(times), 0, ctypes.byref(feed))

    for times, wait_s in (portaudio.Times(0, 5, 55), 50), (portaudio.Times(), 70):
        sent, before = state.sent, time.perf_counter()
        assert fill(times) == 0
        assert before - 1e-6 < state.origin + sent / 44100 - wait_s < time.perf_counter() + 1e-6
        heard += out.samples
    assert heard == [*samples, *[0] * 424]
    assert state.sent == state.written


@pytest.mark.parametrize("way", ["numba", "machine"])
def test_an_index_out_of_range_is_an_error_and_not_a_crash(way):
    with pytest.raises(IndexError, match="smooth_normals"):
        compile_kernel(vertex_kernels.smooth_normals.python, way)(
            ball().vertices, array("I", [0, 1, 10**9])
        )()


def test_keywords_defaults_and_numpy_arrays_work():
    out = np.zeros(3, "u1")
    assert everything(mc.records(Voice, 2), Voice(), loud=False, out=out) == 2
    assert out.tolist() == [0, 0, 200]


@pytest.mark.parametrize(
    ("position", "value"),
    [
        (0, mc.records(mc.Instance, 1)),
        (0, Voice()),
        (1, 3),
        (2, b"read-only"),
        (2, np.zeros(4)),
        (2, np.zeros(8, "u1")[::2]),
        (2, [0, 0, 0]),
        (3, "yes"),
        (4, "1.0"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(position, value):
    arguments = list(CASES[everything]())
    arguments[position] = value
    name = ["voices", "master", "out", "loud", "step"][position]
    with pytest.raises(mc.ArgumentError, match=f"everything: {name} must be"):
        everything(*arguments)


def defined(write, body, before="", head="def k(x: float) -> float:"):
    text = f"import math, numpy, microcosm64 as mc\n{before}\n"
    text += f"@mc.kernel\n{head}\n    y = x\n    {body}\n"
    return runpy.run_path(str(write("k.py", text)))["k"]


@pytest.mark.parametrize(
    ("body", "before", "message"),
    [
        ("return [x, y][0]", "", "k.py:6: a kernel cannot have a list"),
        ("print(x)", "", "k.py:6: a kernel cannot use print"),
        ("return numpy.zeros(3)[0]", "", "k.py:6: a kernel cannot use zeros"),
        ("return (mc.Vec3(x, x, x) + x)[0]", "", "k.py:6: a kernel cannot use Vec3"),
        ("return TABLE[0]", "TABLE = [1.0]", "k.py:6: .*pass tables and state as arguments"),
        ("return nothing", "", "k.py:6: nothing is not defined"),
        ("return k(x)", "", "k.py:3: k calls itself"),
        ("return x.size", "", "k.py:6: this does not compile: .*size"),
        (
            "return helper(x)",
            "def helper(x): return x[0]",
            "k.py:2: this does not compile: .*getitem",
        ),
        ("return math.gamma(x)", "", "k.py:3: k needs .*gamma"),
    ],
)
def test_code_outside_the_subset_gets_the_users_line(write, body, before, message):
    with pytest.raises(mc.KernelError, match=message):
        defined(write, body, before)(1.0)


def test_a_parameter_with_no_annotation_is_refused(write):
    with pytest.raises(mc.KernelError, match=r"k\.py:3: annotate x"):
        defined(write, "pass", head="def k(x):")(1.0)


def test_the_cache_follows_callees_and_globals_but_not_comments(write, monkeypatch, tmp_path):
    monkeypatch.setenv("MICROCOSM_CACHE", str(tmp_path / "cache"))

    def result(before):
        return defined(write, "return helper(y)", before)(1.0), len(
            list(tmp_path.glob("cache/*/*"))
        )

    helper = "def helper(x): return x * GAIN"
    assert result(f"GAIN = 2\n{helper}") == (2, 1)
    with monkeypatch.context() as patch:
        patch.delattr(cache, "_compile")
        assert result(f"# moved\nGAIN = 2\n{helper}") == (2, 1)
    assert result(f"GAIN = 3\n{helper}") == (3, 2)
    assert result(f"GAIN = 3\n{helper} + 1") == (4, 3)
    for file in tmp_path.glob("cache/*/*"):
        file.write_bytes(file.read_bytes()[:-9] + b"\xcc" * 9)
    assert result(f"GAIN = 3\n{helper}") == (3, 3)


def test_kernels_share_one_compiler_which_is_replaced_if_it_has_left(write, monkeypatch, tmp_path):
    monkeypatch.setenv("MICROCOSM_CACHE", str(tmp_path / "cache"))

    def compiler_of(gain):
        assert defined(write, f"return {gain} * y")(1.0) == gain
        (idle,) = process._idle.values()
        return idle._child

    first = compiler_of(2)
    assert compiler_of(3) is first
    first.kill()
    assert compiler_of(4) is not first


def test_a_record_is_a_c_struct():
    voice = Voice(level=0.5)
    assert (ctypes.sizeof(Voice), voice.level, voice.on, copy.copy(voice).level) == (
        24,
        0.5,
        False,
        0.5,
    )
    with pytest.raises(mc.ArgumentError, match=r"Bad\.name must be a number"):
        mc.record(type("Bad", (), {"__annotations__": {"name": str}}))


def test_baked_calls_once_and_takes_only_literals():
    calls = []
    table = mc.baked(lambda: calls.append(1) or {"a": [(1, 2.0, b"3", None)]})
    assert (calls, table() is table(), calls) == ([1], True, [1])
    with pytest.raises(mc.ArgumentError, match="gave a ndarray"):
        mc.baked(lambda: [np.zeros(1)])()
    with pytest.raises(mc.ArgumentError, match="may not take arguments"):
        mc.baked(lambda size: size)
