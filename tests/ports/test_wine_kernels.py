"""Kernels as machine code for Windows, and the sound that one of them feeds, under Wine."""

import subprocess

import numpy as np
import pytest

from ports import trials, wine

pytestmark = trials.MARKS

SONG = """import sys
from array import array
import microcosm64 as mc
kit = mc.instruments
parts = {
    str(n): mc.Part(each, notes=[(n / 8, 0.3, 48 + 5 * n, 1)], reverb=0.3, delay=0.3)
    for n, each in enumerate([kit.SUPERSAW, kit.BELL, kit.HARP, kit.KICK, kit.SNARE, kit.FLUTE])
}
block = array("f", bytes(8 * 3 * mc.SAMPLE_RATE))
mc.Song(None, parts).stream()(block)
open(sys.argv[1], "wb").write(block)
"""
MATHS = """import math
from array import array
import microcosm64 as mc

@mc.kernel
def maths(out: mc.Array[float], narrow: mc.Array[mc.f32], x: float, n: int) -> int:
    for index, value in enumerate((
        math.sin(x), math.cos(x), math.tan(x), math.asin(x), math.acos(x), math.atan(x),
        math.sinh(x), math.cosh(x), math.tanh(x), math.asinh(x), math.acosh(1 + x), math.atanh(x),
        math.exp(x), math.expm1(x), math.log(x), math.log2(x), math.log10(x), math.log1p(x),
        math.erf(x), math.erfc(x), math.atan2(x, n), math.hypot(x, n), 2**x, x**x, 2.0**n, 7.5 % x,
        1.0 * math.floor(9 * x), 1.0 * round(9 * x),
        1.0 * math.sin(narrow[0]), 1.0 * math.hypot(narrow[0], narrow[0]),
    )):
        out[index] = value
    return index + 1

ours, pythons, narrow = array("d", [0] * 30), array("d", [0] * 30), array("f", [-0.5])
print(maths(ours, narrow, 0.3, 3), maths.python(pythons, narrow, 0.3, 3))
print(all(math.isclose(*pair, rel_tol=1e-15) for pair in zip(ours[:28], pythons)))
print(all(math.isclose(*pair, rel_tol=1e-6) for pair in zip(ours, pythons)))
try:
    maths(ours[:29], narrow, 0.3, 3)
except IndexError as error:
    print(type(error).__name__)
"""
# All the values are held at once, in more than a page of stack, which Windows wants probed.
VALUES = 600
REVERSE = f"""from typing import Annotated
import microcosm64 as mc
from microcosm64.compilers.kernels import cache
from microcosm64.kernels.frontend import planner

@mc.record
class Values:
    at: Annotated[mc.Array[int], {VALUES}]

@mc.kernel
def reverse(source: Values, target: Values) -> None:
    read, written = source.at, target.at
    {"; ".join(f"v{n} = read[{n}]" for n in range(VALUES))}
    {"; ".join(f"written[{n}] = v{VALUES - 1 - n}" for n in range(VALUES))}

values = Values(tuple(range({VALUES})))
reverse(values, values)
print(values.at[:] == [*reversed(range({VALUES}))])
print(*cache.machine_code(planner.plan_of(reverse.python))[2])
"""
STALL = """import ctypes, time
from array import array
import microcosm64 as mc
from microcosm64.platform.alsa import open_sink
with open_sink() as sink:
    sink.write(array("f", [0.25 + n // 2 / 2**18 for n in range(2 * 4 * mc.SAMPLE_RATE)]))
    while sink.time < 1:
        time.sleep(0.01)
    began, before = time.perf_counter(), sink.time
    ctypes.PyDLL("kernel32").Sleep(1500)  # it holds the GIL
    print(sink.time - before, time.perf_counter() - began)
    while sink.time < 4:
        time.sleep(0.01)
"""


@pytest.fixture(scope="module")
def windows(x_server, tmp_path_factory):
    with wine.windows(x_server) as port:
        port.env["MICROCOSM_CACHE"] = wine.windows_path(tmp_path_factory.mktemp("cache"))
        yield port


def printed(port, script, *arguments):
    command = [*port.python, script.name, *arguments]
    result = subprocess.run(command, env=port.environment(), input=b"", capture_output=True)
    assert result.returncode == 0, result.stderr.decode(errors="replace")
    return result.stdout.decode().split()


def test_a_song_has_linuxs_samples_and_its_second_run_needs_no_numba(windows, write):
    script = write("song.py", SONG)
    printed(trials.Port(), script, "linux")
    printed(windows, script, "first")
    trap = wine.windows_path(write("trap/numba.py", "raise ImportError").parent)
    path = {"PYTHONPATH": f"{trap};{windows.env['PYTHONPATH']}"}  # for a compiler's process too
    printed(trials.Port(windows.python, windows.env | path), script, "second")
    linux, first, second = (np.fromfile(name, "f4") for name in ("linux", "first", "second"))
    assert linux.std() > 0.01
    assert np.array_equal(first, second)
    assert np.array_equal(first, linux)


def test_a_kernel_reaches_the_maths_library_and_checks_its_indices(windows, write):
    assert printed(windows, write("maths.py", MATHS)) == "30 30 True True IndexError".split()


def test_a_kernel_with_a_large_frame_probes_the_stack(windows, write):
    assert printed(windows, write("reverse.py", REVERSE)) == ["True", "__chkstk"]


def test_the_sound_does_not_break_while_python_is_stuck(windows, speakers, write):
    port = wine.heard_by(windows, speakers)
    heard_s, stall_s = map(float, printed(port, write("stall.py", STALL)))
    assert stall_s > 1.4
    assert heard_s == pytest.approx(stall_s, abs=0.05)
    heard = speakers.heard()
    heard = np.trim_zeros(heard * (heard > 0.1))
    assert len(heard) > 3.5 * 44100
    assert abs(heard - 0.25 - np.arange(len(heard)) / 2**18).max() < 2e-4  # 16 bits, and dither
