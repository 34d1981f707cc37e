"""The show's mix, by measurement."""

import re
import subprocess

import numpy as np
import pytest
from scipy import signal

from microcosm64.demos.hello_world.score import SCORE
from microcosm64.demos.hello_world.song import SONG

from signals import RATE
from support import rendered, run


@pytest.mark.background
def test_the_soundtrack_meets_its_brief(tmp_path):
    wav = tmp_path / "song.wav"
    assert run("microcosm", "render", "hello-world", "-o", wav).returncode == 0
    flags = "-nostats", "-i", wav, "-af", "ebur128=peak=true", "-f", "null", "-"
    report = subprocess.run(["ffmpeg", *flags], capture_output=True, text=True).stderr
    summary = dict(re.findall(r"(I|LRA|Peak): +(\S+)", report[report.rindex("Summary") :]))
    assert -14 <= float(summary["I"]) <= -11
    assert 5 <= float(summary["LRA"]) <= 12
    assert float(summary["Peak"]) <= -1
    times, momentary = np.array(re.findall(r"t: (\S+) .*? M: *(\S+)", report), float).T

    def loudness(section):
        start, end, _ = SCORE.span(section)
        return 10 * np.log10(np.mean(10 ** (momentary[(times > start + 0.4) & (times < end)] / 10)))

    for quiet, drop in ("breakdown", "hook_a"), ("deep", "peak"), ("stalk", "chase"):
        assert loudness(quiet) <= loudness(drop) - 3
    data = wav.read_bytes()
    frames = np.frombuffer(data, "f4", offset=data.index(b"data") + 8).reshape(-1, 2)
    assert len(frames) == round(144 * 240 / 124 * RATE)
    assert np.array_equal(frames[:RATE], rendered(SONG, 1))
    assert abs(frames.mean(axis=0, dtype=float)).max() < 1e-4 > abs(frames[-1]).max() / 10
    bass = signal.sosfilt(signal.butter(4, 120, fs=RATE, output="sos"), frames.T)
    assert np.corrcoef(bass)[0, 1] > 0.95
    assert 0.3 < np.corrcoef(frames.T)[0, 1] < 0.9
    hz, power = signal.welch(frames[:, 0], RATE, nperseg=4096)
    edges = 80 * 2 ** np.arange(8)
    octaves = [10 * np.log10(power[(hz >= low) & (hz < 2 * low)].mean()) for low in edges[:-1]]
    assert -6 < np.polyfit(range(7), octaves, 1)[0] < -3
    # Under water the mix is all low, so a click would stand out in the top.
    deep = frames[round(SCORE.time(37) * RATE) : round(SCORE.time(42) * RATE), 0]
    top = signal.sosfilt(signal.butter(6, 12_000, "high", fs=RATE, output="sos"), deep)
    assert abs(top[1000:]).max() < 1e-3
