"""`pack` plays the file that it makes, and refuses one whose picture differs from the source's."""

import numpy as np
import pytest

from microcosm64 import tools

from lit import saved
from support import ROOT

SMALL = """import microcosm64 as mc
ball = mc.GpuMesh(mc.mesh.icosphere(1, 2))
sky = mc.Panorama("sky.hdr", width=16)
world = mc.World([mc.PointLight((2, 2, 2), (4, 4, 4))], sky)
chrome, unseen = mc.Material(metallic=1), mc.Material(clearcoat=1)
def draw(frame):
    frame.look(mc.Camera())
    world.draw(frame, [mc.Prop(ball, unseen if frame.aspect > 9 else chrome)])
show = mc.Show(draw, duration=1)
"""


def held(packed):
    return {share.name.rpartition("/")[2] for share in packed.shares}


@pytest.mark.slow
def test_a_world_packs_with_its_panorama_and_none_of_what_it_does_not_use(write, tmp_path):
    saved(tmp_path / "sky.hdr", np.random.default_rng(0).random((64, 128, 3)))
    packed = tools.pack(write("small.py", SMALL), "out", quick=True)
    assert {"world.py", "brdf.glsl", "panorama.glsl"} <= held(packed)
    unused = (
        "shadows.glsl area_lights.glsl fog.glsl fog.py beams.glsl reflections.glsl atmosphere.glsl "
        "irradiance_grid.py irradiance_grid.glsl world_probes.py second_passes.py light_bodies.py "
        "material_maps.glsl daylight.py daylight.glsl"
    )
    assert held(packed).intersection(unused.split()) == set()


@pytest.mark.slow
def test_a_material_that_the_rehearsal_never_drew_is_packed_too(write, tmp_path):
    saved(tmp_path / "sky.hdr", np.ones((8, 16, 3)))
    sizes = [
        tools.pack(write("small.py", code), tmp_path / name, quick=True).size
        for name, code in [("a", SMALL), ("b", SMALL.replace("clearcoat=1", "clearcoat=0"))]
    ]
    assert sizes[0] > sizes[1] + 100


@pytest.mark.slow
def test_a_daylight_pays_for_no_lamps(tmp_path):
    packed = tools.pack(ROOT / "tests/released/examples/knot.py", tmp_path / "out", quick=True)
    assert [share.name for share in packed.shares if "render/lighting" in share.name] == []
    assert packed.size <= 19_119 + 1500, "what version 0.1.0 made of it, and the allowance"
