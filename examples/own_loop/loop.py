"""No Show and no tools: a window, the renderer and the GL table, in a loop of your own.

Run it with `python examples/own_loop/loop.py`.
"""

from time import perf_counter

import microcosm64 as mc


def run(window: mc.Window) -> None:
    print("OpenGL", mc.GL.GetString(mc.GL.VERSION).decode())
    ring = mc.GpuMesh(mc.mesh.torus(radius=1.6, tube=0.04, segments=128))
    neon = mc.Program("neon.vert", "neon.frag")
    began = perf_counter()
    with mc.Renderer(window.size) as renderer:
        while window.poll():
            time = perf_counter() - began
            renderer.resize(window.size)
            renderer.begin(time, mc.Camera(), clear=(0.004, 0.003, 0.012))
            for n in range(5):
                turn = mc.Quat.euler(time * 0.4 + n, time * 0.3 * n, 0)
                ring.draw(
                    neon,
                    model=mc.Mat4.trs(rotation=turn, scale=1.3 - 0.2 * n),
                    light=(6 - n, 0.6, 1 + 2 * n),
                )
            renderer.end(window.output, mc.Post(bloom=0.3))
            window.swap()


if __name__ == "__main__":
    with mc.X11Window((960, 540), "own loop") as opened:
        run(opened)
