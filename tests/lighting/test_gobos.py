"""Patterns in sunlight, how far a sun's shadows reach, and beams that are marched once."""

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.tools import snapshot

from lit import DOWN, WHITE, at, block, floor


def stripes():
    """Red, and then blue."""
    texels = bytes([255, 0, 0, 255, 0, 0, 255, 255])
    return mc.Texture((2, 1), "rgba8", texels, filter="nearest", wrap="repeat")


def test_a_gobo_colours_its_own_sun_and_repeats_at_its_size(light):
    patterned = mc.Sun((0, 1, 0), WHITE, shadow=False, gobo=mc.Gobo(stripes(), 4))
    plain = mc.Sun((0, 1, 0), (0, 0.5, 0), shadow=False)
    seen = light(mc.World([patterned, plain]), [floor()])
    found = np.array([at(seen, x, 1)[:3] for x in (-3, -1, 1, 3)])
    assert found == pytest.approx(np.array([(1, 0.5, 0), (0, 0.5, 1)] * 2), abs=0.01)


def test_two_gobos_are_refused(light):
    suns = [mc.Sun((0, 1, 0), WHITE, gobo=mc.Gobo(stripes())) for _ in range(2)]
    with pytest.raises(mc.ArgumentError, match="may share one Gobo"):
        light(mc.World(suns), [floor()])


def test_caustics_move_light_about_and_lose_little_of_it(light):
    caustics = mc.Caustics(size=8, focus=0)
    world, ground = mc.World([mc.Sun((0, 1, 0), WHITE, shadow=False, gobo=caustics)]), floor()
    assert light(world, [ground])[..., :3] == pytest.approx(1, abs=0.01)
    caustics.focus = 1
    now, later = (light(world, [ground], time=time)[..., 1] for time in (1, 3))
    assert [now.mean(), later.mean()] == pytest.approx([1, 1], abs=0.15)
    assert now.std() > 0.5
    assert abs(now - later).mean() > 0.3


def test_a_sun_casts_no_shadow_past_its_reach(light):
    sun = mc.Sun((0.6, 0.8, 0), WHITE)
    world, props = mc.World([sun]), [floor(), block((1.5, 2, 0), 0.5)]
    assert at(light(world, props), 0, 0)[0] < 0.01
    sun.shadow_reach = 5
    assert at(light(world, props), 0, 0)[0] == pytest.approx(0.8, abs=0.01)


def hazy(beams):
    """The same sunbeams over a dark floor, as display values."""

    class Haze(mc.Scene):
        def load(self):
            sun = mc.Sun((0, 1, 0), (2, 2, 2), gobo=mc.Gobo(stripes(), 8))
            self.world = mc.World([sun], fog=mc.Fog(0.02, anisotropy=0, beams=beams))
            self.props = [floor(mc.Material((0, 0, 0), ior=1))]

        def draw(self, frame):
            frame.look(DOWN)
            frame.post = mc.Post.off()
            self.world.draw(frame, self.props)

    return (np.asarray(snapshot(Haze(), size=(96, 96)))[..., :3] / 255) ** 2.2


def test_screen_beams_match_those_of_each_surface_times_their_gain():
    wanted, found = hazy(True), hazy(mc.ScreenBeams(gain=2))
    for half, channel in (np.s_[:, 60:], 0), (np.s_[:, :36], 2):
        assert wanted[half][..., channel].mean() > 0.05
        assert found[half].mean(axis=(0, 1)) == pytest.approx(
            2 * wanted[half].mean(axis=(0, 1)), rel=0.05, abs=0.002
        )
