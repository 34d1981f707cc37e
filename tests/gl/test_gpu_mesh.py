import numpy as np
import pytest

import microcosm64 as mc

from support import pixels

TINTED = mc.Glsl("in vec4 tint; out vec4 color; void main() { color = tint; }")


def program(position, tint="instance_color"):
    body = f"gl_Position = instance_model * vec4({position}, 1); tint = vec4({tint});"
    return mc.Program(
        mc.Glsl(f"#include <mesh.glsl>\nout vec4 tint; void main() {{ {body} }}"), TINTED
    )


def square():
    """It covers the screen."""
    return mc.mesh.plane(2).transform(mc.Mat4.rotation((1, 0, 0), np.pi / 2))


def drawn(mesh, *arguments, size=(4, 1)):
    target = mc.Target(size)
    target.bind()
    mesh.draw(*arguments)
    return pixels(target)[0].tolist()


@pytest.mark.parametrize(
    ("unused", "index_type"), [(65532, "UNSIGNED_SHORT"), (65533, "UNSIGNED_INT")]
)
def test_attributes_arrive_with_the_narrowest_indices_that_fit(window, unused, index_type):
    mesh = mc.Mesh()
    mesh.vertices.frombytes(bytes(32 * unused))
    gpu = mc.GpuMesh(mesh.append(square()))
    row = drawn(
        gpu, program("vertex_position", "vertex_uv, vertex_normal.z, instance_color.r"), size=(2, 1)
    )
    assert row == [[64, 128, 255, 255], [191, 128, 255, 255]]
    assert (gpu._index_type, gpu.radius) == (getattr(mc.GL, index_type), pytest.approx(2**0.5))


@pytest.mark.parametrize(
    ("vertices", "corner"), [(3, "gl_VertexID"), ([10, 11, 12], "gl_VertexID - 10")]
)
def test_a_procedural_mesh_is_its_vertex_ids(window, vertices, corner):
    shader = program(f"vec2(({corner}) & 1, ({corner}) >> 1) * 4.0 - 1.0, 0")
    assert drawn(mc.GpuMesh.procedural(vertices), shader) == [[255, 255, 255, 0]] * 4


def test_instances_grow_shrink_and_draw_in_ranges(window):
    mesh, shader = mc.GpuMesh(square()), program("vertex_position")
    for count, span, expected in (
        (1, None, [1, 0, 0, 0]),
        (4, None, [1, 2, 3, 4]),
        (4, range(1, 3), [0, 2, 3, 0]),
        (2, None, [1, 2, 0, 0]),
        (0, None, [0] * 4),
    ):
        rows = [
            (*mc.Mat4.trs((n / 2 - 0.75, 0, 0), scale=(0.25, 1, 1)), (n + 1) / 255, 0, 0, 0)
            for n in range(count)
        ]
        mesh.set_instances(np.array(rows, "f4"))
        assert [pixel[0] for pixel in drawn(mesh, shader, mc.DrawState(), span)] == expected


def test_a_compute_program_can_write_a_mesh(window):
    mesh = mc.GpuMesh.writable(3, 2)
    code = """layout(local_size_x = 3) in;
        void main() {
            uint n = gl_LocalInvocationID.x;
            vertices[8 * n] = (n & 1) * 4.0 - 1.0;
            vertices[8 * n + 1] = (n >> 1) * 4.0 - 1.0;
            indices[n] = 4000000000u;  // far out of range, which must do no harm
            indices[3 + n] = n;
        }"""
    mc.ComputeProgram(mc.Glsl(code), blocks=mesh.blocks).dispatch(1)
    assert drawn(mesh, program("vertex_position"))[0] == [255, 255, 255, 0]
    mesh.triangle_count = 1
    assert drawn(mesh, program("vertex_position"))[0] == [0, 0, 0, 0]


def test_bad_meshes_instances_and_ranges_are_refused(window):
    broken, mesh = square(), mc.GpuMesh(square())
    broken.indices[0] = 4
    for action, message in [
        (lambda: mc.GpuMesh(broken), "indices must be a whole number from 0 to 3"),
        (lambda: mc.GpuMesh(mc.Mesh()), "one or more whole triangles"),
        (lambda: mc.GpuMesh.procedural(4), "whole triangles"),
        (lambda: mc.GpuMesh.procedural([0, 1, -2]), "whole numbers from 0"),
        (lambda: mesh.set_instances(np.zeros(20)), "float32"),
        (lambda: mesh.set_instances(np.zeros(19, "f4")), "20 floats each"),
        (lambda: drawn(mesh, program("vertex_position"), mc.DrawState(), range(2)), r"range\(1\)"),
    ]:
        with pytest.raises(mc.ArgumentError, match=message):
            action()


def test_a_draw_can_name_its_target_and_a_count_of_copies(window):
    mesh, named, bound = mc.GpuMesh(square()), mc.Target((4, 1)), mc.Target((4, 1))
    column = "(vertex_position.x + float(2 * gl_InstanceID - 3)) / 4.0, vertex_position.yz"
    stripes = program(column)
    bound.bind()
    mesh.draw(stripes, None, 3, named)
    assert (pixels(named)[0, :, 0].tolist(), pixels(bound).any()) == ([255, 255, 255, 0], False)
    mesh.set_instances(np.zeros((2, 20), "f"))
    with pytest.raises(mc.ArgumentError, match="from 0 to 2, not 3"):
        mesh.draw(stripes, None, 3, named)


def test_winding_is_the_draws_own_and_a_raw_front_face_still_holds(window):
    mesh, mirrored = mc.GpuMesh(square()), program("vertex_position * vec3(-1, 1, 1)")

    def shows(**state):
        return any(drawn(mesh, mirrored, mc.DrawState(cull="back", **state))[0])

    assert [shows(), shows(winding="cw"), shows()] == [False, True, False]
    mc.GL.FrontFace(mc.GL.CW)
    assert shows()
