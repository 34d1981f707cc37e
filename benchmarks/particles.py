"""Python's time for particles. The driver's draws are left out, since llvmpipe's run on the CPU."""

import statistics
import time

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

from harness import Row

FRAMES, TARGET_MS = 300, 0.2
DRAWS = "glDrawArrays", "glDrawElementsInstanced", "glClear", "glGenerateMipmap"


def added_ms(**options):
    """What one system adds to a whole frame, with the post stack. The two sides take turns."""
    floor = mc.Prop(mc.GpuMesh(mc.mesh.plane(9)), mc.Material())
    glow = mc.Material((1, 1, 1), unlit=True, blend="add")
    particles = mc.Particles(curl=1, color=[(9, 4, 1), (1, 0, 0)], streak_s=0.02, **options)
    sides, spent = ([floor], [floor, mc.Prop(particles, glow)]), ([], [])
    world, side = mc.World([mc.Sun((1, 1, 1), (1, 1, 1))]), 1

    def draw(frame):
        frame.look(mc.Camera((0, 1, 5)))
        world.draw(frame, sides[side])

    with mc.HeadlessWindow((16, 9)) as window, LoadedShow(mc.Show(draw)) as loaded:
        lookup = mc.GL._lookup
        mc.GL.attach(lambda name: lookup("glIsQuery" if name in DRAWS else name))
        for index in range(2 * FRAMES):
            side, began = index % 2, time.thread_time()
            loaded.draw(window.output, FrameInfo(time=2 + index / 600))
            spent[side].append(1000 * (time.thread_time() - began))
    return statistics.median(more - less for less, more in zip(*spent, strict=True))


def particles_python():
    cases = {
        "in a stream": {"count": 100_000},
        "in 8 bursts": {"count": 12_500, "bursts": [n / 4 for n in range(40)]},
        "that are soft": {"count": 100_000, "soft": 0.2},
    }
    for name, options in cases.items():
        what = f"Python for 100,000 particles {name}, against the target"
        yield Row(what, "ms", added_ms(**options), TARGET_MS, at_most=1)


if __name__ == "__main__":
    for row in particles_python():
        print(row)
