"""Procedural meshes against a vertex shader that does it all, and their cost to the host.

The process's CPU time includes llvmpipe's drawing. The calling thread's leaves out its fragments.
"""

import tempfile
import time
from array import array
from functools import partial
from pathlib import Path

import microcosm64 as mc
from microcosm64.gl.gpu_mesh import PLAIN_INSTANCE
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

from harness import Row, in_turns

GRID, FRAMES = (8, 32), 5
PLANT = """
#include <noise.glsl>
vec3 site(int copy) {
    float angle = 2.39996 * float(copy), away = 0.4 * sqrt(float(copy + 9));
    return vec3(cos(angle), 0.0, sin(angle)) * away;
}
vec3 leaf(vec2 uv, int copy) {
    vec3 p = vec3(0.3 * (uv.x - 0.5) * sin(3.1 * uv.y), uv.y, 0.4 * uv.y * uv.y);
    return p + vec3(0.0, 0.0, 0.05 * fbm(4.0 * uv, 3, copy % 16));
}
vec3 sway(vec2 uv, float t) { return vec3(0.1 * uv.y * uv.y * sin(t), 0.0, 0.0); }
"""
PROCEDURAL = """
#include <procedural.glsl>
void placement(inout Copy c, float t) { c.position = site(c.index) + vec3(0.0, RISE, 0.0); }
void shape(inout Vertex v) { v.position = leaf(v.uv, v.copy); }
void animate(inout Vertex v, Copy c, float t) { v.position += sway(v.uv, t); }
"""
BY_HAND = """
#include <prop.glsl>
uniform vec2 times;
vec3 at(vec2 uv, float t) { return site(gl_InstanceID) + leaf(uv, gl_InstanceID) + sway(uv, t); }
void main() {
    vec2 uv = grid_uv();
    vec3 p = at(uv, times.x), across = at(uv + vec2(0.001, 0.0), times.x) - p;
    place(p, at(uv, times.y), cross(across, at(uv + vec2(0.0, 0.001), times.x) - p));
}
"""


def _file(folder, name, text):
    (path := Path(folder, name)).write_text(PLANT + text)
    return path


def procedural(folder, count, moves=False, **options):
    defines = {"RISE": "0.01 * sin(t)" if moves else "0.0"}
    file = _file(folder, "plant.glsl", PROCEDURAL)
    mesh = mc.ProceduralMesh(file, grid=GRID, count=count, variants=16, defines=defines, **options)
    return mc.Prop(mesh, mc.Material(two_sided=True))


def by_hand(folder, count):
    mesh = mc.GpuMesh.grid(*GRID)
    mesh.set_instances(array("f", PLAIN_INSTANCE * count))
    vertex = _file(folder, "plant.vert", BY_HAND)
    return mc.Prop(mesh, mc.Material(two_sided=True, vertex=vertex, uniforms={"times": (1, 0.98)}))


def milliseconds(clock, size, camera, shadow, make):
    """Of `world.draw` alone, until the drawing is done."""
    spent = []
    with tempfile.TemporaryDirectory() as folder, mc.HeadlessWindow(size) as window:
        prop, world = make(folder), mc.World([mc.Sun((1, 1, 1), (1, 1, 1), shadow=shadow)])

        def draw(frame):
            frame.look(camera)
            mc.GL.Finish()
            began = clock()
            world.draw(frame, [prop])
            mc.GL.Finish()
            spent.append(1000 * (clock() - began))

        with LoadedShow(mc.Show(draw)) as loaded:
            for index in range(1 + FRAMES):
                loaded.draw(window.output, FrameInfo(time=index / 60))
    return min(spent[1:])


def procedural_field():
    camera = mc.Camera((0, 1.5, 0), (0, 0.5, -6), far=60)
    measure = partial(milliseconds, time.process_time, (640, 360), camera, True)
    sides = partial(procedural, count=3000), partial(by_hand, count=3000)
    what = "3,000 plants under a shadowed sun, against a vertex shader that does it all"
    yield Row(what, "ms", *in_turns(measure, sides, rounds=3))
    sides = sides[0], partial(procedural, count=3000, cell_px=0)
    yield Row("The same, against no levels of detail", "ms", *in_turns(measure, sides, rounds=3))


def procedural_host():
    """Only the same few copies are in view, so what grows is placing and culling."""
    camera = mc.Camera((0, 2, 0), (0, 0, 0), up=(0, 0, 1))
    measure = partial(milliseconds, time.thread_time, (64, 36), camera, False)
    for moves in False, True:
        sides = [partial(procedural, count=count, moves=moves) for count in (100_000, 1000)]
        what = f"The host for 100,000 {'moving' if moves else 'still'} copies, against 1,000"
        yield Row(what, "ms", *in_turns(measure, sides, rounds=3))


if __name__ == "__main__":
    for row in *procedural_field(), *procedural_host():
        print(row)
