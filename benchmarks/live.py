"""The studio: from a save to the new picture or sound, and what the overlay costs when hidden."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import microcosm64 as mc
from microcosm64.gl import program_source
from microcosm64.tools import Source
from microcosm64.tools.sources.source import bundled
from microcosm64.tools.studio.edited_source import EditedSource
from microcosm64.tools.studio.reloading_player import ReloadingPlayer
from microcosm64.tools.studio.session import Session

from harness import Row, in_turns

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from desktop import Desktop

SAVES = 20
LIGHT = Path(__file__).parent / "shaders" / "light.frag"


@contextmanager
def timing(owner, name):
    """Gives a list, to which the length of each call of that method is added."""
    lengths, method = [], getattr(owner, name)

    def timed(*arguments, **keywords):
        began = time.perf_counter()
        try:
            return method(*arguments, **keywords)
        finally:
            mc.GL.Finish()  # what it has asked of the GPU is part of it
            lengths.append(time.perf_counter() - began)

    with mock.patch.object(owner, name, timed):
        yield lengths


def reload():
    """The driver's compile is included, and the shader has a variable to be zeroed."""
    with tempfile.TemporaryDirectory() as folder:
        shader, include = Path(folder, "scene.frag"), Path(folder, "mark.glsl")
        # The left column shows which save is on screen.
        marks = "\nfloat unset; if (pixel.x < 1.0) color.r = unset + MARK / 255.0;\n}"
        shader.write_text('#include "mark.glsl"\n' + LIGHT.read_text().rstrip("}\n") + marks)
        include.write_text("#define MARK 0.0")
        waits = []
        with (
            mc.HeadlessWindow((640, 360)) as window,
            ReloadingPlayer(EditedSource(Source(shader)), window, scale=100) as bench,
        ):

            def mark_on_screen():
                bench.update()
                bench.draw()
                return window.read()[0]

            for mark in range(1, SAVES + 1):
                settled = time.perf_counter() + 0.5
                while time.perf_counter() < settled:
                    mark_on_screen()
                # The noise keeps the driver's cache of compiled shaders from helping.
                include.write_text(f"#define MARK {mark}.0{int.from_bytes(os.urandom(3), 'big')}")
                saved = time.perf_counter()
                while mark_on_screen() != mark:
                    assert time.perf_counter() < saved + 10, "the save was missed"
                waits.append(1000 * (time.perf_counter() - saved))
            compiles = [_compile_ms(window, shader, include) for _ in range(5)]
    allowed = 100 + statistics.median(compiles)
    for name, wait in ("median", statistics.median(waits)), ("worst", max(waits)):
        what = f"A shader's save to its picture, {name} of {SAVES}, against 100 ms and the compile"
        yield Row(what, "ms", wait, allowed, at_most=1)


def _compile_ms(window, shader, include):
    """llvmpipe finishes a program at its first draw."""
    include.write_text(f"#define MARK 1.0{int.from_bytes(os.urandom(3), 'big')}")
    code, target = mc.ShaderScene(shader)._code, mc.Target((1, 1))
    with timing(program_source, "link") as links:
        program = mc.Program(code)
    began = time.perf_counter()
    program.draw(target)
    target.read()
    return 1000 * (links[0] + time.perf_counter() - began)


def show_reload():
    with tempfile.TemporaryDirectory() as folder, mc.HeadlessWindow((320, 180)) as window:
        piece = shutil.copytree(bundled("hello-world"), Path(folder, "piece"))
        sink = mc.Sink()
        with ReloadingPlayer(
            EditedSource(Source(piece)), window, start=55, scale=100, sink=sink
        ) as bench:
            bench.draw()
            while bench.clock._prerender.ready < len(bench.clock._prerender._samples):
                time.sleep(0.1)

            def edited(name, old, new):
                """When it was saved. It is back once the new show has been drawn."""
                bench.update()
                show, file = bench.show, piece / name
                assert old in file.read_text()
                file.write_text(file.read_text().replace(old, new))
                saved = time.perf_counter()
                while bench.show is show:
                    bench.update()
                    assert not bench.errors
                    time.sleep(0.002)
                window.read()
                return saved

            with timing(type(bench._loaded), "_load") as loads:
                saved = edited("sea/scene.py", "Caustics(18)", "Caustics(19)")
            took_s = time.perf_counter() - saved
            what = "A save of the show's Scene 2 to its picture, against 0.5 s and its load"
            yield Row(what, "s", took_s, 0.5 + sum(loads), at_most=1)

            heard, write = [], sink.write
            sink.write = lambda block: (
                heard.append((time.perf_counter(), bench.clock)),
                write(block),
            )
            saved = edited("song.py", "F#5!--F#5E5", "F#5!--F#5G5")
            first = next(when for when, clock in heard if clock is bench.clock)
            yield Row("A save of its notes to their sound", "s", first - saved, 1, at_most=1)


def hidden_overlay():
    from microcosm64.platform.glfw_window import GlfwWindow

    with tempfile.TemporaryDirectory() as folder:
        desktop = Desktop(Path(folder))
        try:
            with (
                mock.patch.dict(os.environ, DISPLAY=desktop.name),
                GlfwWindow((640, 360), vsync=False) as window,
                ReloadingPlayer(EditedSource(Source(LIGHT)), window, scale=100) as bench,
                Session(bench, window) as session,
                Session(bench, window) as never_shown,
            ):
                for _ in range(2):
                    window.key_presses = ["tab"]
                    session.run_frame()

                def frame_ms(side):
                    began = time.perf_counter()
                    for _ in range(100):
                        window.poll()
                        side.run_frame()
                        window.swap()
                    return 10 * (time.perf_counter() - began)

                times = in_turns(frame_ms, (session, never_shown), rounds=15)
        finally:
            desktop.close()
    yield Row("A frame with the overlay hidden, and with none", "ms", *times, at_most=1.02)
