"""The commands, as processes on a machine with no display."""

import json
import os
import pty
import resource
import signal
import subprocess
from contextlib import contextmanager, suppress

import numpy as np
import pytest
from PIL import Image

from microcosm64.tools.cli.microcosm import microcosm

from support import command, decode, main_image, probe, run, wait_until

NOISE = main_image(
    "color = fract(sin(vec4(dot(pixel, vec2(12.9, 78.2)) + iTime) + vec4(0, 1, 2, 3)) * 43758.5);"
)
SMALL = "--size", "16x8"


def fails_cleanly(result, message, status=1):
    assert result.returncode == status, result.stderr
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr


def test_raw_frames_are_rgba_top_row_first_and_print_stays_out_of_them(write):
    write("a.frag", main_image("color = vec4(floor(pixel), iFrame, 0) / 255.0;"))
    write(
        "a.py", "import microcosm64 as mc\nprint('hello')\nshow = mc.Show(mc.ShaderScene('a.frag'))"
    )
    result = run("microcosm", "render", "a.py", "-o", "-", "--size", "2x2", "--frames", 2)
    assert list(result.stdout) == [
        c for n in (0, 1) for y in (1, 0) for x in (0, 1) for c in (x, y, n, 255)
    ]
    assert "hello" in result.stderr


def test_the_shader_flags_reach_the_picture(write):
    Image.new("RGB", (2, 2), (46, 46, 46)).save("grey.png")
    write("a.frag", main_image("color = texture(iChannel2, pixel);"))

    def level(*flags):
        return run(
            "microcosm",
            "render",
            "a.frag",
            "-o",
            "-",
            *SMALL,
            "--frames",
            1,
            "--channel2",
            "grey.png",
            *flags,
        ).stdout[0]

    assert level() == 46
    assert (
        level("--hdr")
        == 140
        < level("--hdr", "--bloom", 5, "--bloom-threshold", 0, "--bloom-rounds", 2)
    )


def test_a_shader_needs_only_opengl_3_3(write):
    old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    write(
        "a.frag", main_image("color.r = __VERSION__ == 330 ? 100.0 : 0.0;", "#pragma microcosm hdr")
    )
    result = run(
        "microcosm", "render", "a.frag", "-o", "-", *SMALL, "--frames", 1, "--samples", 2, env=old
    )
    assert result.stdout[:4] == b"\xff\0\0\xff", result.stderr
    write(
        "a.py", "import microcosm64 as mc\nsim = mc.ComputeProgram('a.comp')\nshow = mc.Show(print)"
    )
    fails_cleanly(
        run("microcosm", "render", "a.py", "-o", "a.png", env=old),
        "needs OpenGL 4.3, but this driver has 3.3",
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("typo.frag", "typo.frag:2: "),
        ("missing.frag", "missing.frag:1: cannot include gone.glsl"),
        ("circle.frag", "go in a circle"),
        ("empty.frag", "there is no mainImage"),
        ("nowhere.frag", "cannot open nowhere.frag"),
        ("good.frag --channel0 good.frag", "cannot read the image good.frag"),
        ("good.frag --size 0x10", "width must be a whole number from 1"),
        ("good.frag --size 20000x10 -o a.gif", "past this driver's limit"),
        ("good.frag --size 20000x10", "may not pass 16384"),
        ("good.frag --size 9000x10 --scale 200", "past this driver's limit"),
        ("good.frag --size big", "WIDTHxHEIGHT"),
        ("good.frag --fps 0", "fps must be"),
        ("good.frag --scale 500", "scale must be a number from 25 to 200"),
        ("good.frag --samples 0", "samples must be"),
        ("good.frag --duration 1 --frames 2", "not both"),
        ("good.frag --bloom -1", "strength must be"),
        ("good.frag --crf 99", "crf must be"),
        ("good.frag -o a.png --duration long", "duration must be"),
        ("quits.py", "called exit()"),
        ("good.frag -o a.avi", "unknown extension"),
        ("good.frag -o gone/a.mp4", "there is no folder gone"),
        ("good.frag -o folder.mp4", "it is a folder"),
        ("good.frag -o /proc/a.mp4", "cannot write /proc/a.mp4"),
    ],
)
def test_bad_input_gets_one_message_and_the_old_film_stays(write, tmp_path, arguments, message):
    write("good.frag", NOISE)
    write("typo.frag", main_image("typo;"))
    write("missing.frag", '#include "gone.glsl"')
    write("circle.frag", '#include "circle.frag"')
    write("empty.frag", "")
    write("quits.py", "import microcosm64, sys; show = microcosm64.Show(lambda frame: sys.exit())")
    write("folder.mp4/x", "")
    film, before = write("film.mp4", "old"), set(tmp_path.iterdir())
    fails_cleanly(run("microcosm", "render", "-o", "film.mp4", *SMALL, *arguments.split()), message)
    assert (film.read_text(), set(tmp_path.iterdir())) == ("old", before)


@pytest.mark.parametrize("name", ["a.mp4", "a.webm", "a.gif", "a.png", "a%d.ppm"])
def test_a_full_disk_leaves_the_old_file(write, tmp_path, name):
    """A limit on file size makes writes fail as a full disk does, and needs no privileges."""
    shader, old = write("a.frag", NOISE), write(name.replace("%d", "0"), "old")
    result = run(
        *("microcosm", "render", shader, "-o", name, "--size", "128x128"),
        *(() if name == "a.png" else ("--frames", 20)),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999)),
        env={"MESA_SHADER_CACHE_DISABLE": "true", "PYTHONDONTWRITEBYTECODE": "1"},
    )
    fails_cleanly(result, f"cannot write {name}: File too large")
    assert (old.read_text(), set(tmp_path.iterdir())) == ("old", {shader, old})


def test_raw_frames_onto_a_full_device():
    with open("/dev/full", "wb") as full:
        result = run("microcosm", "render", "plasma", "-o", "-", *SMALL, stdout=full)
    fails_cleanly(result, "No space left on device")


@contextmanager
def endless_render(output, **options):
    arguments = "render", "plasma", "-o", output, "--size", "160x120", "--duration", "9999"
    with subprocess.Popen(
        [command("microcosm"), *arguments], stderr=subprocess.PIPE, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_ctrl_c_leaves_the_old_film(write, tmp_path, stop):
    film = write("a.mp4", "old")
    with endless_render("a.mp4") as process:
        wait_until(lambda: list(tmp_path.glob(".*/*-240.json")), "two chunks")
        process.send_signal(stop)
        messages = process.stderr.read().decode()
        assert process.wait() == 130
    (chunks,) = set(tmp_path.iterdir()) - {film}
    resumes = f"finished chunks are in {chunks.name}: the same command resumes"
    assert (film.read_text(), messages) == ("old", f"{resumes}\nmicrocosm: interrupted\n")


def test_ctrl_c_ends_a_run_whose_reader_is_stuck():
    with endless_render("-", stdout=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


def test_a_closed_pipe_ends_the_run_quietly():
    with endless_render("-", stdout=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_no_egl_driver_and_no_display(write):
    no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}
    fails_cleanly(
        run("microcosm", "render", "-o", "a.mp4", env=no_driver), "apt install libegl-mesa0"
    )
    fails_cleanly(run("microcosm", "play"), "there is no display")
    fails_cleanly(run("lumen"), "there is no display")
    assert run("microcosm", "doctor", env=no_driver).returncode == 1


def test_doctor_tells_what_works(desktop):
    def verdicts(**env):
        result = run("microcosm", "doctor", env={"COLUMNS": "400", **env})
        assert (result.returncode, result.stderr) == (0, "")
        return {
            line.split()[1].strip(","): line.split()[0]
            for line in result.stdout.decode().splitlines()
        }

    assert (
        verdicts().items() >= {"OpenGL": "ok", "Video": "ok", "Display": "no", "X11": "no"}.items()
    )
    assert verdicts(DISPLAY=desktop.name).items() >= {"Display": "ok", "X11": "ok"}.items()


@pytest.mark.parametrize(
    ("code", "last_line"),
    [
        (
            "def draw(frame):\n    1 / 0\nshow = mc.Show(draw)",
            "ZeroDivisionError: division by zero",
        ),
        ("\nmc.Target((0, 0))", "ArgumentError: the size's width must be"),
        ("\ndef (", "SyntaxError: "),
    ],
)
def test_an_error_in_a_production_shows_its_frames_alone(write, code, last_line):
    file = write("a.py", f"import microcosm64 as mc\n{code}\n")
    result = run("microcosm", "render", file, "-o", "a.png", *SMALL)
    lines = result.stderr.splitlines()
    assert result.returncode == 1
    assert [line.split(", in")[0] for line in lines if "File" in line] == [
        f'  File "{file}", line 3'
    ]
    assert lines[-1].startswith(last_line)


def test_a_terminal_gets_a_progress_bar_with_the_time_left(write):
    ours, theirs = pty.openpty()
    arguments = "render", "plasma", "-o", "[red]a.mp4", *SMALL, "--frames", "30"
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    shown = b""
    with subprocess.Popen([command("microcosm"), *arguments], stderr=theirs, env=environment):
        os.close(theirs)
        with suppress(OSError):  # as a terminal reports its end
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    for part in b"30/30", b"0:00:00", b"left", b"wrote [red]a.mp4":
        assert part in shown


def test_sheet_takes_moments_and_a_size(write):
    result = run(
        "microcosm", "sheet", "plasma", "-o", "a.png", "--at", "0, 1:30", "--size", "100x40"
    )
    assert result.stderr == "wrote a.png: 2 moments\n"
    with Image.open("a.png") as page:
        assert 200 < page.width < 230


def test_lumen_renders_ppm_frames_of_a_local_scene_in_hdr(write, tmp_path):
    write(
        "shaders/plasma.frag",
        main_image("color.r = pixel.x < 8.0 ? 50.0 : 0.0; color.g = 0.18 * iTime * 4.0;"),
    )
    right_edges = []
    for bloom in 0, 1:
        assert (
            run("lumen", "--render", "plasma", f"out/{bloom}", 2, 4, 16, 8, bloom).returncode == 0
        )
        assert sorted(os.listdir(f"out/{bloom}")) == ["frame0000.ppm", "frame0001.ppm"]
        with Image.open(f"out/{bloom}/frame0001.ppm") as frame:
            right_edges.append(frame.getpixel((15, 7)))
    assert right_edges[0] == (0, 140, 0)
    assert right_edges[1][0] > 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--render plasma out 1 1 8 8", "takes SCENE OUT_DIR"),
        ("--render plasma out 1 1 8 8 2", "BLOOM must be 0 or 1"),
        ("--render plasma out many 1 8 8 1", "FRAMES must be a whole number"),
        ("--render nothing out 1 1 8 8 1", "there is no shaders/nothing.frag"),
    ],
)
def test_lumen_refuses_bad_arguments(write, arguments, message):
    result = run("lumen", *arguments.split())
    assert result.returncode != 0
    assert message in result.stderr


def test_lumen_records_clips_and_comparisons(write):
    write(
        "shaders/spot.frag", main_image("color = vec4(length(pixel - vec2(48, 40)) < 5.0) * 50.0;")
    )
    for mode in "--record", "--compare":
        assert run("lumen", mode, "spot", "--size", "96x64", "--duration", 0.2).returncode == 0
    streams = {name: probe(f"clips/{name}") for name in sorted(os.listdir("clips"))}
    assert {
        name: (stream["width"], int(stream["nb_read_frames"])) for name, stream in streams.items()
    } == {
        "spot-bloom.gif": (192, 4),
        "spot-bloom.mp4": (192, 6),
        "spot.gif": (96, 4),
        "spot.mp4": (96, 6),
    }
    off, on = np.split(decode("clips/spot-bloom.mp4")[0, 24, :, 1], 2)
    assert off[60] < 10 < 100 < on[60]


def test_profile_gives_a_table_or_json():
    arguments = "microcosm", "profile", "plasma", "--at", "1", *SMALL
    assert b"composite.frag" in run(*arguments).stdout
    (moment,) = json.loads(run(*arguments, "--json").stdout)
    draws = {each["name"]: each["draws"] for each in moment["passes"]}
    assert draws.items() >= {"plasma.frag": 1, "blur.frag": 8, "composite.frag": 1}.items()


def test_the_renderer_names_a_driver_that_is_too_old(write):
    write("a.py", "import microcosm64 as mc\nshow = mc.Show(lambda frame: frame.look(mc.Camera()))")
    result = run(
        "microcosm", "render", "a.py", "-o", "a.png", env={"MESA_GL_VERSION_OVERRIDE": "3.3"}
    )
    assert result.stderr.endswith(
        "GLError: the renderer needs OpenGL 4.1, but this driver has 3.3\n"
    )


def test_every_commands_help_has_an_example():
    for name, each in microcosm.commands.items():
        assert f"microcosm {name}" in each.help.partition("\b")[2]


@pytest.mark.parametrize(
    ("typed", "completed"),
    [("microcosm ren", "plain,render"), ("microcosm play tun", "plain,tunnel")],
)
def test_a_shell_completes_commands_and_sources(typed, completed):
    assert "_MICROCOSM_COMPLETE" in run("microcosm", "completion", "zsh").stdout.decode()
    words = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    result = run("microcosm", env=words | {"_MICROCOSM_COMPLETE": "bash_complete"})
    assert result.stdout.decode().split() == [completed]
