from unittest import mock

import pytest

import microcosm64 as mc

from lit import WHITE, floor, matte


def crowd(mesh, materials, shift=0.0):
    """Every third one is mirrored."""
    return [
        mc.Prop(
            mesh,
            materials[n % len(materials)],
            mc.Mat4.trs(
                (n % 6 - 2.5 + shift * n, 1, n // 6 - 2.5), scale=(1, 1, -1 if n % 3 else 1)
            ),
        )
        for n in range(36)
    ]


def test_props_that_share_a_mesh_and_a_material_are_one_draw_with_the_same_picture(light):
    world, box = mc.World([mc.Sun((1, 2, 1), WHITE)], (0.1, 0.1, 0.1)), mc.GpuMesh(mc.mesh.box(0.3))
    box._geometry = None  # so that every cascade draws all of them
    colors, ground, pictures, draws = [(1, 0, 0), (0, 1, 0)], floor(), [], []
    for materials in [matte(c) for c in colors], [matte(c) for c in colors * 18]:
        with mock.patch.object(box, "draw", wraps=box.draw) as draw:
            light(world, [ground, *crowd(box, materials)], time=1)
        draws.append(draw.call_count)
        for texture in "color", "motion":
            light(world, [ground, *crowd(box, materials)])
            # Those at the end come and go, and the rest keep their motion.
            moved = [ground, *crowd(box, materials, 0.004)[:30]]
            pictures.append(light(world, moved, texture=texture, time=0.01))
    assert draws == [4 * 5, 36 * 5]
    assert pictures[0] == pytest.approx(pictures[2], abs=1e-3)
    assert pictures[1] == pytest.approx(pictures[3], abs=1e-4)
    assert abs(pictures[1][..., 0]).max() > 0.01
