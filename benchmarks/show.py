"""The reference show."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.demos.hello_world.main import show
from microcosm64.demos.hello_world.toys import sim
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools.packer.launcher import tuned_lzma
from microcosm64.tools.stopwatch import _DRAWS, _OTHER_WORK, Stopwatch

from harness import ROOT, Row, released_sources

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from desktop import Desktop
from speakers import Speakers
from support import rendered

POST = (
    "beams",
    "bokeh",
    "bloom",
    "composite",
    "taa",
    "present",
    "occlusion",
    "depth_blur",
    "mipmaps",
    "motion_tiles",
    "edge_smoothing",
)
MOMENTS = {
    36: ("toys", 2),
    82: ("seabed", 4),
    145: ("reef", 4),
    165: ("forest", 6),
    247: ("beach", 6),
}


def frames():
    measured = tools.profile(show, at=[*MOMENTS], size=(960, 540))
    for moment, (name, most) in zip(measured, MOMENTS.values(), strict=True):
        post_ms = sum(each.gpu_ms for each in moment.passes if each.name.startswith(POST))
        yield Row(
            f"A frame against its post stack: {name}", "ms", moment.gpu_ms, post_ms, None, most
        )
    worst_ms = max(moment.python_ms for moment in measured)
    yield Row("Python in the worst of those frames", "ms", worst_ms, 2, at_most=1)
    yield Row("The same with its draws left out", "ms", directing_ms(), 2, at_most=1)
    state = sim.at_the_bang()
    sim.step(state[:], 0)
    began = time.perf_counter()
    mc.Replay(state, lambda age_s: sim.step(state, age_s), sim.RATE).seek(44)
    yield Row("The sim's longest seek", "s", time.perf_counter() - began, 0.5, at_most=1)
    with mc.HeadlessWindow((1, 1)):
        began = time.perf_counter()
        show.scenes[show.span_at(100)].load()
        mc.GL.Finish()
        yield Row("Scene 2's load", "s", time.perf_counter() - began, 10, at_most=1)


PROFILE = """
import sys
from microcosm64 import tools
moments = tools.profile("hello-world", at=[*map(float, sys.argv[1:])], size=(960, 540))
print(*(each.gpu_ms for each in moments))
"""


def released_frames():
    """Against the show of 0.1.0, each in a process of its own."""
    moments = {82: ("seabed", 0.6), 145: ("reef", 0.4), 165: ("forest", 0.6)}
    others = 18, 36, 64, 178, 195, 247
    times = sorted([*moments, *others])

    def frame_ms(root, times):
        command = [sys.executable, "-c", PROFILE, *map(str, times)]
        output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": f"{root}/src"})
        return dict(zip(times, map(float, output.split()), strict=True))

    with released_sources() as folder:
        now, then = frame_ms(ROOT, times), frame_ms(folder, moments)
    for moment, (name, most) in moments.items():
        yield Row(f"A frame against 0.1.0's: {name}", "ms", now[moment], then[moment], None, most)
    yield Row("The worst of nine against its reef", "ms", max(now.values()), then[145], None, 0.6)


def directing_ms():
    """llvmpipe draws on the same cores, and so leaves Python with cold caches, as no GPU does."""
    nothing = dict.fromkeys((*_DRAWS, *_OTHER_WORK), lambda *arguments: None)
    with mc.HeadlessWindow((96, 54)) as window, LoadedShow(show) as loaded:
        stopwatch = Stopwatch(wait=False)
        stopwatch._timed |= nothing

        def median_ms(start):
            draws = (
                partial(loaded.draw, window.output, FrameInfo(time=start + n / 60))
                for n in range(60)
            )
            return median(sum(p.python_ms for p in stopwatch.measure(draw)) for draw in draws)

        return max(map(median_ms, MOMENTS))


def packed():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        result = tools.pack("hello-world", folder / "out", quick=True, dump=folder / "payload")
        print(result.report, file=sys.stderr)
        yield Row("The packed show", "B", result.size, 65536, at_most=1)
        stream, payload = result.size - result.shares[0].packed_bytes, folder / "payload"
        lzma = len(tuned_lzma(payload.read_bytes()))
        yield Row("Its stream against tuned raw LZMA", "B", stream, lzma, at_most=0.70)
        subprocess.run(["zpaq", "a", "z", "payload", "-m5"], cwd=folder, capture_output=True)
        yield Row(
            "The same against zpaq -m5", "B", stream, (folder / "z.zpaq").stat().st_size, None, 1
        )
        with released_sources() as released:
            command = sys.executable, "-m", "microcosm64", "pack", "hello-world", "--quick", "-o"
            environment = os.environ | {"PYTHONPATH": f"{released}/src"}
            subprocess.run(
                [*command, folder / "old"], env=environment, check=True, stdout=sys.stderr
            )
        now, then = (seconds_to_start(folder / name) for name in ("out", "old"))
        yield Row("Start to first frame at 640x480, against 0.1.0", "s", now, then, at_most=0.5)
        yield from play_through(folder / "out")


@contextmanager
def playing(file):
    """Its process, and a function that gives the sound since it started."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Desktop(Path(folder))) as desktop,
        closing(Speakers(Path(folder))) as speakers,
    ):
        devices = {"DISPLAY": desktop.name, "ALSA_CONFIG_PATH": str(speakers.alsa_config)}
        before = len(speakers.heard())
        with subprocess.Popen([file], env=os.environ | devices) as process:
            try:
                yield process, lambda: speakers.heard()[before:]
            finally:
                process.kill()


def seconds_to_start(file):
    """The music starts with the first frame."""
    with playing(file) as (process, sound):
        while not (is_heard := abs(sound()) > 1e-6).any():
            assert process.poll() is None
            time.sleep(1)
    return is_heard.argmax() / mc.SAMPLE_RATE


def play_through(file):
    exact, memory = rendered(show.music)[:, 0], []
    with playing(file) as (process, sound):
        while process.poll() is None:
            memory.append(int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) / 256)
            time.sleep(1)
        heard = sound()
    assert process.returncode == 0
    start, first = ((abs(each) > 1e-6).argmax() for each in (heard, exact))
    # Its last tenth of a second, which is silent, is still in the device when it exits.
    heard, exact = heard[start:], exact[first:-4410]
    wrong = np.flatnonzero(np.resize(heard, len(exact)) != exact)
    clean_s = (wrong[0] if len(wrong) else len(exact)) / mc.SAMPLE_RATE
    yield Row("Its sound, played bit for bit", "s", clean_s, len(exact) / mc.SAMPLE_RATE, 1)
    yield Row("Memory at its end and a minute in", "MiB", memory[-4], memory[-220], at_most=1.1)
    yield Row("Its peak memory", "MiB", max(memory), 600, at_most=1)
