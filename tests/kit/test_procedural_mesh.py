from array import array
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import sculpt, tools
from microcosm64.gl.program import BaseProgram
from microcosm64.kit import procedural_culling
from microcosm64.kit.procedural_levels import Level
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools.packer import launcher
from microcosm64.tools.packer.check import fault_in
from microcosm64.tools.packer.payload import payload_of
from microcosm64.tools.packer.rehearsal import rehearse

from support import AS_A_MAC, assert_glslang_takes, decode, linked_shaders, run

SIDE = 64
FRONT = mc.Camera((0, 0, 10), fov_y=2 * np.arctan(0.2))
"""It sees from -2 to 2 in the plane z = 0, so a unit there is 16 pixels."""
UNLIT = mc.Material((1, 1, 1), unlit=True)

PLACEMENT = "void placement(inout Copy c, float t) { %s; }\n"
SHAPE = "void shape(inout Vertex v) { %s; }\n"
ANIMATE = "void animate(inout Vertex v, Copy c, float t) { %s; }\n"
SURFACE = "void surface(inout Surface s) { %s; }\n"
BALL = """vec2 a = v.uv * vec2(6.2831853, 3.1415927);
    v.position = vec3(sin(a.x) * sin(a.y), -cos(a.y), cos(a.x) * sin(a.y))"""
NORMALS = SURFACE % "s.color = s.normal + 1.0"
SCATTER = """vec4 r = random4(c.index, 0);
    c.position = (r.xyz - 0.5) * 14.0 + vec3(t, 0, 0);
    c.axes = rotation(r.yzw, 9.0 * r.x);
    c.axes[0] *= 3.0 * r.w - 1.5;
    c.color.rgb = r.wzy"""


@pytest.fixture
def make(write):
    def make(code, **options):
        file = write(
            f"mesh{len([*Path().glob('*.glsl')])}.glsl", f"#include <procedural.glsl>\n{code}"
        )
        return mc.ProceduralMesh(file, **({} if "mesh" in options else {"grid": (1, 1)}) | options)

    return make


def frames_of(props, times=(0,), world=None, camera=FRONT, texture="color", before=None):
    """The scene's own texture in each frame, as rows from the bottom."""
    world, seen = world or mc.World(), []

    def draw(frame):
        frame.look(camera(frame.time) if callable(camera) else camera, taa=False)
        if before:
            before(frame.time)
        world.draw(frame, props)
        seen.append(np.reshape(getattr(frame.target, texture).read(), (SIDE, SIDE, 4))[..., :3])

    with mc.HeadlessWindow((SIDE, SIDE)) as window, LoadedShow(mc.Show(draw)) as loaded:
        for time in times:
            loaded.draw(window.output, FrameInfo(time=time))
    return seen


def picture(mesh, material=UNLIT, model=mc.Mat4(), **options):  # noqa: B008
    return frames_of([mc.Prop(mesh, material, model)], **options)[-1]


def box_of(light):
    """The left, right, bottom and top of what shows, in pixels."""
    rows, columns = np.nonzero(light.any(axis=2))
    return columns.min(), columns.max() + 1, rows.min(), rows.max() + 1


@pytest.fixture
def draws():
    """The target, the copies and the triangles of each draw of a level."""
    noted, draw = [], Level.draw

    def noting(level, program, state, count, target, **uniforms):
        noted.append((target, count, level.triangle_count))
        draw(level, program, state, count, target, **uniforms)

    with mock.patch.object(Level, "draw", noting):
        yield noted


@pytest.fixture
def passes():
    """The last file of each full-screen pass of a procedural mesh."""
    noted, draw = [], mc.Program.draw

    def noting(program, *arguments, **uniforms):
        noted.append(program._source.main_file.stem.removeprefix("procedural_"))
        draw(program, *arguments, **uniforms)

    with mock.patch.object(mc.Program, "draw", noting):
        yield noted


def test_copies_stand_where_they_are_placed_within_their_prop(make):
    mesh = make(
        PLACEMENT
        % """c.position.x = float(c.index) - 1.0; c.scale = c.index == 1 ? 0.0 : 0.5;
        c.axes = rotation(vec3(0, 0, 2), 1.5707963); c.axes[0] *= 2.0;
        c.color.r = float(c.index)""",
        count=3,
    )
    light = picture(mesh, model=mc.Mat4.translation((0, 1, 0)))
    assert box_of(light) == (12, 52, 40, 56)
    assert light[48, [16, 32, 48]].tolist() == [[0, 1, 1], [0, 0, 0], [2, 1, 1]]


@pytest.mark.parametrize(
    ("code", "radii"),
    [
        (SHAPE % BALL, (1, 1, 1)),
        (ANIMATE % BALL + PLACEMENT % "c.radius = 1.0", (1, 1, 1)),
        (SHAPE % BALL + ANIMATE % "v.position.x *= 1.4", (1.4, 1, 1)),
        (SHAPE % BALL + PLACEMENT % "c.axes[1].y = -1.6", (1, 1.6, 1)),
        (ANIMATE % "v.position.y *= 1.4", (1, 1.4, 1)),
    ],
    ids=["still", "animated", "both", "mirrored", "mesh"],
)
def test_an_ellipsoids_normals(make, code, radii):
    base = {"grid": (64, 48)} if BALL in code else {"mesh": mc.GpuMesh(mc.mesh.icosphere(1, 4))}
    error = f"s.color = 1.0 + s.normal - normalize(s.position / vec3{radii} / vec3{radii})"
    light = picture(make(code + SURFACE % error, cell_px=0, **base))
    assert light[32, 32].any()
    assert abs(light[light.any(axis=2)] - 1).max() < 0.012


def test_the_normal_holds_at_a_pole(make):
    above = mc.Camera((0, 10, 0), up=(0, 0, -1), fov_y=0.002)
    light = picture(make(SHAPE % BALL + NORMALS, grid=(8, 8)), camera=above)
    assert abs(light - (1, 2, 1)).max() < 0.02


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        PLACEMENT % "c.position.x = 30.0 * t - 30.25",
        ANIMATE % "v.position.x += 30.0 * t - 30.25",
        PLACEMENT % "c.data.x = 30.0 * t - 30.25" + ANIMATE % "v.position.x += c.data.x",
    ],
    ids=["placed", "animated", "by its data"],
)
def test_motion_is_the_way_back_except_after_a_jump(make, code):
    props = [mc.Prop(make(code), UNLIT)]
    _, moved, jumped = frames_of(props, (1, 1 + 1 / 60, 1), texture="motion")
    assert moved[32, 32].tolist() == pytest.approx([-0.5 / 4, 0, 10], abs=1e-3)
    assert jumped[32, 32].tolist() == [0, 0, 10]


@pytest.mark.slow
@pytest.mark.parametrize("is_daylight", [False, True])
def test_a_copy_out_of_view_casts_its_moving_shadow_with_its_holes(make, is_daylight):
    leaf = make(
        PLACEMENT % "c.position = vec3(5, 0, 5); c.scale = 2.0"
        + ANIMATE % "v.position.y += 0.25 * t"
        + SURFACE % "s.alpha = step(0.25, length(s.uv - 0.5))"
    )
    dark = dict.fromkeys(("sky_color", "horizon_color", "ground_color"), (0, 0, 0))
    world = mc.World([mc.Sun((1, 0, 1), (1, 1, 1), radius=0)])
    if is_daylight:
        shadow = mc.SunShadow(8, size=512)
        world = mc.Daylight((1, 0, 1), sun_color=(1, 1, 1), fog=0, shadow=shadow, **dark)
    wall = mc.Prop(make(PLACEMENT % "c.scale = 9.0"), mc.Material((1, 1, 1), roughness=1))
    camera = mc.Camera(FRONT.position, fov_y=FRONT.fov_y, far=40)
    light = frames_of([wall, mc.Prop(leaf, mc.Material(cutout=0.5))], [1], world, camera)[0]
    # The shadow is from y = -0.5 to 1.5, and its hole from 0 to 1.
    assert light[[18, 28, 40, 52, 61], 32, 0] == pytest.approx([0.7, 0, 0.7, 0, 0.7], abs=0.06)


def test_a_copy_is_drawn_only_for_the_views_that_see_it(make, draws):
    row = PLACEMENT % "c.position = vec3(c.index - 500, 0, 0); c.scale = 0.2"
    lamp = mc.SpotLight((100, 0, 1), (1, 1, 1), target=(100, 0, 0), angle=0.3, shadow=True)
    light = picture(make(row, count=1000), world=mc.World([lamp]))
    assert [(type(target).__name__, count) for target, count, _ in draws] == [
        ("ShadowTile", 1),
        ("SceneTarget", 5),
    ]
    assert light[32, [0, 16, 32, 48, 63]].all()


@pytest.mark.slow
def test_culling_changes_nothing_in_any_view(make, draws):
    code = PLACEMENT % SCATTER + SHAPE % f"{BALL} * 0.4 + 0.5" + ANIMATE % "v.position.y += 0.2"
    floor = mc.Material(metallic=1, roughness=0, reflections=mc.Mirror((0, -1, 0)))
    props = [
        mc.Prop(make(code, grid=(6, 4), count=200), mc.Material(roughness=0.2, metallic=0.5)),
        mc.Prop(mc.GpuMesh(mc.mesh.plane(30)), floor, mc.Mat4.translation((0, -1, 0))),
    ]
    props[0] = props[0]._replace(model=mc.Mat4.trs((1, 0, 0), scale=(-1, 0.7, 1)))
    world = mc.World(
        [mc.PointLight((1, 3, 4), (30, 30, 30), shadow=True)],
        (0.2, 0.2, 0.2),
        probes=[mc.ReflectionProbe((0, 0, 0), (-9, -9, -9), (9, 9, 9))],
    )

    def sees_all(matrix):
        return mock.Mock(_planes=[(0, 0, 0, 1)] * 6)

    def before(time):
        totals.append(sum(count for _, count, _ in draws))
        patch.side_effect = sees_all if len(totals) == 2 else frustum

    totals, frustum = [], procedural_culling.Frustum
    with mock.patch.object(procedural_culling, "Frustum") as patch:
        culled, whole = frames_of(props, (1, 1), world, before=before)
    assert sum(count for _, count, _ in draws) - totals[1] == 200 * (6 + 6 + 1 + 1) > 3 * totals[1]
    assert culled.std() > 0.05
    assert np.array_equal(culled, whole)


def test_what_is_still_is_worked_out_once_and_again_when_its_uniforms_change(make, passes):
    declared = "uniform float width, lift, lean;\n"
    still = make(
        declared
        + PLACEMENT % "c.position.y = lift"
        + SHAPE % "v.position.x *= width"
        + ANIMATE % "v.position.x += lean * t",
        uniforms={"width": 1.0, "lift": 0.0},
    )
    counts, changes = [], {1: {"lean": 0.25}, 2: {"lift": 1.0}, 3: {"width": 2.0}}

    def before(time):
        counts.append((passes.count("shapes"), passes.count("copies")))
        still.uniforms |= changes.get(time, {})

    light = picture(still, times=range(6), before=before)
    assert counts == [(0, 0), (1, 1), (1, 1), (1, 2), (2, 3), (2, 3)]
    assert box_of(light) == (36, 64, 40, 56)

    passes.clear()
    moving = make(PLACEMENT % "c.position.y = t" + SHAPE % "v.position *= 2.0")
    picture(moving, times=range(3))
    assert (passes.count("shapes"), passes.count("copies")) == (1, 3)


@pytest.mark.slow
def test_it_draws_the_same_in_a_second_window(make):
    mesh = make(PLACEMENT % SCATTER + SHAPE % BALL, grid=(5, 4), count=50)
    first = picture(mesh)
    assert first.any()
    assert np.array_equal(first, picture(mesh))


@pytest.mark.slow
def test_variants_are_taken_in_turn_and_data_reaches_the_surface(make):
    mesh = make(
        PLACEMENT % "c.position.x = float(c.index - 4998); c.data.y = 7.0"
        + SHAPE % "v.data.x = float(v.copy)"
        + ANIMATE % "v.data.x += 0.5"
        + SURFACE
        % "s.color = vec3(vertex_data.x, copy_data.y, s.copy - 4990 + int(fwidth(s.uv.x)))",
        count=5000,
        variants=3,
    )
    assert picture(mesh)[32, [16, 32, 48]].tolist() == [[2.5, 7, 7], [0.5, 7, 8], [1.5, 7, 9]]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["block", "texture"])
def test_placement_follows_a_block_or_a_texture_and_the_eye(make, source):
    block, sites = mc.UniformBlock("Sites", "vec4 site;"), mc.Texture((1, 1), "rgba32f")
    options = {"blocks": [block], "defines": {"SITE": "site"}}
    if source == "texture":
        options = {"uniforms": {"sites": sites}, "defines": {"SITE": "texture(sites, vec2(0))"}}
    code = PLACEMENT % "c.position.xy = vec2(SITE.x, eye_position.z / 10.0)"
    mesh = make(f"uniform sampler2D sites;\n{code}" + SURFACE % "s.color = SITE.xxx", **options)

    def before(time):
        block["site"] = time, 0, 0, 0
        sites.write(array("f", [time, 0, 0, 0]))

    lamp = mc.PointLight((0, 0, 5), (1, 1, 1))  # whose block must not take the user's place
    light = picture(mesh, times=(0, 1), before=before, world=mc.World([lamp]))
    assert (box_of(light), light.max()) == ((40, 56, 40, 56), 1)


def test_a_sculptures_bones_move_apart(make):
    with mc.HeadlessWindow((1, 1)):
        balls = [
            sculpt.ellipsoid((x, 0, 0), (0.5, 0.5, 0.5), bone) for x, bone in [(-1, 0), (1, 5)]
        ]
        dumbbell = sculpt.mesh(0.05, *balls, mirrored=False)
        mesh = make(ANIMATE % "v.position.y += float(v.bone) / 5.0", mesh=dumbbell)
        world, seen = mc.World(), []

        def draw(frame):
            frame.look(FRONT, taa=False)
            world.draw(frame, [mc.Prop(mesh, UNLIT)])
            seen.append(np.reshape(frame.target.color.read(), (SIDE, SIDE, 4))[..., :3])

        with mc.Target((SIDE, SIDE)) as target, LoadedShow(mc.Show(draw)) as loaded:
            loaded.draw(target, FrameInfo(time=0))
    assert box_of(seen[0][:, :32]) == (8, 24, 24, 40)
    assert box_of(seen[0][:, 32:]) == (8, 24, 40, 56)


def test_blended_copies_go_from_far_to_near(make):
    code = "c.position.z = float(c.index * 2 % 3); c.color.rgb = mat3(1.0)[c.index]"
    glass = mc.Material((1, 1, 1), unlit=True, blend="alpha", alpha=0.5)
    assert picture(make(PLACEMENT % code, count=3), glass)[32, 32].tolist() == [0.125, 0.5, 0.25]


def test_a_materials_own_surface_paints_it(make, write):
    paint = write("paint.glsl", "#include <surface.glsl>\n" + SURFACE % "s.color = copy_data.xyz")
    mesh = make(PLACEMENT % "c.data.xyz = vec3(1, 2, 3)")
    assert picture(mesh, mc.Material(surface=paint, unlit=True))[32, 32].tolist() == [1, 2, 3]


def test_a_grid_halves_with_its_size_on_the_screen_down_to_three_cells(make, draws):
    # Its sphere is 1.41 across, which is 22.6 pixels at a scale of 1. Its 32 rows need 64.
    mesh = make(PLACEMENT % "c.scale = 2.8 / exp2(t)", grid=(6, 32), cell_px=2)
    boxes = [*map(box_of, frames_of([mc.Prop(mesh, UNLIT)], range(5)))]
    assert [each[2] // 2 for each in draws] == [6 * 32, 6 * 16, 6 * 8, 6 * 4, 6 * 4]
    assert [right - left for left, right, *_ in boxes] == [44, 22, 12, 6, 2]


@pytest.mark.slow
@pytest.mark.parametrize("base", ["grid", "mesh"])
def test_no_level_pops(make, draws, base):
    """The size stays, and `cell_px` takes it through its levels, a hair to each side of each."""
    bumps = "v.position *= 1.3 + 0.2 * sin(7.0 * v.position.y) * sin(5.0 * v.position.x)"
    options = (
        {"grid": (37, 22)} if base == "grid" else {"mesh": mc.GpuMesh(mc.mesh.icosphere(1, 4))}
    )
    code = SHAPE % f"{BALL * (base == 'grid')}; {bumps}" + PLACEMENT % "c.radius = 2.0"
    mesh = make(code + NORMALS, **options)
    steps = [2**level * side for level in (1, 2, 3) for side in (0.999, 1.001)]

    def before(time):
        mesh.cell_px = steps[int(time)] * SIDE / mesh._levels.cells

    seen = frames_of([mc.Prop(mesh, UNLIT)], range(6), before=before)
    triangles = [each[2] for each in draws]
    for at in 0, 2, 4:
        assert triangles[at + 1] < 0.6 * triangles[at]
        assert (abs(seen[at + 1] - seen[at]).max(axis=2) > 0.05).sum() <= 6
    assert (abs(seen[4] - seen[0]).max(axis=2) > 0.05).sum() > 500
    assert seen[5][24:40, 24:40].any(axis=2).all(), "it has no cracks"


@pytest.mark.slow
def test_a_save_is_followed_even_if_it_adds_or_removes_a_function(make):
    mesh = make(SHAPE % "v.position *= 2.0")
    edits = {1: SHAPE % "v.position *= 3.0" + SURFACE % "s.color *= 2.0", 2: ""}

    def before(time):
        if time in edits:
            mesh._file.write_text(f"#include <procedural.glsl>\n{edits[time]}")
            for each in [*mc.gl.context.current_context().resources]:
                if isinstance(each, BaseProgram):
                    each.reload()

    seen = frames_of([mc.Prop(mesh, UNLIT)], range(3), before=before)
    assert [(box_of(light)[0], light.max()) for light in seen] == [(16, 1), (8, 2), (24, 1)]


def test_a_function_under_a_false_if_does_not_count(make):
    mesh = make(
        f"#if 0\n{SHAPE % 'v.position *= 2.0'}#endif\nfloat placement_of(int n) {{ return 1.0; }}"
    )
    assert box_of(picture(mesh)) == (24, 40, 24, 40)


@pytest.mark.parametrize(
    ("code", "options", "message"),
    [
        ("\n" + SHAPE % "v.position = nowhere", {}, r"mesh0.glsl:3: .*nowhere"),
        ("\n\n" + SURFACE % "s.colour = vec3(1)", {}, r"mesh0.glsl:4: .*colour"),
        ("vec3 shape(vec2 uv) { return uv.xyy; }", {}, r"glsl:2: write it as void shape\(inout"),
        ("void placement(Copy c, float t) {}", {}, r"glsl:2: write it as void placement\(inout"),
        (SHAPE % "v.position /= 1.0 - v.uv.y", {}, r"copy 0 a NaN or an infinity at uv \(0, 1\)"),
        (PLACEMENT % "c.scale /= float(c.index - 2)", {"count": 4}, "gives copy 2 a NaN"),
        (
            SHAPE % "v.position.z = float(v.copy)",
            {"count": 2**20, "grid": (2, 2)},
            "fewer variants",
        ),
    ],
)
def test_a_fault_in_the_file_is_named(make, code, options, message):
    with pytest.raises(mc.ShaderError, match=message):
        picture(make(code, **options))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"grid": None}, "either grid"),
        ({"grid": (1, 1), "mesh": 3}, "either grid"),
        ({"grid": 4}, "grid must be"),
        ({"grid": (0, 4)}, "each side of grid"),
        ({"grid": (1.5, 4)}, "each side of grid"),
        ({"mesh": "box"}, "mesh must be a GpuMesh"),
        ({"count": 0}, "count must be"),
        ({"count": 3, "variants": 4}, "variants must be"),
        ({"cell_px": -1}, "cell_px must be"),
        ({"blocks": [1]}, "blocks must be"),
        ({"defines": {"a b": 1}}, "cannot write"),
    ],
)
def test_bad_arguments(make, options, message):
    with pytest.raises(mc.ArgumentError, match=message):
        make("", **options)


def test_a_mesh_or_a_material_that_cannot_serve_is_refused(make):
    with pytest.raises(mc.ArgumentError, match="no vertices of its own"):
        make("", mesh=mc.GpuMesh.grid(2, 2))
    box = mc.GpuMesh(mc.mesh.box())
    box.set_instances(mc.records(mc.Instance, 2))
    with pytest.raises(mc.ArgumentError, match="has instances"):
        make("", mesh=box)
    with pytest.raises(mc.ArgumentError, match="its own vertex shader"):
        picture(make(""), mc.Material(vertex="mine.vert"))


PRODUCTION = """import microcosm64 as mc
WIND = mc.UniformBlock("Wind", "float gust;")
def plant(name, **options):
    return mc.ProceduralMesh(name, count=40, blocks=[WIND], uniforms={"size": 0.4}, **options)
class Garden(mc.Scene):
    def load(self):
        ball = mc.sculpt.mesh(0.2, mc.sculpt.ellipsoid((0, 0, 0), (1, 1, 1)))
        self.props = [
            mc.Prop(plant("leaf.glsl", grid=(4, 9), defines={"RED": 0.9}), mc.Material(cutout=0.5)),
            mc.Prop(plant("leaf.glsl", mesh=ball, defines={"RED": 0.1}), mc.Material()),
        ]
        self.wide = mc.Prop(plant("leaf.glsl", grid=(1, 1), defines={"RED": 0.5}), mc.Material())
        self.light = mc.Daylight(shadow=mc.SunShadow(size=64))
    def draw(self, frame):
        frame.look(mc.Camera((0, 0, 8)))
        WIND["gust"] = frame.time
        self.light.draw(frame, self.props + [self.wide] * (frame.aspect > 10))
show = mc.Show(Garden(), duration=0.3)
"""
LEAF = (
    "#include <procedural.glsl>\nuniform float size;\n"
    + PLACEMENT % f"{SCATTER}; c.position *= size"
    + SHAPE % "v.position.z += v.uv.y * random4(v.copy, 1).x * size; v.data.xy = v.uv"
    + ANIMATE % "v.position.x += 0.1 * sin(t + gust + float(v.bone))"
    + SURFACE
    % "if (dFdx(s.uv.x) > 9.0) discard; s.color.r = RED; s.alpha = fract(4.0 * vertex_data.y)"
)


def test_its_glsl_passes_the_reference_compiler(write, tmp_path):
    write("leaf.glsl", LEAF)
    with linked_shaders() as shaders:
        tools.snapshot(write("main.py", PRODUCTION), size=(32, 18))
    ours = [each for each in shaders if "random4" in each[1]]
    assert len(ours) >= 12
    assert_glslang_takes(ours, tmp_path)


@pytest.mark.slow
def test_it_draws_with_opengl_4_1(write):
    write("leaf.glsl", LEAF)
    flags = "-o", "a.mp4", "--size", "64x36", "--fps", 10
    result = run("microcosm", "render", write("main.py", PRODUCTION), *flags, env=AS_A_MAC)
    assert [frame.std() > 5 for frame in decode("a.mp4")] == [True] * 3, result.stderr


@pytest.mark.slow
def test_it_packs_even_if_only_another_screen_shows_it(write, monkeypatch):
    write("leaf.glsl", LEAF)
    source = tools.Source(write("main.py", PRODUCTION))
    rehearsal = rehearse(source)
    payload = payload_of(source, rehearsal)
    file = launcher.uncompressed(bytes(payload))
    assert not fault_in(file, payload.check, rehearsal)
    monkeypatch.setattr("microcosm64.tools.packer.rehearsal.WIDE_SIZE", (640, 32))
    assert not fault_in(file, payload.check, rehearse(tools.Source("main.py")))
