"""Hot reload: from saving an included file to the new picture, the driver's compile included."""

import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from microcosm64.tools.studio.reloader import Reloader

import microcosm64 as mc

from harness import Row

SAVES = 20


def reload():
    with tempfile.TemporaryDirectory() as folder:
        shader, include = Path(folder, "scene.frag"), Path(folder, "mark.glsl")
        shutil.copy(Path(__file__).parent / "shaders" / "light.frag", shader)
        # The left column shows which save is on screen.
        text = shader.read_text().rstrip("}\n") + "\nif (pixel.x < 1.0) color.r = MARK / 255.0;\n}"
        shader.write_text(f'#include "mark.glsl"\n{text}')
        include.write_text("#define MARK 0.0")
        waits = []
        with (
            mc.HeadlessWindow((640, 360)) as window,
            mc.Player(mc.Show(mc.ShaderScene(shader)), window) as player,
            Reloader(window.context) as reloader,
        ):

            def mark_on_screen():
                reloader.update()
                player.draw()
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
    for name, wait in ("median", statistics.median(waits)), ("worst", max(waits)):
        yield Row(
            f"Save to new picture against 250 ms, {name} of {SAVES}", "ms", wait, 250, at_most=1
        )
