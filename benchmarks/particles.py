"""Python's time for particles: what they add to a frame's time outside OpenGL."""

import statistics
from functools import partial

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools.stopwatch import Stopwatch

from harness import Row, in_turns

FRAMES, TARGET_MS = 150, 0.2
DRAWS = "glDrawArrays", "glDrawElementsInstanced", "glClear", "glGenerateMipmap"
"""They are left out, since llvmpipe would run them on this CPU and empty its caches."""


def added_ms(mesh):
    """Frames with it and without it take turns. Each has a floor, a sun and the post stack."""
    floor = mc.Prop(mc.GpuMesh(mc.mesh.plane(9)), mc.Material())
    glow = mc.Material((1, 1, 1), unlit=True, blend="add")
    sides, spent = ([floor], [floor, mc.Prop(mesh, glow)]), ([], [])
    world = mc.World([mc.Sun((1, 1, 1), (1, 1, 1), shadow=False)])

    def draw(frame):
        frame.look(mc.Camera((0, 1, 5)))
        world.draw(frame, sides[frame.index % 2])

    with mc.HeadlessWindow((16, 9)) as window, LoadedShow(mc.Show(draw)) as loaded:
        lookup = mc.GL._lookup
        mc.GL.attach(lambda name: lookup("glIsQuery" if name in DRAWS else name))
        stopwatch = Stopwatch(wait=False)
        for index in range(2 * FRAMES):
            info = FrameInfo(time=2 + index / 600, index=index)
            passes = stopwatch.measure(partial(loaded.draw, window.output, info))
            spent[index % 2].append(sum(each.python_ms for each in passes))
    return statistics.median(more - less for less, more in zip(*spent, strict=True))


def particles_python():
    sparks = partial(mc.Particles, curl=1, color=[(9, 4, 1), (1, 0, 0)], streak_s=0.02)
    cases = {
        "in a stream": partial(sparks, 100_000),
        "in 8 bursts": partial(sparks, 12_500, bursts=[n / 4 for n in range(40)]),
        "that are soft": partial(sparks, 100_000, soft=0.2),
    }
    for name, make in cases.items():
        what = f"Python for 100,000 particles {name}, against 0.2 ms"
        yield Row(what, "ms", added_ms(make()), TARGET_MS, at_most=1)
    others = {
        "100 particles": partial(sparks, 100),
        "one blended box": lambda: mc.GpuMesh(mc.mesh.box()),
    }
    for name, make in others.items():
        pair = in_turns(lambda make: added_ms(make()), (cases["in a stream"], make), rounds=3)
        yield Row(f"The stream, against {name}", "ms", *pair)


if __name__ == "__main__":
    for row in particles_python():
        print(row)
