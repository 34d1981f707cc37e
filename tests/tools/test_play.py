"""The real commands in a real window, with a user at the keyboard."""

import json
import os
import socket
import struct
import subprocess
import time

import pytest
from PIL import Image

from desktop import SCREEN
from support import command, main_image, run, wait_until

CLOCK = main_image("color = vec4(floor(iTime), 255, 0, 0) / 255.0;")
"""Red is the time in whole seconds."""


def solid(red, green=0):
    return main_image(f"color = vec4({red}, {green}, 0, 0) / 255.0;")


def test_the_transport_moves_the_picture(playing, write):
    with playing(
        "microcosm", "play", write("clock.frag", CLOCK), "--start", "1:00", title="clock"
    ) as session:
        wait_until(lambda: session.color()[1] == 255)
        paused = session.press("space")
        assert paused.endswith("x1  paused")
        wait_until(lambda: abs(session.color()[0] + 0.5 - 60 - float(paused[2:7])) <= 0.51)
        start = session.color()[0]
        for key, offset in ("Right", 5), ("Left", 0), ("Left", -5):
            session.press(key)
            session.shows(start + offset)
        speeds = [session.press(key).split()[1] for key in ("Up", "Up", "Up", "Down")]
        assert speeds == ["x2", "x4", "x4", "x2"]
        session.press("space")
        wait_until(lambda: session.color()[0] > start - 5)


@pytest.mark.parametrize("loop", [False, True])
def test_a_show_holds_its_last_frame_or_loops(playing, write, loop):
    code = """import microcosm64 as mc
times = []
def draw(frame):
    times.append(frame.time)
    live = times[11:]  # after the warm-up
    frame.target.clear((live.count(0.3) > 5, live != sorted(live), 1))
show = mc.Show(draw, duration=0.3)"""
    with playing(
        "microcosm", "play", write("a.py", code), *["--loop"] * loop, title="a"
    ) as session:
        session.shows(*((0, 255, 255) if loop else (255, 0, 255)))


def test_fullscreen_and_scale(playing, write):
    write("a.frag", main_image("color.rg = iResolution.xy / 255.0;"))
    with playing(
        "microcosm", "play", "a.frag", "--fullscreen", "--scale", 25, title="a"
    ) as session:
        wait_until(lambda: (session.desktop.screen() == (SCREEN[0] // 4, SCREEN[1] // 4, 0)).all())


def test_dragging_reaches_imouse(playing, write):
    write("a.frag", main_image("color = vec4(iMouse.xy, iMouse.z + 100.0, 0) / 255.0;"))
    with playing("microcosm", "play", "a.frag", title="a") as session:
        session.shows(0, 0, 100)
        session.desktop.do("mousemove", 40, 10, "mousedown", 1, "mousemove", 50, 40)
        session.shows(50, 7, 140)
        session.desktop.do("mouseup", 1, "mousemove", 1, 1)
        session.shows(50, 7, 60)


def test_keys_switch_within_a_folder_and_a_broken_member_changes_nothing(playing, write):
    for number in range(1, 11):
        write(f"set/s{number}.frag", solid(number) if number != 3 else main_image("typo;"))
    with playing("microcosm", "play", "set", title="s1") as session:
        session.shows(1)
        assert session.press("9") == "playing s9"
        session.shows(9)
        assert session.press("3").startswith("set/s3.frag:2: ")
        assert session.color()[0] == 9
        session.press("Next")
        session.shows(4)
        session.desktop.window("s4")
        write("set/s4.frag", solid(44))
        session.shows(44)


def test_lumen_switches_between_its_four_and_prefers_a_local_scene(playing, write):
    write("shaders/tunnel.frag", main_image("color.g = 0.18;"))
    with playing("lumen", "plasma", title="plasma") as session:
        wait_until(session.messages)
        names = [session.press(key) for key in "1234"]
        assert names == [f"playing {name}" for name in ("raymarch", "fractal", "plasma", "tunnel")]
        session.shows(0, 140, 0)


def test_hot_reload_follows_includes_and_survives_a_typo(playing, write):
    include = write("lib/red.glsl", "#define RED 1")
    shader = write("a.frag", '#include "lib/red.glsl"\n' + solid("RED"))
    with playing("microcosm", "play", shader, title="a") as session:
        session.shows(1)
        include.write_text("#define RED 2")
        session.shows(2)
        include.write_text("#define RED 3\nfloat typo = nothing;")
        wait_until(lambda: session.messages()[-1].startswith("lib/red.glsl:2: "))
        assert session.color()[0] == 2
        shader.write_text('#include "new/deep/red.glsl"\n' + solid("RED"))
        wait_until(lambda: "cannot include new/deep/red.glsl" in session.messages()[-1])
        write("new/deep/red.glsl", "#define RED 4")
        session.shows(4)
        shader.write_text("#pragma microcosm hdr\n" + solid(46))
        session.shows(140)


@pytest.mark.parametrize("saves", [3, pytest.param(200, marks=pytest.mark.slow)])
def test_every_last_save_is_picked_up_once_however_the_editor_saves(
    playing, write, tmp_path, saves
):
    real = write("elsewhere/real.frag", solid(0, 1))
    (tmp_path / "a.frag").symlink_to(real)

    def by_renaming(text):
        os.replace(write("elsewhere/.real.frag.swp", text), real)

    def by_moving_away(text):
        os.replace(real, real.with_suffix(".frag~"))
        real.write_text(text)

    with playing("microcosm", "play", "a.frag", title="a") as session:
        session.shows(0, 1)
        for green, save in enumerate((real.write_text, by_renaming, by_moving_away), 2):
            for red in range(1, saves + 1):
                save(solid(red, green))
                time.sleep(0.004)
            session.shows(saves, green)
        before = len(session.messages())
        by_renaming(solid(9, 9))
        session.shows(9, 9)
        by_renaming(solid(9, 9))
        time.sleep(0.5)  # time for a second reload to show, if there were one
        assert session.messages()[before:] == ["reloaded a.frag"]


STUDIO = """import microcosm64 as mc
def draw(frame):
    frame.look(mc.Camera((0, 0, 5)), clear=(mc.tweak("red", 0.0), frame.time // 100 / 2, 1))
    frame.post = mc.Post.off()
show = mc.Show(draw, score=mc.Score(2.4, {"one": 1, "two": 1, "three": 1}))
"""


def test_the_overlay_from_the_first_tab_to_an_error_on_screen(playing, write, tmp_path):
    file = write("a.py", STUDIO)
    with playing("microcosm", "play", file, "--scale", 25, title="a", size="640x480") as session:
        desktop = session.desktop
        session.shows(0, 0, 255)
        desktop.do("key", "Tab")
        wait_until(lambda: desktop.screen()[470, 2, 2] < 99, "the overlay")

        session.click(29, 394)  # pause
        session.click(600, 450)
        session.shows(0, 255, 255)
        assert session.press("Up").endswith("x2  paused  three")
        assert session.press("period") != session.press("period")
        session.click(114, 394)  # loop this section
        wait_until(lambda: desktop.screen()[470, 450].argmax() == 1, "the looped section")
        desktop.do("key", "--repeat", 20, "--delay", 1, "Left")
        wait_until(lambda: len(session.messages()) >= 23)
        wait_until(lambda: session.press("comma").startswith("3:19.98"), "the section's start")

        session.click(514, 64)  # the slider's right end
        saved = tmp_path / "tweaks.json"
        wait_until(saved.exists)
        assert json.loads(saved.read_text())["values"]["a.py"]["red"] > 0.9
        wait_until(lambda: session.color()[0] > 240)

        session.click(327, 18)  # the free camera
        wait_until(lambda: desktop.screen()[10, 460, 2] > 90, "its button")
        assert session.press("p").startswith("mc.Camera(position=(0.0, 0.0, 5.0), target=(0.0, ")
        desktop.do("keydown", "e")
        wait_until(lambda: "(0.0, 0.0, 5.0)" not in session.press("p"))
        desktop.do("keyup", "e")

        assert session.press("F12") == "wrote screenshot-001.png"
        assert len(Image.open(tmp_path / "screenshot-001.png").getcolors()) == 1
        desktop.do("key", "Tab")
        wait_until(lambda: desktop.screen()[470, 2, 2] == 255, "the overlay to go")
        file.write_text(STUDIO.replace("mc.Post", "mc.Pots"))
        wait_until(lambda: 'a.py", line 4' in "".join(session.messages()))
        wait_until(
            lambda: desktop.screen()[470, 2].argmax() == 0 and desktop.screen()[470, 2, 2] < 99
        )
        assert session.color()[2] == 255


def test_a_shader_that_reads_the_keyboard_has_it_to_itself(playing, write):
    body = "color.r = texelFetch(iChannel0, ivec2(32, 2), 0).r; color.b = 1.0;"
    write("a.frag", "#pragma microcosm channel0 keyboard" + main_image(body))
    with playing("microcosm", "play", "a.frag", title="a") as session:
        session.shows(0, 0, 255)
        session.desktop.do("key", "space")
        session.shows(255, 0, 255)
        assert not [line for line in session.messages() if "paused" in line]


def test_rocket_moves_a_shaders_uniform(playing, write):
    write("a.frag", "#pragma microcosm track(red)" + main_image("color.r = red;"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        server.settimeout(30)
        with (
            playing("microcosm", "play", "a.frag", "--rocket", address, title="a") as session,
            server.accept()[0] as peer,
        ):
            peer.sendall(b"hello, demo!")
            assert peer.recv(27, socket.MSG_WAITALL) == b"hello, synctracker!\2\0\0\0\3red"
            peer.sendall(struct.pack(">BIIfB", 0, 0, 0, 0.2, 0))
            session.shows(51, 0, 0)


PAINTED = """import microcosm64 as mc, threading, time
@mc.kernel
def spin(step: int) -> int:
    total = 1
    while total:
        total = (total + step) % 4
    return total
class Music(mc.Music):
    duration = 99
    def stream(self, start=0.0):
        def pull(block):
            {music}
        return pull
class Scene(mc.Scene):
    def load(self):
        {load}
    def draw(self, frame):
        {draw}
        frame.target.clear(({red} / 255, 0, 0))
{module}
show = mc.Show(Scene(), music=Music())
"""
LINES = {"music": 12, "load": 16, "draw": 18, "module": 20}
LOST_DEVICE = "warning: the sound device has failed: playing on in silence"
LOOP = "while True: pass"
DEAF_LOOP = "while True:\n try: time.sleep(9)\n except: pass"


def painted(red, **code):
    return PAINTED.format(red=red, **dict.fromkeys(LINES, "pass") | code)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def wait_for_warnings(session, line, count=1):
    warning = f"warning: a.py:{line} is still running after 5 s: the next save stops it"
    wait_until(lambda: "".join(session.messages()).count(warning) == count, warning)


@pytest.mark.parametrize(
    ("place", "code", "line"),
    [
        ("module", LOOP, 0),
        slow("load", LOOP, 0),
        slow("draw", LOOP, 0),
        slow("draw", "while 'x' in frame.keys: frame.target.clear()", 0),
        slow("music", LOOP, 0),
        slow("load", "threading.Event().wait()", 0),
        slow("module", DEAF_LOOP, 1),
    ],
)
def test_an_endless_loop_is_named_and_ends_at_a_save_or_esc(playing, write, place, code, line):
    file = write("a.py", painted(1))
    with playing("microcosm", "play", file, title="a") as session:

        def get_stuck(count):
            file.write_text(painted(2, **{place: code}))
            if "keys" in code:  # so that it is the last good version that loops
                session.shows(2)
                session.desktop.do("key", "x")
            wait_for_warnings(session, LINES[place] + line, count)

        session.shows(1)
        get_stuck(1)
        file.write_text(painted(3))
        session.shows(3)
        get_stuck(2)
    assert "Traceback" not in "".join(session.messages())


@pytest.mark.slow
def test_an_endless_loop_in_the_first_load(playing, write):
    file = write("a.py", painted(1, load=LOOP))
    with playing("microcosm", "play", file, title="a") as session:
        wait_for_warnings(session, LINES["load"])
        file.write_text(painted(2, module=LOOP))
        wait_for_warnings(session, LINES["module"])
        file.write_text(painted(3))
        session.shows(3)


@pytest.mark.slow
def test_esc_quits_from_an_endless_kernel(playing, write):
    file = write("a.py", painted(1, load="spin(1)", draw="spin(1 + ('x' in frame.keys))"))
    with playing("microcosm", "play", file, title="a") as session:
        session.shows(1)
        session.desktop.do("key", "x")
        wait_for_warnings(session, LINES["draw"])
        file.write_text(painted(2))
        wait_until(lambda: "cannot be stopped" in session.messages()[-1])


@pytest.mark.slow
def test_a_signal_ends_an_endless_kernel_before_there_is_a_window(write):
    words = command("microcosm"), "play", write("a.py", painted(1, module="spin(1); spin(2)"))
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr.readline().endswith("Ctrl-C quits\n")
            process.terminate()
            assert process.wait(30) == 130
        finally:
            process.kill()


@pytest.mark.slow
def test_a_slow_load_is_not_cut_short_and_loses_no_key(playing, write):
    file, cache = write("a.py", painted(1)), write("cache", "")
    slowly = """open("cache").close()
with open("cache", "a") as cache: cache.write("x" * (cache.tell() == 0))
while not __import__("os").path.exists("go"): time.sleep(0.01)
print("loaded", flush=True)"""
    with playing("microcosm", "play", file, title="a") as session:
        session.shows(1)
        file.write_text(painted(2, module=slowly))
        wait_for_warnings(session, LINES["module"] + 2)
        session.desktop.do("key", "space")
        time.sleep(6)  # time for it to be stopped and warned of again, if it were going to be
        write("go", "")
        session.shows(2)
        wait_until(lambda: "paused" in "".join(session.messages()), "the key")
        assert ("".join(session.messages()).count("still running"), cache.read_text()) == (1, "x")


@pytest.mark.parametrize("key", ["Escape", slow("space"), slow(None)])
def test_esc_quits_though_the_sound_server_hangs(playing, speakers, write, key):
    code = painted("int(frame.time)", music="block[0] = 0.5")
    with playing("microcosm", "play", write("a.py", code), title="a") as session:
        wait_until(lambda: speakers.heard().any() and session.color()[0], "the music")
        speakers.hang()
        if key == "space":
            session.desktop.do("key", key, key)
        if key != "Escape":
            stopped_at = session.color()[0]
            wait_until(lambda: session.color()[0] > stopped_at + 1, "the picture to go on")
    assert session.messages().count(LOST_DEVICE) == 1


@pytest.mark.slow
def test_it_plays_in_silence_if_the_sound_server_hangs_from_the_start(playing, speakers, write):
    speakers.hang()
    with playing("microcosm", "play", write("a.py", painted(1)), title="a") as session:
        session.shows(1)
        assert "no sound, as the sound server does not answer" in session.messages()[0]
    assert b"does not answer: restart it" in run("microcosm", "doctor").stdout
