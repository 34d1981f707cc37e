import numpy as np
import pytest

import microcosm64 as mc

from support import main_image, pixels


class Screen(mc.HeadlessWindow):
    """Keeps the middle of each picture that it is told to show."""

    def __init__(self):
        super().__init__((300, 100))
        self.rows = []

    def swap(self):
        self.rows.append(pixels(self)[49, :, 0].copy())


class White(mc.Scene):
    warm_up = 0.2, 0.4

    def draw(self, frame):
        frame.target.clear((1, 1, 1))


def rows_while_loading(scenes, **options):
    with Screen() as screen, mc.Player(mc.Show(scenes, **options), screen, scale=100):
        return screen.rows


def test_a_bar_is_up_before_anything_loads_and_grows_to_its_end():
    rows = np.array(rows_while_loading({(0, 1): White(), (1, 2): White()}))
    assert not rows[:, np.r_[:100, 200:300]].any(), "the warm-up shows"
    assert (rows[:, 100:200] > 0).all()
    filled = (rows > 128).sum(axis=1)
    assert (filled[0], filled[-1]) == (0, 100)
    assert (np.diff(filled) > 0).all()
    assert len(filled) == 1 + 2 + 6


def test_a_production_draws_its_own():
    def draw(output, done):
        output.clear((done, 0, 0))

    reds = [row[0] for row in rows_while_loading(White(), duration=1, loading=draw)]
    assert reds == pytest.approx([0, 64, 128, 191, 255], abs=1)


def test_a_lone_shader_has_no_steps_to_show():
    rows = rows_while_loading(mc.ShaderScene(mc.Glsl(main_image("color = vec4(1);"))))
    assert np.shape(rows) == (1, 300)
    assert not np.any(rows)


def test_what_is_not_a_function_is_refused():
    with pytest.raises(mc.ArgumentError, match="loading must be a function"):
        mc.Show(White(), loading="bar.frag")
