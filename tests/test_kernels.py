"""Every kernel three ways, and what the compiler refuses."""

import copy
import ctypes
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

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.audio.voices import tone
from microcosm64.compilers.kernels import cache, process
from microcosm64.kernels.frontend import compile_callback, compile_kernel, usual_way
from microcosm64.kernels.frontend.planner import plan_of
from microcosm64.kernels.kernel import Kernel
from microcosm64.kernels.loader import MachineCode
from microcosm64.mesh import (
    vertex_kernels,
)
from microcosm64.platform import alsa, portaudio, sink
from microcosm64.tools.packer.codec import arithmetic

from kernel_cases import CASES, Voice, ball, everything, shape, tone_case
from support import ROOT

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
