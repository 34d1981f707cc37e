"""Five released examples, unedited, look and sound as they did.

A blur or an anti-aliasing only mixes a pixel with its neighbours, so it stays between their darkest
and their brightest. A picture is judged by how far it strays outside that range.
"""

from contextlib import contextmanager
from unittest import mock

import microcosm64 as mc
import numpy as np
import pytest
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools import Source
from PIL import Image
from released import frozen
from scipy.ndimage import gaussian_filter, maximum_filter, minimum_filter

from support import pixels

NEIGHBOURS_PX = 5
MOST_LEVELS, MOST_MEAN_LEVELS = 16, 1
"""Of 255. Other filters stray by up to 9 at their worst pixel, and a lost ball by 37 or more."""
MOST_SOUND_ERROR = 10 ** (-80 / 20)
KNOT = "knot.py"


def smoothed(picture):
    return gaussian_filter(picture, (1, 1, 0))


def outside(picture, other):
    area = NEIGHBOURS_PX, NEIGHBOURS_PX, 1
    picture = smoothed(picture)
    return abs(picture - picture.clip(minimum_filter(other, area), maximum_filter(other, area)))


def difference(picture, example):
    """As a share of what is allowed. It looks both ways, or a thin prop could be lost."""
    picture = np.asarray(picture, float)
    wanted = np.asarray(Image.open(frozen.reference_file(example, ".png")), float)
    levels = smoothed(np.maximum(outside(picture, wanted), outside(wanted, picture)))
    return max(levels.max() / MOST_LEVELS, levels.mean() / MOST_MEAN_LEVELS)


def still(example, **options):
    return frozen.picture_of(frozen.EXAMPLES / example, frozen.MOMENTS[example], **options)


def sound_error(sound, example):
    wanted = np.load(frozen.reference_file(example, ".npy")) / 2**15
    assert sound.shape == wanted.shape
    return abs(sound - wanted).max()


@pytest.mark.parametrize("example", frozen.MOMENTS)
def test_it_looks_as_it_did(example, caplog, tmp_path):
    picture = still(example)
    picture.save(tmp_path / "now.png")
    assert difference(picture, example) < 1, f"look at {tmp_path / 'now.png'}"
    assert not caplog.messages


@pytest.mark.parametrize("example", frozen.SONGS)
def test_it_sounds_as_it_did_and_a_hundredth_of_a_decibel_would_be_noticed(example):
    sound = frozen.sound_of(Source(frozen.EXAMPLES / example).load())
    assert sound_error(sound, example) < MOST_SOUND_ERROR
    assert sound_error(sound * 10 ** (0.01 / 20), example) > MOST_SOUND_ERROR


def test_every_released_instrument_and_effect_sounds_as_it_did_with_its_ramps():
    sound = frozen.sound_of(frozen.every_preset())
    assert sound_error(sound, "presets") < MOST_SOUND_ERROR < sound_error(sound * 1.001, "presets")


@contextmanager
def loaded(example):
    """Gives a function that plays frames up to the example's moment, and judges the last."""
    show = Source(frozen.EXAMPLES / example).load()
    with mc.HeadlessWindow(frozen.SIZE) as window, LoadedShow(show) as loaded:

        def played(frames=1):
            loaded.forget()
            for left in reversed(range(frames)):
                loaded.draw(window.output, FrameInfo(time=frozen.MOMENTS[example] - left / 60))
            picture = Image.fromarray(pixels(window)[..., :3])
            return difference(picture.resize(frozen.STORED_SIZE, Image.Resampling.BOX), example)

        yield played


def altered(props=list, post=None, **daylight):
    """Changes what each Daylight draws, its fields, and the frame's post settings."""
    draw = mc.Daylight.draw

    def draw_altered(self, frame, given):
        with mock.patch.multiple(self, **{"fog": self.fog} | daylight):
            draw(self, frame, props(given))
        for name, value in (post or {}).items():
            setattr(frame.post, name, value)

    return mock.patch.object(mc.Daylight, "draw", draw_altered)


def without(index):
    return altered(props=lambda props: [*props[:index], *props[index + 1 :]])


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"samples": 6, "shutter": 1}, {"scale": 200}], ids=str)
def test_smoother_edges_and_motion_blur_pass(options):
    assert difference(still(KNOT, **options), KNOT) < 0.5


def test_the_taa_and_another_lens_pass():
    with loaded(KNOT) as played:
        assert played(frames=12) < 0.5
        for depth_of_field in 0, 18:
            with altered(post={"depth_of_field": depth_of_field, "grain": 0}):
                assert played() < 0.7


def test_any_lost_prop_that_shows_is_noticed():
    """The knot hides all but 13 pixels of the ninth, and the other pillars are out of view."""
    with loaded(KNOT) as played:
        for index in *range(9), 10, 11, *range(15, 24):
            with without(index):
                assert played() > 1, index


@pytest.mark.parametrize("example", [KNOT, "creature", "shafts"])
def test_a_lost_light_or_shadow_is_noticed(example):
    losses = {name: altered(**{name: (0, 0, 0)}) for name in ("sun_color", "sky_color")}
    losses["shadows"] = altered(lambda props: [p._replace(casts_shadow=False) for p in props])
    if example == "shafts":
        losses["shafts"] = mock.patch.object(mc.Shafts, "draw")
    with loaded(example) as played:
        for name, loss in losses.items():
            with loss:
                assert played() > 1, name
