import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools import snapshot

DOWN = mc.Camera((0, 10, 0), up=(0, 0, -1), fov_y=0.6)
SKY = dict.fromkeys(("sky_color", "horizon_color", "ground_color"), (0.1, 0.1, 0.1))


def light_of(draw, times=(0,), texture="color"):
    """The scene's own texture after the last frame's drawing, as rows from the bottom."""
    seen = []

    def scene(frame):
        frame.look(DOWN)
        draw(frame)
        seen.append(np.reshape(getattr(frame.target, texture).read(), (64, 64, 4)))

    with mc.HeadlessWindow((64, 64)) as window, LoadedShow(mc.Show(scene)) as loaded:
        for time in times:
            loaded.draw(window.output, FrameInfo(time=time))
    return seen[-1]


def yard(**options):
    paper = mc.Material((1, 1, 1), roughness=1)
    floor, block = mc.GpuMesh(mc.mesh.plane(20)), mc.GpuMesh(mc.mesh.box())
    day = mc.Daylight(
        (1, 1, 0), sun_color=(2, 2, 2), fog=0, shadow=mc.SunShadow(5, size=512, **options), **SKY
    )
    return day, lambda z=0.0: [
        mc.Prop(floor, paper),
        mc.Prop(block, paper, mc.Mat4.translation((0, 1.5, z))),
    ]


def test_sunlight_shadow_and_the_skys_share():
    day, props = yard()
    light = light_of(lambda frame: day.draw(frame, props()))
    lit, shaded = light[32, 48], light[32, 16]
    assert (shaded[0], shaded[3]) == (pytest.approx(0.1, abs=0.02), 1)
    assert lit[0] - shaded[0] == pytest.approx(2 * 0.5**0.5, rel=0.02)
    assert lit[3] == pytest.approx(shaded[0] / lit[0], rel=0.02)
    assert np.ptp(light[:, 42:, 0]) < 0.02, "a floor does not shadow itself"


@pytest.mark.parametrize("still", [False, True])
def test_a_still_shadow_is_drawn_once_in_each_window(still):
    day, props = yard(still=still)
    for _ in range(2):
        light = light_of(lambda frame: day.draw(frame, props(2 * frame.time)), (0, 1))
        assert (light[32, 16, 0] < 0.2) == still


def test_fog_takes_a_thing_to_the_skys_colour():
    day, props = yard()
    day.fog = 0.1
    assert light_of(lambda frame: day.draw(frame, props()))[32, 40, 0] == pytest.approx(
        0.11 + 2**0.5 / np.e, abs=0.02
    )


@pytest.mark.parametrize("as_instance", [False, True])
def test_props_and_instances_write_their_motion_except_after_a_jump(as_instance):
    day, props = yard()

    def draw(frame):
        moved = props(0.0 if as_instance else 30 * frame.time)
        if as_instance:
            moved[1].mesh.set_instances(
                np.array([*mc.Mat4.translation((0, 0, 30 * frame.time)), 1, 1, 1, 0], "f4")
            )
        day.draw(frame, moved)

    motion = light_of(draw, (0, 0.01), "motion")
    assert motion[30, 32, :3].tolist() == pytest.approx([0, 0.3 / (16 * np.tan(0.3)), 8], abs=0.002)
    assert not motion[5, 5, :2].any()
    assert not light_of(draw, (0.02, 0.01), "motion")[..., :2].any()


def test_the_picture_copy_holds_what_was_drawn_so_far():
    behind, copies = mc.PictureCopy(), []

    def draw(frame):
        frame.look(DOWN, clear=(4, 2, 1))
        texture = behind.take(frame)
        frame.target.clear()
        copies.append(texture.read().tolist())

    assert not snapshot(draw, size=(2, 1)).getbbox()
    assert copies == [[4, 2, 1, 1] * 2]


def lone_prop(make_props):
    day = mc.Daylight(shadow=mc.SunShadow(size=64))
    box = mc.GpuMesh(mc.mesh.box())

    def draw(frame):
        frame.look(mc.Camera((2, 2, 3)))
        day.draw(frame, make_props(box, mc.Material((1, 0, 0))))

    return np.asarray(snapshot(draw, size=(48, 32)), int)


def test_a_mirrored_prop_and_a_generator_of_props_draw_as_plain_ones_do():
    plain = lone_prop(lambda *parts: [mc.Prop(*parts)])
    mirrored = lone_prop(lambda *parts: iter([mc.Prop(*parts, mc.Mat4.scaling((-1, 1, 1)))]))
    assert abs(plain - mirrored).mean() < 0.5 < abs(plain - lone_prop(lambda *_: [])).mean()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda box, red: [mc.Prop(mc.mesh.box(), red)], "mesh must be a GpuMesh"),
        (lambda box, red: [mc.Prop(box, (1, 0, 0))], "must be a Material"),
        (lambda box, red: [mc.Prop(box, red, np.eye(4))], "must be a Mat4"),
        (lambda box, red: mc.Prop(box, red), "list of props"),
        (lambda box, red: setattr(red, "colour", (1, 1, 1)), "a field of Material"),
        (lambda box, red: setattr(red, "metallic", 7), "metallic must be"),
        (lambda box, red: mc.Material(uniforms={"roughness": 1}), "a prop sets"),
        (lambda box, red: box.set_instances(np.zeros((5, 16), "f4")), "20 floats each"),
        (lambda box, red: mc.Mat4() * mc.Mat4(), "multiply with @"),
        (lambda box, red: mc.Mat4.trs(rotation=(0, 1, 0)), "rotation, which is a Quat"),
        (lambda box, red: mc.Mat4.perspective(60, 1, 1, 9), "in radians"),
    ],
)
def test_a_newcomers_mistake_is_named(mistake, message):
    with pytest.raises(mc.ArgumentError, match=message):
        lone_prop(mistake)


@pytest.mark.parametrize("flip", [1, -1], ids=["plain prop", "mirrored prop"])
def test_mirrored_instances_draw_as_plain_ones_do(flip):
    def light(signs):
        day, blocks = yard()[0], mc.GpuMesh(mc.mesh.box(0.4))
        models = (mc.Mat4.trs((x, 0, 0), scale=(1, 1, z)) for x, z in enumerate(signs, -2))
        blocks.set_instances(np.array([(*model, 1, 1, 1, 0) for model in models], "f"))
        prop = mc.Prop(blocks, mc.Material(), mc.Mat4.trs(scale=(1, 1, flip)))
        return light_of(lambda frame: day.draw(frame, [prop]))

    assert light([-1, 1, 1, -1, -1]) == pytest.approx(light([1] * 5), abs=0.01)
