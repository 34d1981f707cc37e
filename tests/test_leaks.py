"""The fixture that looks for leaks finds them, and lets the window close what no one else owns."""

from contextlib import suppress
from unittest import mock

import pytest

import microcosm64 as mc
from microcosm64.gl.context import Resource, ResourceGroup
from microcosm64.gl.table import returned
from microcosm64.show.loaded_show import LoadedShow


class Busy(mc.Scene):
    def load(self):
        self.sampler = mc.Sampler()

    def draw(self, frame): ...


def taken(faults):
    found = set(faults)
    faults.clear()
    return found


@pytest.mark.parametrize(
    ("kind", "argument", "forgotten"),
    [
        (mc.Target, lambda: (1, 1), "_Attachment"),
        (mc.GpuMesh, mc.mesh.box, "Buffer"),
        (mc.Renderer, lambda: (8, 8), "SceneTarget"),
        (LoadedShow, lambda: mc.Show(Busy()), "Sampler"),
    ],
    ids=["target", "mesh", "renderer", "stage"],
)
def test_an_owner_that_forgets_an_object_is_named(gl_faults, kind, argument, forgotten):
    class Careless(kind):
        def close(self):
            if isinstance(self, Resource):
                Resource._free(self)

    with mc.HeadlessWindow((1, 1)):
        kind(argument()).close()
    assert gl_faults == []
    with mc.HeadlessWindow((1, 1)):
        Careless(argument()).close()
    assert f"a Careless was closed, but not the {forgotten} that it made" in taken(gl_faults)


def test_a_player_that_drops_its_old_stage_is_named(gl_faults):
    with mc.HeadlessWindow((1, 1)) as window, mc.Player(mc.Show(Busy()), window) as player:
        player._loaded.close = lambda: None
        player.switch_to(mc.Show(Busy()))
    assert taken(gl_faults) == {"a Player was closed, but not the Sampler that it made"}


def test_a_constructor_that_fails_must_close_what_it_made(gl_faults):
    class Careless(ResourceGroup):
        def __init__(self):
            mc.Sampler()
            raise ValueError

    with mc.HeadlessWindow((1, 1)), suppress(ValueError):
        Careless()
    assert taken(gl_faults) == {"Careless() failed, and left the Sampler that it made"}
    with suppress(ValueError), mc.HeadlessWindow((1, 1)):
        Careless()
    assert gl_faults == []


def test_an_object_that_only_the_driver_knows_is_found(gl_faults):
    with mc.HeadlessWindow((1, 1)):
        name = returned(mc.GL.GenBuffers, 1)
        mc.GL.BindBuffer(mc.GL.COPY_WRITE_BUFFER, name)
    assert taken(gl_faults) == {f"nothing deleted Buffer {name}"}


def test_the_window_may_close_what_a_test_made(gl_faults):
    with mc.HeadlessWindow((1, 1)):
        mc.Renderer((8, 8))
    assert gl_faults == []


@pytest.mark.parametrize(
    "make",
    [
        lambda: mc.GpuMesh.grid(2, 2),
        lambda: mc.GpuMesh.writable(3, 1),
        lambda: mc.sculpt.mesh(0.5, mc.sculpt.ellipsoid((0, 0, 0), (1, 1, 1))),
        lambda: mc.sky_table((0, 1, 0)),
    ],
    ids=["grid", "writable", "sculpt", "sky_table"],
)
def test_closing_what_a_function_gave_leaves_nothing(window, count_objects, make):
    """The fixture knows of no owner for what a plain function makes."""
    before = count_objects()
    make().close()
    assert count_objects() == before


def test_a_sculpture_that_is_refused_leaves_nothing(window, count_objects):
    before = count_objects()
    carved_from_nothing = mc.sculpt.ellipsoid((0, 0, 0), (1, 1, 1), blend=-0.1)
    with pytest.raises(mc.ArgumentError, match="the surface's cells"):
        mc.sculpt.mesh(0.5, carved_from_nothing)
    assert count_objects() == before


@pytest.mark.parametrize("part", ["scene_target.Texture", "post.taa.Program"])
def test_a_renderer_that_the_driver_refuses_half_way_leaves_nothing(window, count_objects, part):
    before = count_objects()
    refusal = mock.patch(f"microcosm64.render.{part}", side_effect=mc.GLError("no room"))
    with refusal, pytest.raises(mc.GLError, match="no room"):
        mc.Renderer((8, 8))
    assert count_objects() == before
