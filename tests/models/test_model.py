"""A model's nodes, animations, cameras and materials, and a model file as a source."""

from math import cos, pi, sin

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

from lit import at, floor, matte, stage
from model_files import SAMPLES, SQUARE_UVS, Gltf, png, with_everything
from support import assert_glslang_takes, linked_shaders, run

UNLIT = {"extensions": {"KHR_materials_unlit": {}}}
QUARTERS = [[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [128, 128, 128]]]
RED, GREEN, BLUE, GREY = (1, 0, 0), (0, 1, 0), (0, 0, 1), (0.216,) * 3
CORNERS = (-2, -2), (2, -2), (-2, 2), (2, 2)
"""Of the floor, in the order of `QUARTERS`."""


def about_y(angle):
    return 0, sin(angle / 2), 0, cos(angle / 2)


def plain(**more):
    """Lambert's, with no highlight."""
    pbr = {"metallicFactor": 0} | more.pop("pbr", {})
    layers = {"KHR_materials_ior": {"ior": 1}} | more.pop("extensions", {})
    return {"pbrMetallicRoughness": pbr, "extensions": layers, **more}


@pytest.fixture
def load(write):
    files = iter(range(99))
    return lambda gltf, **options: mc.Model(write(f"{next(files)}.glb", gltf.glb()), **options)


@pytest.fixture
def seen(load):
    """The linear light at four points of a model that lies on the floor."""
    with stage(16) as light:

        def seen(gltf, world=None, place=mc.Mat4(), under=()):  # noqa: B008
            props = [*under, *load(gltf).props(0, place)]
            picture = light(world or mc.World(environment=(1, 1, 1)), props)
            return np.array([at(picture, *each)[:3] for each in CORNERS])

        yield seen


def test_a_child_goes_with_its_parent_and_all_go_with_the_place(load):
    gltf = Gltf()
    child = gltf.add("nodes", name="arm", mesh=gltf.mesh(), translation=[1, 0, 0])
    parent = gltf.add("nodes", children=[child], rotation=about_y(pi / 2), scale=[2, 2, 2])
    gltf.add("nodes", name="arm", mesh=0, children=[parent], matrix=mc.Mat4.translation((0, 5, 0)))
    model = load(gltf)
    outer, inner = model.props(place=mc.Mat4.translation((10, 0, 0)))
    assert outer.mesh is inner.mesh
    assert inner.model.point((0, 0, 1)) == pytest.approx((12, 5, -2))
    assert model.node("arm.2").point((0, 0, 0)) == pytest.approx((0, 5, -2))
    assert np.array(model.bounds) == pytest.approx(np.array([(-8, 5, -10), (8, 5, 6)]))
    assert model.fit(4).point(model.bounds[1]) == pytest.approx((2, 0, 2))


@pytest.mark.parametrize(
    ("interpolation", "values", "wanted"),
    [
        ("STEP", [1, 5], 1),
        ("LINEAR", [1, 5], 2),
        # The keys and the slopes of x = t^3, with two tangents that are never used.
        ("CUBICSPLINE", [99, 1, 3, 27, 27, 99], 1.5**3),
    ],
)
def test_keyframes_blend_as_the_file_says_and_loop_or_hold(load, interpolation, values, wanted):
    gltf = Gltf()
    gltf.animate(gltf.square(), "translation", [1, 3], [(x, 0, 0) for x in values], interpolation)
    looping, once = load(gltf), load(gltf, loop=False)
    assert [looping.props(t)[0].model[12] for t in (0.5, 1.5, 4.5)] == [1, wanted, wanted]
    assert (once.duration, once.props(4.5)[0].model[12]) == (3, 27 if values[2:] else 5)


def test_a_rotation_goes_the_short_way_at_a_steady_rate(load):
    gltf = Gltf()
    gltf.animate(gltf.square(), "rotation", [0, 4], [about_y(0), about_y(2 + 2 * pi)])
    assert load(gltf).node("0", 1) == pytest.approx(mc.Mat4.rotation((0, 1, 0), 0.5), abs=1e-6)


def test_animations_play_together_unless_they_are_alternatives(load):
    gltf = Gltf()
    first, second = gltf.square(), gltf.square()
    for node, name, end in (first, "walk", 2), (first, "run", 9), (second, "wave", 4):
        gltf.animate(node, "translation", [0, end], [(0, 0, 0), (36, 0, 0)], name=name)
    model = load(gltf)
    assert (model.animations, model.duration) == ({"walk": 2, "run": 9, "wave": 4}, 4)
    assert [prop.model[12] for prop in model.props(1)] == [18, 9]
    assert [prop.model[12] for prop in model.props(1, animation="run")] == [4, 0]
    with pytest.raises(mc.ArgumentError, match=r"no animation 'wlk' \(did you mean 'walk'"):
        model.props(animation="wlk")
    with pytest.raises(mc.ArgumentError, match="the model has no cameras"):
        model.camera()


def test_a_camera_looks_down_its_nodes_minus_z_and_moves_with_it(load):
    gltf = Gltf()
    gltf.square()
    lens = gltf.add("cameras", perspective={"yfov": 0.5, "znear": 0.25, "zfar": 50})
    node = gltf.add("nodes", name="Shot", camera=lens, rotation=about_y(pi / 2), scale=[9, 9, 9])
    gltf.animate(node, "translation", [0, 2], [(0, 0, 0), (0, 6, 0)])
    model = load(gltf)
    camera = model.camera("Shot", 1, mc.Mat4.scaling(2))
    found = *camera.position, *camera.target, *camera.up, camera.fov_y, camera.near, camera.far
    assert found == pytest.approx((0, 6, 0, -2, 6, 0, 0, 1, 0, 0.5, 0.5, 100))
    assert model.camera() == model.camera("Shot")


def test_gltfs_factors_and_extensions_become_a_materials_fields(load):
    gltf = Gltf()
    layers = {
        "clearcoat": {"clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 0.25},
        "transmission": {"transmissionFactor": 0.75},
        "ior": {"ior": 1.33},
        "iridescence": {"iridescenceFactor": 1, "iridescenceThicknessMaximum": 320},
        "emissive_strength": {"emissiveStrength": 8},
    }
    extensions = {f"KHR_materials_{name}": layers[name] for name in layers}
    pbr = {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "roughnessFactor": 0.6}
    more = {"emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "doubleSided": True}
    gltf.square({"name": "m", "pbrMetallicRoughness": pbr, "extensions": extensions, **more})
    wanted = {"color": (0.1, 0.2, 0.3), "alpha": 0.4, "roughness": 0.6, "metallic": 1}
    wanted |= {"emission": (8, 4, 0), "cutout": 0.5, "two_sided": True, "ior": 1.33}
    wanted |= {"clearcoat": 0.5, "clearcoat_roughness": 0.25, "transmission": 0.75}
    wanted |= {"thin_film": 320, "thin_film_ior": 1.3, "blend": None}
    model = load(gltf)
    assert {name: getattr(model.materials["m"], name) for name in wanted} == wanted
    model.materials["m"] = other = mc.Material()
    assert model.props()[0].material is other


@pytest.mark.parametrize(
    ("transform", "wanted"),
    [
        ({}, [RED, GREEN, BLUE, GREY]),
        ({"offset": [0.5, 0], "scale": [1, 0.5]}, [GREEN, RED, GREEN, RED]),
        # u' = v and v' = 1 - u, by the extension's matrix.
        ({"rotation": pi / 2, "offset": [0, 1]}, [BLUE, RED, GREY, GREEN]),
    ],
)
def test_a_texture_is_upright_srgb_and_transformed(seen, transform, wanted):
    gltf = Gltf()
    paint = gltf.texture(QUARTERS, extensions={"KHR_texture_transform": transform})
    gltf.square(plain(pbr={"baseColorTexture": paint}, **UNLIT))
    assert seen(gltf, mc.World()) == pytest.approx(np.array(wanted), abs=0.003)


def test_vertex_colours_multiply_the_colour_and_the_alpha(seen):
    gltf = Gltf()
    material = plain(pbr={"baseColorFactor": [1, 0.5, 1, 1]}, alphaMode="BLEND", **UNLIT)
    gltf.square(material, COLOR_0=[(0.5, 1, 0, 0.75)] * 4)
    assert seen(gltf, mc.World(environment=BLUE))[0] == pytest.approx(
        (0.375, 0.375, 0.25), abs=0.003
    )


@pytest.mark.parametrize("uv_set", [0, 1])
def test_an_occlusion_map_dims_only_ambient_light_by_its_own_uv(seen, uv_set):
    gltf = Gltf()
    occlusion = gltf.texture([[0, 255]], texCoord=uv_set, strength=0.6)
    material = plain(pbr={"baseColorTexture": gltf.texture([[255]])}, occlusionTexture=occlusion)
    gltf.square(material, TEXCOORD_1=[(1 - u, v) for u, v in SQUARE_UVS])
    world = mc.World([mc.Sun((0, 1, 0), GREEN, shadow=False)], RED)
    left, right = seen(gltf, world)[:2][:: -1 if uv_set else 1]
    assert (*left, *right) == pytest.approx((0.4, 1, 0, 1, 1, 0), abs=0.02)


@pytest.mark.slow
def test_a_normal_maps_green_leans_to_the_pictures_top_by_its_scale(seen):
    gltf = Gltf()
    gltf.square(plain(normalTexture=gltf.texture([[[128, 185, 242]]], scale=2)))
    world = mc.World([mc.Sun((0, 1, -1), (1, 1, 1), shadow=False)])
    assert seen(gltf, world)[0] == pytest.approx((1, 1, 1), abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("scale", [1, 3])
def test_glass_has_its_attenuation_colour_wherever_it_is_placed(seen, scale):
    gltf = Gltf()
    volume = {
        "thicknessFactor": 0.25,
        "attenuationDistance": 0.5,
        "attenuationColor": [1, 0.5, 0.2],
    }
    layers = {
        "KHR_materials_transmission": {"transmissionFactor": 1},
        "KHR_materials_volume": volume,
    }
    mesh = gltf.mesh(material=plain(pbr={"roughnessFactor": 0}, extensions=layers))
    gltf.add("nodes", mesh=mesh, scale=[2, 2, 2])
    found = seen(gltf, place=mc.Mat4.scaling(scale), under=[floor(matte(unlit=True), -5)])
    assert found[0] == pytest.approx((1, 0.5, 0.2), abs=0.02)


def test_its_glsl_passes_the_reference_compiler(seen, tmp_path):
    with linked_shaders() as shaders:
        seen(with_everything(), mc.World([mc.Sun((0, 1, 0), RED)]))
    assert any("mc_apply_model(s)" in str(each) for each in shaders)
    assert_glslang_takes(shaders, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "scale"), [((48, 27), 1e-4), ((27, 48), 1e4)])
def test_a_model_file_is_framed_whatever_its_size_and_wherever_it_goes(write, size, scale):
    gltf = Gltf()
    child = gltf.square(plain(pbr={"baseColorFactor": [1, 0, 0, 1]}))
    gltf.animate(child, "translation", [0, 8], [(0, 0, 0), (0, 9, 0)])
    gltf.add("nodes", children=[child], scale=[scale] * 3, translation=[50 * scale, 0, 0])
    show = tools.Source(write("a.glb", gltf.glb())).load()
    with mc.HeadlessWindow(size) as window, LoadedShow(show) as loaded:
        for time in 0, 3.7, 7.9:
            loaded.draw(window.output, FrameInfo(time=time))
            pixels = np.array(window.read(), int).reshape(*size[::-1], 4)
            is_model = pixels[..., 0] > pixels[..., 2] + 100
            assert is_model[1:-1, 1:-1].sum() == is_model.sum() > 8


def test_a_model_source_knows_its_files_and_takes_no_shader_options(write):
    files = [write("a.mtl", "newmtl m\nmap_Kd a.png"), None, write("a.png", png(QUARTERS))]
    files[1] = write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
    source = tools.Source("a.obj")
    assert source.files() == source.files() == files
    assert mc.turntable(mc.Model(files[1])).duration == 8
    with pytest.raises(mc.SourceError, match=r"a\.obj is a model"):
        tools.Source("a.obj", hdr=True)


def test_the_command_reports_a_damaged_model_in_one_line(write):
    write("a.glb", SAMPLES["a.glb"][:99])
    result = run("microcosm", "sheet", "a.glb", "-o", "a.png")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "cannot read the model a.glb: it is cut short" in result.stderr


@pytest.mark.slow
def test_a_model_file_packs_with_no_reader(write):
    """`pack` plays the file that it makes, and refuses one whose picture differs."""
    packed = tools.pack(write("a.glb", SAMPLES["a.glb"]), "out", quick=True)
    held = {share.name.rpartition("/")[2] for share in packed.shares}
    assert {"model_parts.py", "model_surface.glsl"} <= held
    assert not held & {"reader.py", "gltf.py", "daylight.py"}


@pytest.mark.slow
def test_a_model_that_is_over_the_limit_says_how_to_fit_it(write):
    with pytest.raises(mc.PackError, match="To make the model smaller") as refusal:
        tools.pack(write("a.glb", SAMPLES["a.glb"]), "out", limit=2000)
    advised = write("a.py", "\n".join(str(refusal.value).splitlines()[-2:]))
    with pytest.raises(mc.PackError, match="fewer bits and texels"):
        tools.pack(advised, "out", limit=2000)
