"""The synth's speed, and playback under load."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from array import array
from pathlib import Path
from unittest import mock

import numpy as np

import microcosm64 as mc
from microcosm64.audio.playback import BLOCK_FRAMES
from microcosm64.demos.hello_world.song import SONG

from harness import ROOT, Row, in_turns, released_sources

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from speakers import Speakers
from support import clicks, rendered, wait_until


def block_times(song):
    stream, block, times = song.stream(), array("f", bytes(8 * BLOCK_FRAMES)), []
    for _ in range(int(song.duration * mc.SAMPLE_RATE / BLOCK_FRAMES)):
        began = time.perf_counter()
        stream(block)
        times.append(time.perf_counter() - began)
    return np.array(times)


def synth():
    times = np.median([block_times(SONG) for _ in range(3)], axis=0)
    yield Row("The soundtrack's length against its render", "s", SONG.duration, times.sum(), 30)
    yield Row("The worst block against its length", "ms", 1000 * times.max(), 23.2, at_most=1)

    def render_s(bars):
        part = mc.Part(mc.instruments.PLUCK, {"all": "1234" * 4}, reverb=0.2)
        began = time.perf_counter()
        block_times(mc.Song(mc.Score(120, {"all": bars}), {"a": part}, chords={"all": "C F"}))
        return time.perf_counter() - began

    yield Row("A song of 8 times the length", "s", render_s(800), render_s(100), at_most=9)


def released_soundtrack():
    with released_sources() as folder:
        song = folder / "src/microcosm64/demos/hello_world/song.py"
        files = {ROOT: folder / "now.npy", folder: folder / "then.npy"}

        def speed(root, *flags):
            command = [sys.executable, ROOT / "benchmarks/soundtrack.py", song, files[root], *flags]
            quiet = {
                "env": os.environ | {"PYTHONPATH": f"{root}/src"},
                "stderr": subprocess.DEVNULL,
            }
            return SONG.duration / float(subprocess.check_output(command, **quiet))

        for name, flags, target in ("", [], 1.7), (" as packed code", ["packed"], 1.5):
            speeds = in_turns(lambda root, flags=flags: speed(root, *flags), files, rounds=3)
            now, then = map(np.load, files.values())
            print(f"They differ by {20 * np.log10(abs(now - then).max()):.0f} dB", file=sys.stderr)
            assert abs(now - then).max() < 1e-4
            what = f"Times real time, against 0.1.0: its soundtrack{name}"
            yield Row(what, "", *speeds, at_least=target)


def playback():
    with tempfile.TemporaryDirectory() as folder, mc.HeadlessWindow((1, 1)) as window:
        speakers = Speakers(Path(folder))
        try:
            with mock.patch.dict(os.environ, ALSA_CONFIG_PATH=str(speakers.alsa_config)):
                yield seek(speakers, window)
                yield play_through(speakers, window)
        finally:
            speakers.close()


def seek(speakers, window):
    asked = []
    with mc.Player(mc.Show(lambda frame: 0, music=clicks([20])), window) as player:
        player.draw()
        time.sleep(2)
        for _ in range(20):
            asked.append(time.monotonic())
            player.clock.seek(20)
            time.sleep(0.6)
    worst = 1000 * max(speakers.click_times() - asked)
    return Row("A seek to its sound against 150 ms, worst of 20", "ms", worst, 150, at_most=1)


def play_through(speakers, window):
    """Two other processes spin, while Python works and collects a large heap in every frame."""
    exact, before = rendered(SONG)[:, 0], len(speakers.heard())
    heap = [[n] for n in range(2_000_000)]
    spinners = [subprocess.Popen([sys.executable, "-c", "while 1: pass"]) for _ in range(2)]
    try:
        show = mc.Show(lambda frame: (sum(map(len, heap)), gc.collect()), music=SONG)
        with mc.Player(show, window) as player:
            player.run()
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
    wait_until(lambda: len(speakers.heard()) > before + len(exact))
    heard = speakers.heard()[before:]
    heard, exact = (each[(abs(each) > 1e-6).argmax() :] for each in (heard, exact))
    wrong = np.flatnonzero(heard[: len(exact)] != exact)
    clean_s = (wrong[0] if len(wrong) else len(exact)) / mc.SAMPLE_RATE
    return Row("Played bit for bit with both cores busy", "s", clean_s, len(exact) / 44100, 1)
