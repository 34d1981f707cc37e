"""What is left out of a shadow map must be what could not have shown."""

from array import array
from random import Random
from unittest import mock

import pytest

import microcosm64 as mc

from lit import WHITE, at, block, floor, matte


def without_last_triangle(mesh):
    del mesh.indices[-3:]
    return mesh


def inside_out(mesh):
    mesh.indices = array("I", reversed(mesh.indices))
    return mesh


def test_a_solid_is_told_from_what_is_open_or_inside_out(window):
    shapes = mc.mesh.box, mc.mesh.icosphere, mc.mesh.torus_knot, lambda: mc.mesh.box(1e-5)
    for shape in shapes:
        assert mc.GpuMesh(shape())._is_closed
        assert not mc.GpuMesh(without_last_triangle(shape()))._is_closed
        assert not mc.GpuMesh(inside_out(shape()))._is_closed
    for side in range(1, 20):
        lifted = mc.mesh.plane(side).transform(mc.Mat4.translation((0, 1, 0)))
        assert not mc.GpuMesh(lifted)._is_closed


def test_a_box_with_any_of_its_faces_missing_is_open(window):
    for kept in range(1, 63):
        mesh = mc.mesh.box(1)
        faces = [mesh.indices[6 * n : 6 * n + 6] for n in range(6) if kept >> n & 1]
        mesh.indices = sum(faces, array("I"))
        assert not mc.GpuMesh(mesh)._is_closed


def noon():
    unlit = dict.fromkeys(("sky_color", "horizon_color", "ground_color"), (0, 0, 0))
    return mc.Daylight((0, 1, 0), sun_color=WHITE, fog=0, shadow=mc.SunShadow(4, size=256), **unlit)


def test_back_faces_cast_where_no_front_face_hides_them(light):
    """The camera is at y = 20, and the map's near plane at y = 12."""
    facing_down = mc.Mat4.trs((0, 2, 0), scale=(1, -1, 1))
    card = mc.Prop(mc.GpuMesh(mc.mesh.plane(2)), matte(), facing_down)
    cut_by_the_near_plane = block((0, 20, 0), (1, 15, 1))
    mesh = mc.mesh.box(1)
    triangles = [mesh.indices[n : n + 3] for n in range(0, 36, 3)]
    triangles.sort(key=lambda corners: mesh.vertices[8 * corners[0] + 4])
    mesh.indices = sum(triangles, array("I"))
    bottom_only = block((0, 2, 0), 1)._replace(mesh=mc.GpuMesh(mesh))
    bottom_only.mesh.triangle_count = 2
    for caster in card, cut_by_the_near_plane, bottom_only:
        picture = light(noon(), [floor(), caster])
        assert at(picture, 0, 0)[0] < 0.1 < 0.9 < at(picture, 2.5, 2.5)[0]


def test_a_lamp_inside_a_solid_lights_nothing_outside_it(light):
    world = mc.World([mc.PointLight((0, 2, 0), (9, 9, 9), shadow=True)])
    assert at(light(world, [floor(), block((0, 2, 0), 0.5)]), 2, 2)[0] < 0.01


@pytest.mark.parametrize("kind", ["sun", "point", "daylight"])
def test_leaving_casters_out_changes_no_pixel(light, kind):
    world = {
        "sun": lambda: mc.World([mc.Sun((1, 0.7, 0.4), WHITE, radius=0.03)]),
        "point": lambda: mc.World([mc.PointLight((0.3, 3, 0), (9, 9, 9), shadow=True)]),
        "daylight": lambda: mc.Daylight(shadow=mc.SunShadow(size=256)),
    }[kind]()
    box, random, props = mc.GpuMesh(mc.mesh.box(0.3)), Random(1), [floor()]
    for n in range(60):
        place = random.uniform(-9, 9), random.uniform(0, 2), 8 - n / 2
        scale = random.uniform(0.3, 3), 1, (-1) ** n
        shared = props[-1].material if n % 4 else matte()
        props.append(mc.Prop(box, shared, mc.Mat4.trs(place, scale=scale)))
    camera, pictures, draws = mc.Camera((0, 3, 10), far=60), [], []
    for geometry in box._geometry, None:  # without it, nothing is known to leave out
        box._geometry = geometry
        with mock.patch.object(box, "draw", wraps=box.draw) as draw:
            pictures.append(light(world, props, camera))
        draws.append(draw.call_count)
    assert abs(pictures[0] - pictures[1]).max() < 0.01
    assert draws[0] < draws[1]
