"""Type, set in a font whose glyphs are boxes, so that every place and area is known."""

import string
from math import pi

import numpy as np
import pathops
import pytest
from fontTools.svgLib.path import parse_path

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.formats.outlines import encoded, spelled
from microcosm64.formats.type.bidi import runs

from drawings import ADVANCE, ARCH_AREA, KERNING, boxes, built_font, covered, drawn, volume
from lit import DOWN, HALF_WIDTH, SIDE, stage

approx = pytest.approx
AREAS = {"H": 0.35, "O": 0.16, "+": 0.09, "n": ARCH_AREA}


@pytest.mark.parametrize("suffix", ["ttf", "otf"])
def test_a_glyph_covers_its_area_from_10_pixels_up(window, tmp_path, suffix):
    font = mc.Font(built_font(tmp_path / f"boxes.{suffix}"))
    for letter, area in AREAS.items():
        for size in 0.1, 0.9:
            found = covered(window, font.typeset(letter), size=size, angle=0.2)
            assert found == approx(area, rel=0.01 if size < 0.5 else 0.004), letter


def test_a_curve_is_exact_in_every_pixel_at_50_times_the_screen(window, font):
    picture = drawn(window, lambda f: f.canvas.text(font, "n", at=(-9.5, -24.1), size=50))
    x = (np.arange(1600) + 0.5) / 16
    top = 5000 * 0.5 * (1 - ((x - 50) / 1000) ** 2) - 2410
    wanted = np.clip(top - np.arange(100)[:, None], 0, 1).reshape(100, 100, 16).mean(2)
    assert abs(picture[..., 0] - 255 * wanted).max() < 3


def test_pairs_are_kerned_and_tracked(font):
    lefts = boxes(font.typeset("AVA A", tracking=0.1))[:, 0]
    assert np.diff(lefts) == approx([ADVANCE + KERNING + 0.1, ADVANCE + 0.1, 2 * ADVANCE + 0.2])


@pytest.mark.parametrize(
    ("text", "tops"),
    [
        ("fif", [0.3, 0.1]),
        ("A\u0301V", [0.76, 0.5]),
        ("H \u05d0\u05d1 V", [0.7, 0.42, 0.41, 0.5]),
        ("\u0628\u0628 \u0628", [0.51, 0.53, 0.52]),
        ("H\r\n\tV", [0.7, 0.5 - 1.25]),
    ],
)
def test_ligatures_marks_joining_and_direction(font, text, tops, caplog):
    assert boxes(font.typeset(text))[:, 3] == approx(tops)
    assert not caplog.messages


@pytest.mark.parametrize(
    ("line", "seen"),
    [("ab CD 12 EF g", "ab FE 12 DC g"), ("AB cd, EF!", "!FE ,cd BA"), ("a B (C) d", "a )C( B d")],
)
def test_runs_are_in_unicodes_order(line, seen):
    """Capitals stand for Hebrew. The shaper mirrors the brackets."""
    hebrew = line.translate({ord("A") + n: 0x5D0 + n for n in range(6)})
    assert "".join(line[a:b][:: -1 if flips else 1] for a, b, flips in runs(hebrew)) == seen


def test_features_and_axes(tmp_path, font_file):
    assert len(mc.Font(font_file, features={"liga": False}).typeset("fi").pieces()) == 2
    variable = built_font(tmp_path / "variable.ttf", is_variable=True)
    assert mc.Font(variable, weight=650).typeset("H").bounds[2] == approx(0.75)
    with pytest.raises(mc.ArgumentError, match="not a variable font"):
        mc.Font(font_file, weight=700)


def test_alignment(font):
    assert font.typeset("HH", align="center", valign="middle").bounds[:2] == approx((-0.6, -0.35))
    assert font.typeset("H\nHH", align="right", valign="bottom").bounds[:2] == approx((-1.2, 0))
    assert font.typeset("H\nH", valign="top", leading=2).bounds[1::2] == approx((-2.7, 0), abs=1e-6)


@pytest.mark.parametrize(
    ("text", "lengths"), [("HH H HHH HHHHHH H", [3, 3, 6, 1]), ("日" * 6, [4, 2]), ("", [])]
)
def test_lines_wrap_between_words_or_ideographs(font, text, lengths):
    bottoms = [-each.bounds[1] for each in font.typeset(text, width=2.41).pieces()]
    assert np.unique(bottoms, return_counts=True)[1].tolist() == lengths


def test_an_outline_is_as_wide_as_asked_and_leaves_no_seam(window, font):
    ring, white = 2 * 1.2 * 0.05 + pi * 0.05**2, {"outline": 0.05, "outline_color": (1, 1, 1)}
    assert covered(window, font.typeset("H"), color=(0, 0, 0, 0), **white) == approx(ring, 0.01)
    assert covered(window, font.typeset("H"), **white) == approx(0.35 + ring, 0.002)


def test_a_glow_fades_to_nothing_at_its_reach(window, font):
    row = drawn(window, lambda f: f.canvas.text(font, "H", at=(0, 0), size=1, glow=0.2))[30, :, 0]
    assert row[49] == 255
    assert (np.diff(row[49:67]) < 0).all()
    assert not row[70:].any()


def test_each_glyph_moves_by_itself(window, font):
    def move(letter):
        if letter.index == letter.count - 1:
            letter.offset, letter.angle, letter.scale = (0, 1), pi / 2, (2, 1)
            letter.color, letter.opacity = "#00ff00", 0.2

    picture = drawn(window, lambda f: f.canvas.text(font, "H H", at=(0, 0), size=0.4, each=move))
    wanted = np.zeros_like(picture)
    wanted[:28, :20], wanted[34:74, 44:72] = 255, (0, 51, 0)
    assert abs(picture - wanted).max() <= 1


def test_extruded_text_has_no_overlaps(font):
    for letter, area in AREAS.items():
        assert volume(font.typeset(letter).extruded(0.5)) == approx(area / 2, 0.003)
    assert volume(font.typeset("HH", tracking=-0.3).extruded(1)) == approx(0.8 * 0.7, 0.003)
    assert 0.3 < volume(font.typeset("H").extruded(1, bevel=0.05)) < 0.349


@pytest.mark.parametrize("blend", [False, True])
def test_a_card_covers_its_area_in_its_color(font, blend):
    model = mc.Mat4.rotation((1, 0, 0), -pi / 2) @ mc.Mat4.scaling(5)
    with stage() as light:
        text = font.typeset("O", align="center")
        card = mc.card(text, model, color=(1, 0.5, 0), unlit=True, blend=blend)
        seen = light(mc.World(), [card], DOWN)[..., :3].sum((0, 1))
    area = AREAS["O"] * (5 * SIDE / 2 / HALF_WIDTH) ** 2
    assert seen == approx(np.multiply(area, (1, 0.5**2.2, 0)), 0.01, 0.01)


def test_the_built_in_font_has_all_of_ascii_and_europes_accents(window, caplog):
    font, letters = mc.Font(), string.printable[:94] + "éÅçñüőžąßøœ€“”—"
    shapes = [each._shapes[0][0] for each in font.typeset(letters).pieces()]
    assert len(set(map(tuple, shapes))) == len(letters)
    assert not caplog.messages
    stem = 0.7 * 0.068 + pi * 0.034**2
    assert covered(window, font.typeset("l"), angle=0.3) == approx(stem, 0.01)
    assert volume(font.typeset("l").extruded(1)) == approx(stem, 0.01)


def test_a_missing_glyph_is_named_once(font, caplog):
    for text in "HЖ", "ЖH":
        assert len(font.typeset(text).pieces()) == 2
    assert len(caplog.messages) == 1
    assert "U+0416 CYRILLIC CAPITAL LETTER ZHE" in caplog.text


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "damaged"), (b"hello" * 99, "damaged"), (b"wOF2", "web font"), (None, "no such file")],
)
def test_a_bad_font_is_refused(tmp_path, data, words):
    if data is not None:
        (tmp_path / "bad.ttf").write_bytes(data)
    with pytest.raises(mc.SourceError, match=rf"bad\.ttf.*{words}"):
        mc.Font(tmp_path / "bad.ttf")


def test_the_table_holds_what_was_used_or_declared_and_nothing_else(font_file):
    font = mc.Font(font_file, characters="VA")
    font.typeset("HO")
    code, kerning, respelled, *_ = font._glyph_table
    assert {each[:1] for each in code.decode().split("\0")} == {*"VAHO", ""}
    assert (kerning, respelled) == ({"AV": -200}, {})


PACKED = """import microcosm64 as mc
font = mc.Font("boxes.ttf", characters="AV")
logo = mc.Svg('<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="red"/></svg>')
dot = mc.Texture((1, 1), "r8", b"x")
def turn(letter):
    letter.angle = letter.index
def draw(frame):
    frame.canvas.shader("wash.frag", red=frame.time)
    frame.canvas.image(dot, size=0.8)
    frame.canvas.paint(logo, each=turn)
    frame.canvas.text(font, "fi \u0628\u0628 A\u0301", at=(0, 0.2), size=0.2, outline=0.1)
    frame.canvas.text(font, "AVA" if frame.aspect > 3 and not frame.keys else "H")
show = mc.Show(draw, duration=1)
"""


@pytest.mark.slow
def test_shaped_text_packs_with_no_library(write, tmp_path):
    """`pack` refuses a file whose picture differs. Its wide run draws text that was declared."""
    built_font(tmp_path / "boxes.ttf")
    write("wash.frag", "uniform float red; out vec4 c; void main() { c = vec4(red, 0, 1, 1); }")
    packed = tools.pack(write("titles.py", PACKED), tmp_path / "out", quick=True)
    assert not [share.name for share in packed.shares if "formats" in share.name]
    assert sum(share.raw_bytes for share in packed.shares if share.kind == "data") < 1000


def test_a_contour_is_stored_the_same_wherever_it_starts():
    codes = set()
    for start in "M0 0H80Q80 40 40 40Q0 40 0 0", "M40 40Q0 40 0 0H80Q80 40 40 40":
        parse_path(start, (path := pathops.Path()).getPen())
        codes.add(encoded(path))
    assert codes == {spelled([-1, 0, 0, 0, 80, 0, 1, 0, 40, 1, -80, 0, 0, 0, -40])}


@pytest.mark.slow
def test_a_line_of_30_glyphs_adds_at_most_2000_bytes_to_a_scene(write):
    plain = """import microcosm64 as mc
world, box = mc.Daylight(), mc.GpuMesh(mc.mesh.box())
def draw(frame):
    frame.look(mc.Camera())
    world.draw(frame, [mc.Prop(box, mc.Material())])
show = mc.Show(draw, duration=1)"""
    line = f"    frame.canvas.text(font, {string.ascii_letters[:30]!r})\nfont = mc.Font()\nshow ="
    before, after = (
        tools.pack(write("a.py", code), "out", quick=True).size
        for code in (plain, plain.replace("show =", line))
    )
    assert 500 < after - before <= 2000
