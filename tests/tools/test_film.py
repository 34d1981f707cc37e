import stat
import threading
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64.tools import render, sheet, snapshot
from microcosm64.tools.film.frame_queue import SPARE_FRAMES, write_frames
from microcosm64.tools.film.writers import Writer

from support import decode, fragment, main_image, probe, shader_picture, wait_until

COUNTER = main_image(
    "color = vec4(float(iFrame) * 20.0, iTime * 100.0, pixel.y > 8.0 ? 255 : 0, 0) / 255.0;"
)
"""Red counts frames, green is the time, and the top half is blue."""


def scene(code):
    return mc.ShaderScene(mc.Glsl(code))


def counted(frames, start_frame=0, fps=10):
    numbers = np.arange(start_frame, start_frame + frames)
    return np.column_stack([numbers * 20, numbers * 100 / fps, np.full(frames, 255)])


@pytest.mark.parametrize("name", ["a.mp4", "b.WEBM", "pipe:1 é%d.mkv", "d.gif"])
def test_a_film_has_its_frames_in_order_and_upright_and_is_the_same_each_time(tmp_path, name):
    film, versions = tmp_path / name, []
    for _ in range(2):
        render(
            scene(COUNTER),
            film,
            size=(32, 16),
            fps=10,
            start=0.2,
            duration=0.9,
            crf=None if "gif" in name else 4,
        )
        versions.append(film.read_bytes())
    frames = decode(film)
    assert frames[:, 1, 16] == pytest.approx(counted(9, 2), abs=4)
    assert frames[:, -2, 16, 2].max() <= 4
    assert Fraction(probe(film)["r_frame_rate"]) == 10
    assert versions[0] == versions[1]
    assert [file.name for file in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("pattern", ["f%04d.png", "100% f%d.ppm"])
def test_a_sequence_is_numbered_from_zero_and_exact(tmp_path, pattern):
    render(scene(COUNTER), tmp_path / pattern, size=(3, 16), fps=10, start=0.1, frames=11)
    names = [pattern.replace("% ", "%% ") % number for number in range(11)]
    assert {file.name for file in tmp_path.iterdir()} == set(names)
    for name, expected in zip(names, counted(11, 1), strict=True):
        with Image.open(tmp_path / name) as picture:
            assert (picture.mode, picture.getpixel((0, 0))) == ("RGB", tuple(expected))


def test_frames_left_from_a_longer_sequence_get_a_warning(tmp_path, caplog):
    for frames in 3, 2:
        render(scene(COUNTER), tmp_path / "f%d.ppm", size=(1, 1), frames=frames)
    assert len(caplog.messages) == 1
    assert "f2.ppm and any after it" in caplog.text


def test_a_png_is_one_still_at_the_start_and_the_same_as_a_snapshot(tmp_path):
    render(scene(COUNTER), tmp_path / "a.png", size=(3, 16), start="0:00.1")
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.getpixel((0, 0)) == (120, 10, 255)
        assert picture.tobytes() == snapshot(scene(COUNTER), 0.1, size=(3, 16)).tobytes()


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".mkv"])
@pytest.mark.parametrize("rgb", [(0, 255, 0), (255, 0, 0), (30, 90, 200)])
def test_colour_is_converted_with_bt709_and_tagged(tmp_path, suffix, rgb):
    film = tmp_path / f"a{suffix}"
    render(scene(main_image(f"color.rgb = vec3{rgb} / 255.0;")), film, size=(32, 32), frames=2)
    tags = [probe(film)[f"color_{tag}"] for tag in ("space", "primaries", "transfer", "range")]
    assert tags == ["bt709", "bt709", "bt709", "tv"]
    assert abs(decode(film) - rgb).max() <= 3


def test_an_odd_size_is_padded_and_says_so(tmp_path, caplog):
    render(scene(main_image("color = vec4(1);")), tmp_path / "a.mp4", size=(321, 181), frames=2)
    frames = decode(tmp_path / "a.mp4")
    assert (frames.shape, frames.min()) == ((2, 182, 322, 3), 255)
    assert "321x181 is an odd size" in caplog.text
    assert "padded to 322x182" in caplog.text


@pytest.mark.parametrize("suffix", [".mp4", ".mkv"])
@pytest.mark.parametrize("fps", ["60", "59.94", "30000/1001"])
def test_the_container_has_the_rate(tmp_path, suffix, fps):
    film = tmp_path / f"a{suffix}"
    render(scene(COUNTER), film, size=(16, 16), fps=fps, frames=90)
    stream = probe(film)
    assert Fraction(stream["r_frame_rate"]) == pytest.approx(Fraction(fps), rel=1e-5)
    assert stream["nb_read_frames"] == "90"
    if suffix == ".mp4":
        assert stream["duration_ts"] * Fraction(stream["time_base"]) == 90 / Fraction(fps)


def test_a_gif_has_a_palette_of_its_own_loops_and_keeps_time(tmp_path):
    """No fixed palette has a hundred oranges, nor the colour that only the last frame shows."""
    code = main_image(
        "color.rgb = (iFrame == 4 ? vec3(7, 99, 201) : vec3(149.5 + pixel.x, 80, 20)) / 255.0;"
    )
    render(scene(code), tmp_path / "a.gif", size=(100, 4), duration=0.1)
    frames = decode(tmp_path / "a.gif")
    assert abs(frames[0, :, :, 0] - np.arange(150, 250)).max() <= 3  # 2 of it is dither
    assert (frames[4] == (7, 99, 201)).all()
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.info["loop"], gif.info["duration"], gif.n_frames) == (0, 20, 5)


def test_a_gif_ignores_the_alpha_that_a_scene_leaves(tmp_path):
    render(
        lambda frame: frame.target.clear((1, 0, 0, 0)), tmp_path / "a.gif", size=(4, 4), frames=2
    )
    assert (decode(tmp_path / "a.gif") == (255, 0, 0)).all()


def test_samples_cover_the_pixel():
    edges = main_image("color.rg = vec2(pixel.x < 1.25, gl_FragCoord.y < 0.75);")
    assert shader_picture(edges, (3, 1), samples=16)[0, :, :2].tolist() == [
        [255, 191],
        [64, 191],
        [0, 191],
    ]
    program = mc.Program(fragment("color = vec4(uv.x < 0.25);"))
    assert (
        snapshot(lambda frame: program.draw(frame.target), size=(1, 1), samples=8).getpixel((0, 0))[
            0
        ]
        == 64
    )


@pytest.mark.parametrize(("shutter", "share"), [(1, 0.25), (0.5, 0.5), (0, 1)])
def test_samples_cover_the_shutter(shutter, share):
    flash = scene(main_image("color.rg = vec2(iTime < 1.0 + 0.24 / 60.0, iFrame == 60);"))
    red, green, _ = snapshot(flash, 1, size=(1, 1), samples=16, shutter=shutter).getpixel((0, 0))
    assert (red, green) == (pytest.approx(255 * share, abs=1), 255)


def test_samples_do_not_reach_across_a_cut():
    show = mc.Show(
        {
            (0, 1.001): scene(main_image("color.r = 1.0;")),
            (1.001, 2): scene(main_image("color.g = 1.0;")),
        }
    )
    assert snapshot(show, 1, size=(1, 1), samples=8).getpixel((0, 0)) == (255, 0, 0)


def test_drawing_runs_ahead_of_a_stalled_writer_but_only_so_far(tmp_path):
    drawn, written, lead = [], [], []

    class Stalled(Writer):
        def write(self, number, pixels):
            if number == 0:
                wait_until(lambda: len(drawn) > SPARE_FRAMES, "drawing to overlap writing")
            lead.append(len(drawn) - number)
            written.append((pixels[0], threading.current_thread() is threading.main_thread()))

    def draw(time, pixels):
        pixels[0] = time
        drawn.append(id(pixels))

    write_frames(draw, range(50), 4, Stalled(), tmp_path, list)
    assert written == [(number, False) for number in range(50)]
    assert max(lead) == len(set(drawn)) == SPARE_FRAMES + 1


@pytest.mark.parametrize("name", ["a.mp4", "a.gif", "a%d.png"])
def test_a_failure_midway_leaves_the_old_file_and_nothing_else(write, tmp_path, name):
    old = write(name.replace("%d", "0"), "old")

    def draw(frame):
        if frame.index == 9:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        render(draw, name, size=(16, 16))
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")


def test_replacing_a_file_keeps_its_link_and_its_permissions(write, tmp_path):
    real = write("films/a.png", "old")
    real.chmod(0o640)
    (tmp_path / "link.png").symlink_to(real)
    render(scene(COUNTER), "link.png", size=(1, 1))
    assert (tmp_path / "link.png").is_symlink()
    assert (real.read_bytes()[1:4], stat.S_IMODE(real.stat().st_mode)) == (b"PNG", 0o640)


def test_a_sheet_has_each_moment_with_a_label_under_it(tmp_path):
    show = mc.Show(
        {
            mc.Span(0, 1, "one"): scene(main_image("color.r = 1.0;")),
            mc.Span(1, 2, "two"): scene(main_image("color.b = 1.0;")),
        }
    )
    for at, reds, blues in (None, 3, 3), ([0, "two", "0:01.5"], 1, 2):
        sheet(show, tmp_path / "a.png", at=at, size=(80, 40), columns=6)
        with Image.open(tmp_path / "a.png") as image:
            page = np.asarray(image)
        counts = [
            (page == color).all(axis=2).sum() / (80 * 40) for color in ((255, 0, 0), (0, 0, 255))
        ]
        assert counts == [reds, blues]
        assert (page[45:, :85].min(axis=2) > 150).sum() > 20


@pytest.mark.parametrize("samples", [1, 3])
def test_a_frame_knows_how_many_sub_frames_there_are(samples):
    counts = []
    snapshot(lambda frame: counts.append(frame._sample_count), size=(1, 1), samples=samples)
    assert counts == [samples] * samples
