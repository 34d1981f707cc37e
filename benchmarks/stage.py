"""Live input: the time from a sound or a message to the picture, a flood, and a long set."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import psutil

from microcosm64.tools import Source
from microcosm64.tools.live.live_analysis import LiveAnalysis
from microcosm64.tools.live.performer import Performer
from microcosm64.tools.live.sample_ring import SampleRing
from microcosm64.tools.studio.edited_source import EditedSource
from microcosm64.tools.studio.reloading_player import ReloadingPlayer
from microcosm64.tools.studio.session import Session

from harness import ROOT, Row

sys.path.append(str(ROOT / "tests"))
from controllers import OscSender, controller, jack_server, packet
from desktop import Desktop
from speakers import Speakers
from support import wait_until

TRIALS, FRAME_S = 20, 1 / 60
PIECE = """import time
import microcosm64 as mc
def draw(frame):
    time.sleep(-time.perf_counter() % (1 / 60))  # as a display of 60 Hz would hold it
    frame.target.clear((frame.level(decay_s=0.1) > 0.2, mc.tweak("green", 0.0), 1))
show = mc.Show(draw)"""
KNOBS = '{"format": 1, "values": {}, "midi": {"a.py": {"green": [[1, 1]]}}}'
FLOOD = """import socket, sys
sender, packets = socket.socket(type=socket.SOCK_DGRAM), [*map(bytes.fromhex, sys.argv[2:])]
while True:
    for each in packets:
        sender.sendto(each, ("127.0.0.1", int(sys.argv[1])))"""


def delays():
    """`play` is a process of its own in Xvfb, whose screen is read every half millisecond."""
    with ExitStack() as stack:
        folder, osc = Path(stack.enter_context(tempfile.TemporaryDirectory())), OscSender()
        desktop = stack.enter_context(closing(Desktop(folder)))
        speakers = stack.enter_context(closing(Speakers(folder)))
        servers = {"DISPLAY": desktop.name, "PULSE_SERVER": speakers.address}
        servers["JACK_DEFAULT_SERVER"] = stack.enter_context(jack_server())
        stack.enter_context(mock.patch.dict(os.environ, servers))
        midi = stack.enter_context(controller())
        (folder / "a.py").write_text(PIECE)
        (folder / "tweaks.json").write_text(KNOBS)
        flags = f"play a.py --size 320x180 --scale 100 --input loopback --midi --osc {osc.port}"
        command = [sys.executable, "-m", "microcosm64", *flags.split()]
        process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE))
        stack.callback(process.terminate)
        desktop.focus("a")
        wait_until(lambda: desktop.screen()[20, 20, 2] == 255)

        def when(channel, value):
            while desktop.pixel(20, 20)[channel] != value:
                time.sleep(0.0005)
            return time.monotonic()

        def delay_s(send, number):
            time.sleep(0.05 + FRAME_S * number / TRIALS)
            sent = time.monotonic()
            send(1 - number % 2)
            return when(1, 255 * (1 - number % 2)) - sent

        found = {
            "An OSC message": [delay_s(lambda on: osc("/green", on), n) for n in range(TRIALS)],
            "A MIDI knob": [delay_s(lambda on: midi(0xB0, 1, 127 * on), n) for n in range(TRIALS)],
        }
        frames = np.arange(int(0.507 * 44100))
        pip = 0.8 * np.sin(frames * 0.14) * (frames > 0.4 * 44100)
        with ThreadPoolExecutor() as pool:
            pool.submit(speakers.play, np.tile(pip, TRIALS))
            seen = [(when(0, 255), when(0, 0))[0] for _ in range(TRIALS)]
        found["A sound"] = np.array(seen) - speakers.click_times()
    for what, delays_s in found.items():
        for name, chosen in ("median", np.median), ("worst", max):
            ms = 1000 * chosen(delays_s)
            yield Row(f"{what} to its picture, {name} of {TRIALS}", "ms", ms, 50, at_most=1)


@contextmanager
def _playing(folder, performer, size, **options):
    from microcosm64.platform.glfw_window import GlfwWindow

    members = Source(folder / "set").playlist()
    with (
        closing(Desktop(folder)) as desktop,
        mock.patch.dict(os.environ, DISPLAY=desktop.name),
        GlfwWindow(size, vsync=False) as window,
        performer,
        ReloadingPlayer(EditedSource(members[0]), window, scale=100, **options) as player,
        Session(player, window, members, 0, None, performer, fade_s=0.01) as session,
    ):
        yield lambda: (window.poll(), session.run_frame(), window.swap())


@contextmanager
def _stage_example():
    with tempfile.TemporaryDirectory() as name:
        subprocess.run(["cp", "-r", ROOT / "examples" / "stage", f"{name}/set"], check=True)
        yield Path(name)


def flood():
    """Another process sends good and malformed packets as fast as it can."""
    osc = OscSender()
    packets = packet("/trails", 0.5).hex(), packet("/nothing", 1).hex(), "ff" * 99
    command = [sys.executable, "-c", FLOOD, str(osc.port), *packets]
    with (
        _stage_example() as folder,
        _playing(folder, Performer(osc=str(osc.port)), (320, 180)) as run_frame,
    ):
        for _ in range(60):
            run_frame()
        with subprocess.Popen(command) as flooding:
            lengths = []
            for _ in range(600):
                time.sleep(-time.perf_counter() % FRAME_S)
                began = time.perf_counter()
                run_frame()
                lengths.append(time.perf_counter() - began)
            flooding.kill()
    what = "The longest of 600 frames in a flood of OSC"
    yield Row(what, "ms", 1000 * max(lengths), 1000 * FRAME_S, at_most=1)


def an_hour():
    """At 15 frames to a simulated second: a switch every 10 s, a knob and sound in every frame."""
    osc, clock, memory = OscSender(), SimpleNamespace(seconds=0.0), []
    wall_clock = SimpleNamespace(now=lambda: clock.seconds, date=lambda: None)
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, (44100 // 15, 2)).astype(np.float32)
    with _stage_example() as folder:
        performer, ring = Performer(osc=str(osc.port), record=folder / "take"), SampleRing()
        performer._sound, performer._heard = SimpleNamespace(ring=ring), LiveAnalysis(ring)
        with _playing(folder, performer, (64, 36), _wall_clock=wall_clock) as run_frame:
            for frame in range(15 * 3600):
                clock.seconds = frame / 15
                ring.write(noise)
                osc("/trails" if frame // 150 % 2 == 0 else "/lit", frame % 97 / 100)
                if frame % 150 == 149:
                    osc("/set/next")
                run_frame()
                memory += [psutil.Process().memory_info().rss / 2**20] * (frame % 900 == 75)
    what = "Memory after an hour's recorded set, against ten minutes in"
    yield Row(what, "MiB", memory[-1], memory[10], at_most=1.05)
