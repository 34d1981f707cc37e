"""`play` with real devices: PulseAudio's null sink, JACK's dummy driver, and OSC on loopback."""

import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.formats.rocket import read_tracks

from controllers import OscSender, bundle, controller, jack_server, packet
from support import decode_sound, main_image, run, wait_until

KNOB = "#pragma microcosm tweak(red, 0.0)" + main_image("color = vec4(red, 0, 1, 1);")
LEVEL = """import microcosm64 as mc
def draw(frame):
    frame.target.clear((frame.level(300, 600, 0.1), len(frame.onsets()) / 255, 1))
show = mc.Show(draw)"""
SECOND = np.arange(44100) / 44100
TONE = 0.5 * np.sin(2 * np.pi * 440 * SECOND)


@pytest.fixture
def jack(no_sound_device, monkeypatch):
    with jack_server() as name:
        monkeypatch.setenv("JACK_DEFAULT_SERVER", name)
        yield


def said(session, words):
    return [line for line in session.messages() if words in line]


def loudest_while(session, speakers, sink):
    """The greatest red on screen while a tone plays."""
    reds = [0]
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(speakers.play, TONE, sink)
        while not playing.done():
            reds.append(session.color()[0])
            time.sleep(0.02)
    return np.quantile(reds, 0.6)


def test_a_sound_input_is_heard_recorded_and_taken_up_again(playing, speakers, write):
    plug_in = "load-module module-null-sink sink_name=stage norewinds=1".split()
    device = speakers.control(*plug_in)
    arguments = "play", write("a.py", LEVEL), "--input", "STAGE", "--record", "take"
    with playing("microcosm", *arguments, title="a") as session:
        session.shows(0, 0, 255)
        time.sleep(0.3)
        assert loudest_while(session, speakers, "stage") == pytest.approx(128, abs=6)
        assert session.color()[1] in (1, 2)  # its start is an onset, and its cut end may be
        speakers.control("unload-module", device)
        wait_until(lambda: said(session, "is gone"))
        assert loudest_while(session, speakers, "out") == 0
        speakers.control(*plug_in)
        wait_until(lambda: said(session, "is back"))
        assert loudest_while(session, speakers, "stage") == pytest.approx(128, abs=6)
    assert len(said(session, "warning")) == 1
    is_loud = abs(decode_sound(Path("take/sound.wav"))) > 0.35
    assert is_loud.sum() / 44100 == pytest.approx(2 * 0.506, abs=0.05)
    source, start = tools.Source("a.py", performance="take"), is_loud.argmax() / 44100
    reds = [tools.snapshot(source, start + t, size=(1, 1)).getpixel((0, 0))[0] for t in (-0.1, 0.5)]
    assert reds == pytest.approx([0, 128], abs=3)


@pytest.mark.parametrize("flags", [[], ["--input", "loopback"]])
def test_a_shaders_microphone_is_opened_only_when_the_user_asks(playing, speakers, write, flags):
    body = "color = vec4(texture(iChannel0, vec2(0.5, 0.75)).r, 0, 1, 1);"
    write("a.frag", "#pragma microcosm channel0 microphone" + main_image(body))
    before = speakers.control("list", "short", "source-outputs").count("\n")
    with playing("microcosm", "play", "a.frag", *flags, title="a") as session:
        wait_until(lambda: session.color()[2] == 255)
        assert speakers.control("list", "short", "source-outputs").count("\n") == before + bool(
            flags
        )
        if flags:
            session.shows(128, 0, 255)


def test_doctor_lists_the_devices_and_a_wrong_name_does_too(speakers, jack, write):
    with controller():
        listed = run("microcosm", "doctor").stdout.decode()
        assert "Monitor of Null Output" in listed
        assert "Knobs:out" in listed
        for flag, there in ("--input", "Monitor of Null Output"), ("--midi", "Knobs:out"):
            refused = run("microcosm", "play", write("a.frag", KNOB), flag, "nothing")
            assert refused.returncode == 1
            assert there in refused.stderr


def test_osc_moves_a_tweak_through_a_flood_and_listens_on_loopback(playing, write):
    osc = OscSender()
    with playing(
        "microcosm", "play", write("a.frag", KNOB), "--osc", osc.port, title="a"
    ) as session:
        session.shows(0, 0, 255)
        sockets = (s for child in psutil.Process().children() for s in child.net_connections("udp"))
        assert [each.laddr for each in sockets] == [("127.0.0.1", osc.port)]
        osc("/red", 0.2)
        session.shows(51)
        osc.send(b"#bundle\0" + bytes(8) + b"\xff\xff\xff\xfc", b"", b"\xff" * 60000)
        osc.send(packet("/red", "text"), packet("/red", float("nan")), packet("/rde", 1))
        osc.send(*(packet(f"/{n}", n) for n in range(20000)))
        wait_until(lambda: osc.send(bundle(packet("/knob/red", 7))) or session.color()[0] == 255)
    assert 3 < len(said(session, "warning")) < 20
    assert json.loads(Path("tweaks.json").read_text())["values"] == {"a.frag": {"red": 1}}


def test_a_knob_is_bound_by_a_click_and_a_turn_and_outlasts_its_cable(playing, jack, write):
    arguments = "play", write("a.frag", KNOB), "--midi", "knobs"
    with (
        controller() as send,
        playing("microcosm", *arguments, title="a", size="640x480") as session,
    ):
        session.shows(0, 0, 255)
        session.desktop.do("key", "Tab")
        wait_until(lambda: session.desktop.screen()[470, 2, 2] < 99, "the overlay")
        session.click(514, 41)
        wait_until(lambda: session.color()[0] > 200)
        send(0xB2, 21, 0)
        session.shows(0)
    assert json.loads(Path("tweaks.json").read_text())["midi"] == {"a.frag": {"red": [[3, 21]]}}
    with playing("microcosm", *arguments[:-1], title="a") as session:
        for count, value in enumerate((127, 0), 1):
            with controller() as send:
                wait_until(lambda n=count: len(said(session, "listening")) == n)

                def has_arrived(value=value, send=send):
                    """JACK drops what is sent before a new connection's first cycle."""
                    send(0xB2, 22, 64)
                    send(0xB2, 21, value)
                    return session.color()[0] == 2 * value + bool(value)

                wait_until(has_arrived, "the knob's value")
            wait_until(lambda n=count: len(said(session, "is gone")) == n)


BEAT = """import microcosm64 as mc
def draw(frame):
    frame.target.clear((frame.beat // 1 / 255, 0, 1))
song = mc.Song(mc.Score(1, {"all": 1}), {"lead": mc.Part(mc.instruments.SUB)})
show = mc.Show(draw, music=song)"""


def test_midi_sets_the_beat_and_plays_the_songs_instruments(playing, jack, speakers, write):
    arguments = "play", write("a.py", BEAT), "--midi", "--record", "take"
    with controller() as send, playing("microcosm", *arguments, title="a") as session:
        session.shows(0, 0, 255)
        send(0xF2, 40, 0)
        send(0xFB)
        for _ in range(30):
            send(0xF8)
            time.sleep(0.02)
        send(0xFC)
        session.shows(11)
        assert abs(speakers.heard()).max() < 1e-4
        send(0x90, 57, 100)
        wait_until(lambda: abs(speakers.heard()[-22050:][:2000]).max() > 0.02, "the note")
        assert abs(np.fft.rfft(speakers.heard()[-11025:])).argmax() * 4 == 220
        send(0x80, 57, 0)
        wait_until(lambda: abs(speakers.heard()[-4410:]).max() < 1e-3, "its end")
    assert abs(decode_sound(Path("take/sound.wav"))).max() > 0.02
    source = tools.Source("a.py", performance="take")
    ends = 0, source.load().duration - 0.01
    assert [tools.snapshot(source, t, size=(1, 1)).getpixel((0, 0))[0] for t in ends] == [0, 11]


def test_tapping_sets_a_shaders_beat(playing, write):
    write(
        "a.frag", "#pragma microcosm track(beat)" + main_image("color.rb = vec2(beat / 255., 1);")
    )
    with playing("microcosm", "play", "a.frag", title="a") as session:
        session.shows(0, 0, 255)
        session.desktop.do("key", "--repeat", 4, "--delay", 300, "t")
        wait_until(lambda: session.color()[0] > 5)
        assert not session.messages()


FIRST = """/*{"INPUTS": [{"NAME": "at", "TYPE": "point2D"}, {"NAME": "hit", "TYPE": "event"}],
"PASSES": [{"TARGET": "hits", "PERSISTENT": true}]}*/
void main() { gl_FragColor = vec4(at.y, IMG_THIS_PIXEL(hits).g + float(hit) / 255., 1, 1); }"""
SECOND_MEMBER = main_image("color.rg = vec2(floor(iTime), iMouse.x) / 255.;")


def test_a_recorded_set_is_filmed_as_it_was_played(playing, write):
    write("set/a.fs", FIRST)
    write("set/b.frag", SECOND_MEMBER)
    osc, sent = OscSender(), []
    flags = "--osc", osc.port, "--record", "take", "--fade", 1
    with playing("microcosm", "play", "set", *flags, title="a") as session:
        session.shows(0, 0, 255)
        assert session.press("space") == "time runs straight on while it is recorded"
        for hits in 1, 2, 3:
            time.sleep(0.2)
            sent.append(time.perf_counter())
            osc.send(bundle(packet("/at", 0, hits / 5), packet("/hit")))
            session.shows(51 * hits, hits, 255)
        time.sleep(0.2)
        osc("/set/member", "b")
        wait_until(lambda: 40 < session.color()[2] < 215, "the cross-fade")
        wait_until(lambda: not session.color()[2])
        session.click(16, 9)
        wait_until(lambda: session.color()[1] == 16)
        time.sleep(0.2)
    assert said(session, "--performance take")
    moves = [row / 240 for row, *_ in read_tracks(Path("take/controls"))[0]["a.fs:at.y"][1:]]
    assert np.diff(moves) == pytest.approx(np.diff(sent), abs=1 / 30)
    for fps in 24, 100:
        flags = "--performance", "take", "--size", "8x6", "--fps", fps, "-o", "-"
        raw = run("microcosm", "render", "set", *flags).stdout
        film = np.frombuffer(raw, np.uint8).reshape(-1, 48, 4)[:, 0].astype(int)
        for hits, moved in enumerate(moves, 1):
            first = (film[:, 1] == hits).argmax()
            assert first == (film[:, 0] == 51 * hits).argmax() == np.ceil(moved * fps - 1e-6)
        assert ((film[:, 2] > 0) & (film[:, 2] < 255)).sum() == pytest.approx(fps, rel=0.12)
        assert film[-1, :3].tolist() == [(len(film) - 1) // fps, 2, 0]
    refused = run("microcosm", "play", "set", "--record", "take")
    assert "name a new or an empty folder" in refused.stderr
    with pytest.raises(mc.SourceError, match="--performance take"):
        tools.Source("take")


@pytest.mark.slow
def test_a_performance_packs_and_is_filmed_by_workers(playing, write):
    osc = OscSender()
    write("a.frag", KNOB)
    with playing("microcosm", "play", "a.frag", "--osc", osc.port, "--record", "t", title="a") as s:
        s.shows(0, 0, 255)
        time.sleep(0.5)
        osc("/red", 1)
        s.shows(255)
        time.sleep(0.5)
    source = tools.Source("a.frag", performance="t")
    tools.pack(source, "out", quick=True, dump="payload")
    assert b"a.frag:red" in Path("payload").read_bytes()
    for name, workers in ("one.mp4", None), ("two.mp4", 2):
        tools.render(source, name, size=(16, 16), workers=workers)
    subprocess.run(["cmp", "one.mp4", "two.mp4"], check=True)


def test_shift_and_ctrl_reach_the_keyboard_channel(playing, write):
    keys = (f"texelFetch(iChannel0, ivec2({code}, 0), 0).r" for code in (16, 17))
    write(
        "a.frag",
        "#pragma microcosm channel0 keyboard"
        + main_image(f"color.rgb = vec3({', '.join(keys)}, 1);"),
    )
    with playing("microcosm", "play", "a.frag", title="a") as session:
        for key, color in ("Shift_L", (255, 0, 255)), ("Control_R", (0, 255, 255)):
            session.shows(0, 0, 255)
            session.desktop.do("keydown", key)
            session.shows(*color)
            session.desktop.do("keyup", key)
