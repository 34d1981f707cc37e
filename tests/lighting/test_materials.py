import numpy as np
import pytest

import microcosm64 as mc

from lit import DOWN, WHITE, at, block, floor, matte

CLOSE = mc.Camera((0, 0, 4), fov_y=0.52)


def ball(material):
    return mc.Prop(mc.GpuMesh(mc.mesh.icosphere(1, 4)), material)


def flat(color, **options):
    return mc.Material(color, unlit=True, **options)


def texture(*texels):
    return mc.Texture((len(texels), 1), "rgba32f", np.array(texels, "f"), filter="nearest")


@pytest.mark.parametrize(
    "layer",
    [{}, {"clearcoat": 1}, {"translucency": 0.5}, {"transmission": 1, "thickness": 1}],
    ids=str,
)
def test_a_white_furnace_stays_white(light, layer):
    world, prop = mc.World(environment=WHITE), ball(mc.Material(WHITE, **layer))
    for prop.material.metallic in 0, 0.5, 1:
        for prop.material.roughness in 0, 0.25, 0.5, 0.75, 1:
            assert abs(light(world, [prop], CLOSE)[..., :3] - 1).max() < 0.03


@pytest.mark.slow
@pytest.mark.parametrize("roughness", [0.4, 0.7, 1])
def test_a_furnace_made_of_suns_stays_white_too(light, roughness):
    """So the fits of the lobe's integral agree with the lobe itself."""
    heights, turns, sum_ = (np.arange(1024) + 0.5) / 1024, np.arange(1024) * 2.39996, 0
    ring = np.sqrt(1 - heights**2)
    ways = np.stack([ring * np.cos(turns), heights, ring * np.sin(turns)], 1)
    world, props = mc.World(), [floor(mc.Material(WHITE, metallic=1, roughness=roughness))]
    wide = mc.Camera((0, 1, 0), up=(0, 0, -1), fov_y=1.8)
    for some in ways.reshape(16, 64, 3):
        world.lights = [mc.Sun(way, [2 / 1024] * 3, shadow=False, radius=0) for way in some]
        sum_ += light(world, props, wide)[..., 0]
    assert abs(sum_ - 1).max() < 0.05
    assert sum_.mean() == pytest.approx(1, abs=0.03)


@pytest.mark.slow
def test_reflectance_follows_the_index_the_coat_and_the_film(light):
    world, prop = mc.World(environment=WHITE), floor()
    film = {"thin_film_ior": 1.5**0.5, "thin_film": 540 / 4 / 1.5**0.5}
    for options, wanted in [
        ({}, 0.04),
        ({"ior": 2}, 1 / 9),
        ({"ior": 1, "clearcoat": 0.5}, 0.02),
        (film, 0),  # a quarter-wave coating
        ({"ior": 1, "thin_film": 540 / 8, "thin_film_ior": 2}, 0.36),
    ]:
        black = mc.Material((0, 0, 0), roughness=0, **options)
        seen = at(light(world, [prop._replace(material=black)]), 0, 0)
        assert seen[1] == pytest.approx(wanted, abs=0.002), options


def test_maps_multiply_the_materials_values(light):
    world = mc.World([mc.Sun((0.2, 1, 0), WHITE, shadow=False)], (0.2, 0.2, 0.2))
    packed = texture((9, 0.5, 1, 1), (9, 1, 0, 1))
    mapped = mc.Material(WHITE, roughness=0.8, metallic=1, emission=(2, 2, 2))
    mapped.color_map = texture((1, 0.5, 0.25, 1), (0.1, 0.2, 0.3, 1))
    mapped.roughness_map = mapped.metallic_map = packed
    mapped.emission_map = texture((0, 0, 0, 1), (0.5, 0, 0, 1))
    seen = light(world, [floor(mapped, size=8)])
    halves = {
        -2: mc.Material((1, 0.5, 0.25), roughness=0.4, metallic=1),
        2: mc.Material((0.1, 0.2, 0.3), roughness=0.8, emission=(1, 0, 0)),
    }
    for x, plain in halves.items():
        assert at(seen, x, 0) == pytest.approx(at(light(world, [floor(plain)]), x, 0), rel=0.01)


@pytest.mark.slow
def test_a_normal_map_tilts_towards_u_and_v_and_triplanar_maps_go_by_length(light):
    world = mc.World([mc.Sun(way, color, shadow=False) for way, color in [
        ((1, 1, 0), (1, 0, 0)), ((0, 1, 1), (0, 1, 0))
    ]])  # fmt: skip
    mesh = mc.mesh.plane(8)
    (u_way, v_way), *_ = np.linalg.lstsq(
        np.reshape(mesh.vertices, (-1, 8))[:, 6:] - 0.5, np.reshape(mesh.vertices, (-1, 8))[:, :3]
    )
    for way, texel in (u_way / 8, (0.8, 0.5, 0.9, 1)), (v_way / 8, (0.5, 0.8, 0.9, 1)):
        normal = 0.6 * way + (0, 0.8, 0)
        seen = at(light(world, [floor(matte(normal_map=texture(texel)), size=8)]), 0, 0)
        assert seen[:2] == pytest.approx((normal[[0, 2]] + 0.8) * 0.5**0.5, abs=0.01)
    stripes = mc.Texture(
        (2, 1), "rgba8", bytes([255] * 4 + [0] * 4), filter="nearest", wrap="repeat"
    )
    paint = flat(WHITE, color_map=stripes, triplanar=True, map_scale=0.5)
    stretched = block((0, 0, 0), 1, paint)._replace(model=mc.Mat4.scaling((9, 1e-3, 5)))
    seen = light(world, [stretched])
    assert [at(seen, x + 0.5, 0)[0] for x in range(-2, 3)] == pytest.approx(
        [1, 0, 1, 0, 1], abs=0.01
    )


@pytest.mark.slow
def test_a_leaf_shines_from_behind_and_wax_where_it_is_thin(light):
    world = mc.World([mc.Sun((0, -1, 0), WHITE)])
    assert at(light(world, [floor(matte(translucency=0.4))]), 0, 0)[0] == pytest.approx(
        0.4, abs=0.01
    )
    wax = matte(subsurface=(1, 0.5, 0.1))
    seen = light(
        world, [block((x, 0, 0), (1.5, half, 3), wax) for x, half in [(-2, 0.25), (2, 0.75)]]
    )
    thin, thick = (seen[20:44, start : start + 8, :3].mean(axis=(0, 1)) for start in (12, 44))
    assert thick[:2] / thin[:2] == pytest.approx(np.exp([-1, -2]), rel=0.05)
    assert thin[0] > thin[1] > 5 * thin[2]


def test_glass_absorbs_shifts_as_a_slab_and_inverts_as_a_ball(light):
    world, halves = mc.World(), texture((1, 1, 1, 1), (0, 0, 0, 1))
    backdrop = floor(flat(WHITE, color_map=halves), y=-6, size=40)
    glass = mc.Material(WHITE, roughness=0, transmission=1, thickness=2, absorption=(0, 0.5, 1))
    seen = light(world, [backdrop, floor(glass)])
    assert at(seen, -1, 0)[:3] == pytest.approx(0.96 * np.exp([0, -1, -2]), rel=0.01)

    glass.absorption, aslant = (0, 0, 0), mc.Camera((-14, 8, 0), (0, -6, 0), fov_y=0.2)
    edges = [
        (light(world, [backdrop, *p], aslant)[:, 32, 0] > 0.5).sum() for p in ([], [floor(glass)])
    ]
    shift = 2 * np.sin(np.pi / 4 - (bent := np.arcsin(0.5**0.5 / 1.5))) / np.cos(bent)
    assert edges[1] - edges[0] == pytest.approx(shift / (14 * 2**0.5 * np.tan(0.1)) * 32, abs=1.5)

    seen = light(world, [backdrop, ball(glass)])[..., 0]
    assert [round(at(seen, x, 0)) for x in (-2, -0.3, 0.3, 2)] == [1, 0, 1, 0]


def test_blended_props_are_sorted_and_glass_shows_glass(light):
    red, green = (flat(color, blend="alpha", alpha=0.5) for color in [(1, 0, 0), (0, 1, 0)])
    props = [floor(red, 3), floor(flat((0, 0, 1), blend="add"), 2), floor(green, 1), floor()]
    world = mc.World(environment=WHITE)
    for order in props, props[::-1]:
        assert at(light(world, order), 0, 0).tolist() == pytest.approx([0.75, 0.5, 0.75, 0.25])
    panes = [floor(mc.Material([0.5] * 3, ior=1, transmission=1), y) for y in (2, 1, 3)]
    assert at(light(world, [*panes, floor()]), 0, 0)[0] == pytest.approx(1 / 8, rel=0.01)


def test_a_surface_function_fills_in_the_surface(light, write):
    code = """#include <surface.glsl>
    uniform float slope;
    void surface(inout Surface s) {
        s.color *= vec3(s.uv.x, 1.0, 0.0);
        s.bump = slope * s.position.x;
        s.emission.b = s.local_position.z;
    }"""
    material = matte(surface=write("own.glsl", code), uniforms={"slope": 0.75})
    world = mc.World([mc.Sun((-0.6, 0.8, 0), WHITE, shadow=False)])
    seen = at(light(world, [floor(material, size=8)]), 2.06, 1.06)
    assert seen[:3] == pytest.approx([0.758, 1, 1.06], abs=0.01)


def test_an_error_in_a_surface_gives_the_users_own_line(light, write):
    file = write(
        "bad.glsl", "#include <surface.glsl>\nvoid surface(inout Surface s) {\n s.hue = 1; }"
    )
    with pytest.raises(mc.ShaderError, match=r"bad\.glsl:3"):
        light(mc.World(), [floor(matte(surface=file))])


@pytest.mark.slow
def test_a_marched_ball_is_lit_hidden_and_shadowed_as_a_meshs_is(light, write):
    code = """#include <surface.glsl>
    void surface(inout Surface s) {
        float along = dot(s.position, s.view);
        float inside = 1.0 - dot(s.position, s.position) + along * along;
        s.alpha = step(0.0, inside);
        s.normal = s.position -= s.view * (along - sqrt(max(inside, 0.0)));
    }"""
    marched = block((0, 0, 0), 1.2, matte(surface=write("ball.glsl", code), marched=True))
    world, ground = mc.World([mc.Sun((-1, 1, 0), WHITE)], (0.1, 0.1, 0.1)), floor(y=-0.5)
    ours, theirs, bare = (
        light(world, [ground, *p], DOWN) for p in ([marched], [ball(matte())], [])
    )
    assert abs(ours - theirs)[..., 0].sum() < 0.05 * abs(bare - theirs)[..., 0].sum()


class Ice(mc.Material):
    """As it may have been written before a Material had these names."""

    thickness, unlit = "thin", True

    def __init__(self):
        self.blend = "screen"
        super().__init__((0.2, 0.4, 0.8), roughness=0.3)
        self.ior, self.transmission, self.alpha = 1.31, 0.9, 128

    @property
    def reflections(self):
        return 3


def test_a_subclass_keeps_its_own_attributes_and_its_look_unless_it_asks_for_a_layer(light):
    class Varnished(mc.Material):
        pass

    world, ice = mc.World([mc.Sun((0, 1, 0.1), WHITE)], (0.1, 0.1, 0.1)), Ice()
    assert (ice.blend, ice.thickness, ice.ior, ice.reflections) == ("screen", "thin", 1.31, 3)
    ice.metallic = 0.5
    plain = mc.Material((0.2, 0.4, 0.8), roughness=0.3, metallic=0.5)
    assert (light(world, [floor(ice)]) == light(world, [floor(plain)])).all()
    with pytest.raises(mc.ArgumentError, match="roughness"):
        ice.roughness = 2

    varnished = Varnished(clearcoat=1)
    varnished.ior = 2
    same = mc.Material(clearcoat=1, ior=2)
    assert (light(world, [floor(varnished)]) == light(world, [floor(same)])).all()
    with pytest.raises(mc.ArgumentError, match="ior"):
        varnished.ior = 9
