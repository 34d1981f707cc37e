"""Resuming, and real Dask workers on loopback."""

import json
import logging
import os
import shutil
import signal
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.files import reads
from microcosm64.tools import render
from microcosm64.tools.film import schedule
from microcosm64.tools.film.chunk_store import ChunkStore
from microcosm64.tools.film.manifest import engine_version

from support import ROOT, command, decode, decode_sound, onsets, probe, run, wait_until
from workers import cluster

SIZE = 48, 32
PRODUCTION = """import os, signal, sys, time
import microcosm64 as mc

@mc.baked
def red():
    return float(os.environ["RED"])  # which only the client has

PAINT = mc.Program("../glsl/paint.frag")
PIPS = mc.Part(mc.instruments.TONE, notes=[(t, 0.004, "A6", 1) for t in (1, 4)], release_s=0.002)

def draw(frame):
    if os.environ.get("JOURNAL"):
        with open(os.environ["JOURNAL"], "a") as journal:
            print(frame.index, file=journal)
    if frame.index == int(os.environ.get("STOP_AT", -1)):
        raise KeyboardInterrupt
    if frame.index % 120 == 50 and os.environ.get("DOOMED"):
        os.kill(os.getpid(), signal.SIGKILL)
    if frame.index == 290 and os.environ.get("STUCK"):
        time.sleep(99)
    frame.look(mc.Camera())
    PAINT.draw(frame.target, time=frame.time, red=red())

show = mc.Show(draw, music=mc.Song(None, {"pips": PIPS}), duration=5)
"""
PAINT = """uniform float time, red; in vec2 uv; out vec4 color;
void main() { color = vec4(red, step(uv.x + 0.3 * uv.y, 0.7), time / 5.0, 1); }"""
THROUGH_NUMBA = """from microcosm64.kernels.frontend import compile_kernel

@mc.kernel
def half(x: float) -> float:
    return x / 2

compile_kernel(half.python, "numba")
"""
FLAGS = "--size", "48x32"


def slow(*values):
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


@pytest.fixture
def piece(write, monkeypatch):
    monkeypatch.setenv("RED", "0.5")
    write("glsl/paint.frag", PAINT)
    write("piece/notes.txt", "")
    return write("piece/main.py", PRODUCTION).parent


@pytest.fixture
def drawn(tmp_path, monkeypatch):
    """The frames that have been drawn since it was last asked."""
    journal = tmp_path / "journal"
    monkeypatch.setenv("JOURNAL", str(journal))

    def drawn():
        numbers = [*map(int, journal.read_text().split())]
        journal.unlink()
        return numbers

    return drawn


def interrupted(piece, name, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("STOP_AT", "250")
        with pytest.raises(KeyboardInterrupt):
            render(piece, name, size=SIZE, fps=60)


@pytest.mark.parametrize(("pre_roll", "shows"), [(schedule.PRE_ROLL_FRAMES, False), (0, True)])
def test_the_pre_roll_hides_a_chunks_start(piece, tmp_path, monkeypatch, pre_roll, shows):
    monkeypatch.setattr(schedule, "PRE_ROLL_FRAMES", pre_roll)
    render(piece, "f%d.ppm", size=SIZE, frames=121)
    files = [(tmp_path / f"f{n}.ppm").read_bytes() for n in range(100, 121)]
    greens = np.array([[*file[-3 * 48 * 32 + 1 :: 3]] for file in files])
    steps = abs(np.diff(greens, axis=0)).max(axis=1)
    assert (steps[-1] > 2 * steps[:-1].max()) == shows


@pytest.mark.parametrize("name", ["a.mp4", *slow("a.webm", "a.gif", "a%d.ppm")])
def test_it_resumes_from_its_finished_chunks(piece, tmp_path, monkeypatch, drawn, name):
    last = tmp_path / name.replace("%d", "299")
    render(piece, name, size=SIZE, fps=60)
    whole = last.read_bytes()
    interrupted(piece, name, monkeypatch)
    drawn()
    render(piece, name, size=SIZE, fps=60)
    assert drawn() == [*range(228, 300)]
    assert last.read_bytes() == whole
    assert not [*tmp_path.glob(".*.chunks")]


@pytest.mark.parametrize(
    "change", ["paint.frag", "the result of red", *slow("notes.txt", "an option", "damage")]
)
def test_no_chunk_outlives_a_change(piece, write, tmp_path, monkeypatch, drawn, caplog, change):
    interrupted(piece, "a.mkv", monkeypatch)
    drawn()
    if change in ("paint.frag", "notes.txt"):
        file = next(tmp_path.glob(f"*/{change}"))
        file.write_text(file.read_text() + " ")
    monkeypatch.setenv("RED", "0.6" if "red" in change else "0.5")
    for file in tmp_path.glob(".*.chunks/*/video") if change == "damage" else ():
        file.write_bytes(file.read_bytes()[:-1])
    with caplog.at_level(logging.INFO):
        render(piece, "a.mkv", size=SIZE, crf=9 if "option" in change else None)
    assert set(drawn()) == set(range(300))
    assert change == "damage" or change in caplog.text


def test_it_resumes_though_numba_has_cached_a_kernel_since(piece, monkeypatch, drawn):
    (piece / "main.py").write_text(PRODUCTION + THROUGH_NUMBA)
    interrupted(piece, "a.mkv", monkeypatch)
    assert [*piece.glob("__pycache__/*.nbc")]
    drawn()
    render(piece, "a.mkv", size=SIZE, fps=60)
    assert drawn() == [*range(228, 300)]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("mesh/vertex_kernels.py", True),
        ("glsl/noise.glsl", True),
        ("mesh/__pycache__/loops.stitch-135.py311.nbi", False),
        ("mesh/.DS_Store", False),
        ("demos/main.py", False),
    ],
)
def test_the_engines_version_is_of_its_code_alone(write, monkeypatch, name, counts):
    monkeypatch.setattr(reads, "ENGINE", write("engine/errors.py", "pass").parent)
    before = engine_version.__wrapped__()
    write(f"engine/{name}", "more")
    assert (engine_version.__wrapped__() != before) == counts


def test_resume_data_of_format_1_is_read(tmp_path):
    sample = Path(__file__).with_name("samples") / "chunks"
    job = json.loads((sample / "job.json").read_text())["job"]
    with ChunkStore(tmp_path / "a.ppm", job) as store:
        shutil.copytree(sample, store.folder, dirs_exist_ok=True)
        assert [ChunkStore(tmp_path / "a.ppm", job).has(range(n, n + 1)) for n in (0, 1)] == [
            True,
            False,
        ]


@pytest.mark.parametrize("name", ["a.mp4", "a.mov", *slow("a.mkv", "a.webm")])
def test_joined_chunks_keep_their_order_their_rate_and_the_sound(piece, name):
    render(piece, name, size=SIZE, fps="60000/1001", frames=241)
    blue = decode(name)[:, 16, 8, 2]
    assert (len(blue), np.diff(blue).min() > -5, blue[-1] > 150) == (241, True, True)
    assert Fraction(probe(name)["r_frame_rate"]) == pytest.approx(60000 / 1001, rel=1e-5)
    assert onsets(decode_sound(name) * 4) == pytest.approx([1, 4], abs=0.01)


def test_what_cannot_be_split_says_so():
    with pytest.raises(mc.ArgumentError, match="a feedback shader cannot be split"):
        render(ROOT / "tests/shadertoy/samples/feedback-api.json", "a.mp4", workers=2)
    with pytest.raises(mc.ArgumentError, match="need the production's code"):
        render(print, "a.mp4", workers=2)


def test_a_cluster_gives_the_same_film_though_a_worker_dies(piece, tmp_path):
    render(piece, "one.mp4", size=SIZE)
    other_driver = {"MESA_GL_VERSION_OVERRIDE": "4.6"}
    with cluster(tmp_path / "c", {"DOOMED": "1"}, {}, other_driver) as (address, workers):
        result = run("microcosm", "render", piece, "-o", "many.mp4", *FLAGS, "--scheduler", address)
        assert result.returncode == 0, result.stderr
        assert [each.poll() for each in workers] == [1, None, None]
        assert "different drivers" in result.stderr
        assert Path("many.mp4").read_bytes() == Path("one.mp4").read_bytes()

        (piece / "main.py").write_text(
            PRODUCTION.replace("    frame.look", "    1 / 0; frame.look")
        )
        result = run("microcosm", "render", piece, "-o", "many.mp4", *FLAGS, "--scheduler", address)
        assert result.returncode == 1
        assert f'File "{piece}/main.py", line 21' in result.stderr


def test_a_worker_draws_on_a_main_thread_and_warns_as_the_client_would(write):
    """On macOS, no other thread can open a window."""
    write("glsl/paint.frag", PAINT)
    code = """import threading
import microcosm64 as mc
PAINT = mc.Program("glsl/paint.frag")
def draw(frame):
    print("noise")
    is_main = threading.current_thread() is threading.main_thread()
    PAINT.draw(frame.target, time=0, red=is_main, typo=1)
show = mc.Show(draw)"""
    flags = "render", write("a.py", code), *"-o - --size 1x1 --frames 121".split()
    shared = run("microcosm", *flags, "--workers", 1)
    assert shared.stdout[::4] == bytes([255] * 121), shared.stderr
    lines = shared.stderr.replace("noise", "").splitlines()  # two processes write there at once
    warnings = [line for line in lines if "uniform" in line]
    assert warnings == ["warning: glsl/paint.frag has no uniform called 'typo'"]


@pytest.mark.slow
def test_a_worker_of_another_version_is_refused(piece, tmp_path):
    other = shutil.copytree(ROOT / "src/microcosm64", tmp_path / "other/microcosm64")
    (other / "errors.py").write_text((other / "errors.py").read_text() + "\n")
    with cluster(tmp_path / "c", {"PYTHONPATH": str(other.parent)}) as (address, _):
        result = run("microcosm", "render", piece, "-o", "a.mp4", *FLAGS, "--scheduler", address)
    assert result.returncode == 1
    assert "install the same on all" in result.stderr


@pytest.mark.slow
def test_local_workers_stop_at_ctrl_c_and_resume(piece, tmp_path, drawn):
    render(piece, "one.mkv", size=SIZE)
    words = [command("microcosm"), "render", piece, "-o", "many.mkv", *FLAGS, "--workers", "2"]
    options = {"env": os.environ | {"STUCK": "1"}, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, start_new_session=True, **options) as process:
        wait_until(lambda: [*tmp_path.glob(".*.chunks")])
        wait_until(lambda: len([*tmp_path.glob(".*.chunks/*-*.json")]) == 2)
        os.killpg(process.pid, signal.SIGINT)
        messages = process.communicate(timeout=60)[1]
    assert (process.returncode, "Traceback" in messages) == (130, False), messages
    drawn()
    assert subprocess.run(words, timeout=200).returncode == 0
    assert drawn() == [*range(228, 300)]
    assert Path("many.mkv").read_bytes() == Path("one.mkv").read_bytes()


def raw(source, *flags):
    result = run("microcosm", "render", source, "-o", "-", *flags, timeout=3000)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "start", "frames"), [("320x180", 47, 250), ("3840x2160", 0, 3)], ids=["small", "4K"]
)
def test_the_show_has_the_same_frames_on_two_workers(size, start, frames):
    flags = "--size", size, "--start", start, "--frames", frames, "--fps", 30
    alone = raw("hello-world", *flags)
    width, height = map(int, size.split("x"))
    assert len(alone) >= frames * width * height * 3
    assert raw("hello-world", *flags, "--workers", 2) == alone
