"""The renderer, Python's share of a frame, and mesh building."""

import statistics
import sys
import time
from math import cos, sin
from pathlib import Path

import trimesh

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools import profile

from harness import Row, in_turns

SIZE = 1280, 720
NINE_TAPS = """
uniform sampler2D source; in vec2 uv; out vec4 color;
void main() {
    color = vec4(0);
    for (int n = 0; n < 9; n++) {
        color += texture(source, uv + vec2(n % 3 - 1, n / 3 - 1) / textureSize(source, 0)) / 9.0;
    }
}
"""


@mc.kernel
def orbit(bodies: mc.Array[mc.Instance], time: float) -> None:
    for index, body in enumerate(bodies):
        angle, radius = index * 2.4 + time * (0.3 + index / 400), 1 + index / 60
        body.model[0] = body.model[5] = body.model[10] = body.model[15] = 1
        body.model[12], body.model[14] = radius * cos(angle), radius * sin(angle)
        body.model[13] = 0.8 + 0.6 * sin(index + time)
        body.color[0], body.color[1], body.color[2] = 1, index / 200, 0.2


def busy_show():
    """200 moving instances over a floor, with shadows and every effect."""
    ball, bodies = mc.GpuMesh(mc.mesh.icosphere(0.15, 1)), mc.records(mc.Instance, 200)
    props = [mc.Prop(mesh, mc.Material()) for mesh in (ball, mc.GpuMesh(mc.mesh.plane(100)))]
    day = mc.Daylight(shadow=mc.SunShadow(size=512))

    def draw(frame):
        frame.look(mc.Camera((6 * sin(frame.time), 2, 6 * cos(frame.time))))
        frame.post.occlusion, frame.post.depth_of_field = 1.0, 10.0
        orbit(bodies, frame.time)
        ball.set_instances(bodies)
        day.draw(frame, props)

    return mc.Show(draw)


def nine_taps():
    source, target = mc.Target(SIZE, "rgba16f"), mc.Target(SIZE, "rgba16f")
    program = mc.Program(mc.Glsl(NINE_TAPS))
    return lambda frame: program.draw(target, source=source)


def post():
    own = {file.name for file in Path(mc.__path__[0], "render", "post").glob("*.frag")} | {
        "mipmaps"
    }
    seen = {}

    def milliseconds(make):
        (moment,) = profile(make(), at=1, size=SIZE)
        wanted = own if make is busy_show else {Path(__file__).name}
        passes = {each.name: each.gpu_ms for each in moment.passes if each.name in wanted}
        seen[sum(passes.values())] = passes
        return sum(passes.values())

    stack, one_pass = in_turns(milliseconds, (busy_show, nine_taps), rounds=3)
    yield Row("The whole post stack against one 9-tap pass", "ms", stack, one_pass, at_most=8)
    shares = (f"{name} {ms / one_pass:.1f}" for name, ms in seen[stack].items())
    print("By pass:", ", ".join(shares), file=sys.stderr)


def python():
    for size in SIZE, (64, 36):
        moments = profile(busy_show(), at=[1, 2, 3, 4, 5], size=size, wait=False)
        spent = statistics.median(moment.python_ms for moment in moments)
        yield Row(
            "Python in a frame against 2 ms, at {}x{}".format(*size), "ms", spent, 2, at_most=1
        )


def mesh():
    def milliseconds(build):
        began = time.perf_counter()
        build()
        return 1000 * (time.perf_counter() - began)

    def ours(subdivisions=6):
        return mc.mesh.icosphere(1, subdivisions).displace(0.1)

    def theirs():
        return trimesh.creation.icosphere(6).vertex_normals

    assert ours().triangle_count == 81920
    theirs()
    yield Row(
        "A displaced icosphere against trimesh's plain one",
        "ms",
        *in_turns(milliseconds, (ours, theirs)),
        at_most=1,
    )
    yield Row(
        "The same with 4 times the triangles",
        "ms",
        *in_turns(milliseconds, (lambda: ours(7), ours)),
        at_most=5,
    )


def leaks():
    with mc.HeadlessWindow((64, 36)) as window, LoadedShow(busy_show()) as loaded:
        marks = []
        for frame in range(5500):
            if frame % 25 == 0:
                window.output.resize((64 + frame // 25 % 4, 36))
            loaded.draw(window.output, FrameInfo(time=frame / 60))
            window.swap()
            if frame in (499, 5499):
                pages = int(Path("/proc/self/statm").read_text().split()[1])
                marks.append((pages / 256, len(window.context.resources)))
    (memory_before, objects_before), (memory, objects) = marks
    yield Row(
        "Memory after 5,000 frames and 200 resizes", "MiB", memory, memory_before, at_most=1.02
    )
    yield Row("GL objects after the same", "", objects, objects_before, at_most=1)
