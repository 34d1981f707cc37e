"""The clock, against silence and against a real sound server."""

import ctypes
import itertools
import subprocess
import sys
import threading
import time
from array import array

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.audio.prerender import Prerender
from microcosm64.platform.alsa import AlsaSink
from microcosm64.platform.portaudio import PortAudioSink

from support import ENGINES_THREADS, PATIENCE_S, clicks, rendered, wait_until

RATE = mc.SAMPLE_RATE


class Keeper(mc.Sink):
    def __init__(self):
        super().__init__()
        self.samples = array("f")

    def write(self, block):
        self.samples += block
        super().write(block)

    def flush(self):
        self.samples = array("f")
        super().flush()


class Counter(mc.Music):
    """Each frame holds its own number. A stream from later on is off by a half."""

    duration = 20.0

    def __init__(self):
        self.go = threading.Event()
        self.go.set()

    def stream(self, start=0.0):
        numbers = itertools.count(round(start * RATE) + 0.5 * bool(start))

        def pull(block):
            assert start or self.go.wait(30)
            count = len(block) // 2
            np.asarray(block)[:] = np.fromiter(numbers, "f4", count).repeat(2) / 2**20

        return pull


def numbers(samples):
    return np.asarray(samples, float)[::2] * 2**20


def test_with_no_device_the_clock_keeps_time_and_never_passes_what_was_written(caplog):
    blocks, began = [], time.monotonic()
    with mc.Playback(blocks.append) as playback:
        times = []
        while not times or times[-1] < 0.3:
            times.append(playback.time)
            assert times[-1] <= min(len(blocks) * 1024 / RATE, time.monotonic() - began)
        assert len(blocks) * 1024 / RATE < time.monotonic() - began + 0.2
    assert times == sorted(times)
    assert len(set(times)) > len(blocks)
    assert "there is no sound" in caplog.text


def test_a_callbacks_error_reaches_the_main_thread():
    with mc.Playback(lambda block: 1 / 0, mc.Sink()) as playback, pytest.raises(ZeroDivisionError):
        wait_until(lambda: playback.time > 99)


def test_a_synths_error_reaches_the_player(window):
    class Broken(mc.Music):
        duration = 9

        def stream(self, start=0.0):
            return lambda block: [][0]

    with mc.Player(mc.Show(lambda frame: 0, music=Broken()), window, sink=mc.Sink()) as player:  # noqa: SIM117
        with pytest.raises(IndexError):
            player.run()


def test_the_music_follows_pause_seek_speed_and_loop(window):
    sink, show = Keeper(), mc.Show(lambda frame: 0, music=Counter(), duration=2)

    def first_frames():
        wait_until(lambda: len(sink.samples) > 2 * RATE)
        return numbers(sink.samples[: 2 * RATE]).tolist()

    with mc.Player(show, window, start=0.5, loop=True, sink=sink) as player:
        assert not sink.samples
        player.draw()
        assert first_frames() == list(range(RATE // 2, RATE * 3 // 2))
        player.clock.seek(1.5)
        assert first_frames() == [*range(RATE * 3 // 2, RATE * 2), *range(RATE // 2)]
        player.clock.paused = True
        paused_at = player.clock.time
        player.clock.speed = 2
        assert (len(sink.samples), player.clock.time) == (0, paused_at)
        player.clock.paused = False
        wait_until(lambda: player.clock.time != paused_at)
        assert not sink.samples
        player.clock.paused, player.clock.speed = True, 1
        paused_at, player.clock.paused = player.clock.time, False
        assert first_frames()[0] == int(paused_at * RATE)
    assert not ENGINES_THREADS & {thread.name for thread in threading.enumerate()}


def test_a_seek_past_the_render_plays_a_stand_in_until_the_exact_one_arrives():
    music, block = Counter(), array("f", bytes(8000))
    music.go.clear()
    with Prerender(music, None) as prerender:
        pull = prerender.reader(2 * 10 * RATE, 0)
        pull(block)
        assert numbers(block)[0] == 10 * RATE + 0.5
        music.go.set()
        wait_until(lambda: prerender.ready > 2 * 11 * RATE)
        pull(block)
        errors = numbers(block) - np.arange(1000) - 10 * RATE - 1000
        assert errors[[0, 500, 999]] == pytest.approx([0.5, 0.25, 0], abs=0.04)
        pull(block)
        assert numbers(block)[0] == 10 * RATE + 2000


def test_a_seek_finds_the_tails_as_they_would_have_been():
    song = mc.Song(None, {"a": mc.Part(mc.instruments.BELL, notes=[(0, 0.1)], reverb=1, delay=1)})
    block = array("f", bytes(8000))
    with Prerender(song, None) as prerender:
        prerender.reader(2 * RATE, 0)(block)
    assert any(block)
    assert np.array_equal(block, rendered(song)[RATE : RATE + 1000].ravel())


@pytest.fixture(params=[AlsaSink, PortAudioSink])
def device(request, speakers):
    if request.param is PortAudioSink:  # it looks for devices once, as it is imported
        import sounddevice

        sounddevice._terminate()
        sounddevice._initialize()
    with request.param() as sink:
        yield sink


def clock_errors(speakers, device, window, seconds):
    """How far off the clock was at each click: after a load, after a seek and after a pause."""
    song, readings = clicks(np.arange(0.25, 60, 0.25)), []

    def listen_from(start):
        while player.clock.time < start + seconds + 0.1:
            readings.append((time.monotonic(), player.clock.time))
            time.sleep(0.002)

    with mc.Player(mc.Show(lambda frame: 0, music=song), window, sink=device) as player:
        time.sleep(2)  # the device stands open and idle
        player.draw()
        listen_from(0)
        player.clock.seek(20.05)
        listen_from(20.05)
        player.clock.paused = True
        player.clock.seek(40.05)
        time.sleep(2)
        player.clock.paused = False
        listen_from(40.05)
    at_clicks = np.interp(speakers.click_times(), *np.array(readings).T)
    legs = [at_clicks[at_clicks // 20 == leg] for leg in range(3)]
    assert min(map(len, legs)) >= 4 * seconds
    return [abs((leg + 0.125) % 0.25 - 0.125) for leg in legs]


@pytest.mark.parametrize(
    "device", [AlsaSink, pytest.param(PortAudioSink, marks=pytest.mark.slow)], indirect=True
)
def test_the_clock_agrees_with_the_clicks(speakers, device, window):
    assert max(map(np.median, clock_errors(speakers, device, window, 2))) < 1 / 60


@pytest.mark.slow
def test_the_clock_agrees_with_every_click_within_a_frame(speakers, device, window):
    assert max(map(max, clock_errors(speakers, device, window, 15))) < 1 / 60


@pytest.mark.slow
def test_the_music_does_not_break_while_python_is_stuck(speakers, device, window):
    with mc.Player(mc.Show(lambda frame: 0, music=Counter()), window, sink=device) as player:
        player.draw()
        wait_until(lambda: player.clock.time > 1)
        for _ in range(3):
            began, before = time.monotonic(), device.time
            ctypes.PyDLL(None).usleep(800_000)  # it holds the GIL, as a collection does
            heard_s, stall_s = device.time - before, time.monotonic() - began
            assert stall_s > 0.8
            assert heard_s == pytest.approx(stall_s, abs=1 / 60)
            time.sleep(0.3)
    heard = np.trim_zeros(speakers.heard().astype(float) * 2**20)
    assert len(heard) > 4 * RATE
    assert set(np.diff(heard)) == {1}


@pytest.mark.slow
@pytest.mark.parametrize("kind", [AlsaSink, PortAudioSink])
def test_a_program_plays_on_and_exits_though_the_server_hangs(speakers, kind):
    code = f"""import microcosm64 as mc, time
from {kind.__module__} import {kind.__name__} as Device
with Device() as sink, mc.Playback(lambda block: None, sink) as playback:
    while playback.time < 0.3: time.sleep(0.01)
    print(flush=True), input()
    hung_at = playback.time
    while playback.time < hung_at + 1: time.sleep(0.01)"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code], text=True, **pipes) as process:
        try:
            process.stdout.readline()
            speakers.hang()
            _, messages = process.communicate("\n", PATIENCE_S)
        finally:
            process.kill()
    assert (process.returncode, messages.count("the sound device has failed")) == (0, 1)


def test_a_device_gets_every_sample_even_through_an_underrun(speakers, device):
    pull, blocks = Counter().stream(), itertools.count()

    def late_once(block):
        time.sleep(0.5 * (next(blocks) == 20))
        pull(block)

    with mc.Playback(late_once, device, ahead_s=0.2) as playback:
        wait_until(lambda: playback.time > 1.3)
    heard = speakers.heard().astype(float) * 2**20
    assert (np.trim_zeros(heard) == 0).sum() > RATE / 10
    assert heard[heard > 0][:RATE].tolist() == list(range(1, RATE + 1))


def test_the_clock_runs_on_when_the_device_fails(speakers, caplog):
    with mc.Playback(lambda block: None) as playback:
        wait_until(lambda: playback.time > 0.3)
        speakers.server.kill()
        wait_until(lambda: playback.time > 1)
    assert caplog.messages[-1] == "the sound device has failed: playing on in silence"
