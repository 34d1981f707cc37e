import json
from pathlib import Path

import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.tools import tweaks

from support import main_image

FORMAT_1 = (Path(__file__).with_name("samples") / "tweaks.json").read_text()
PRODUCTION = """import microcosm64 as mc
GREEN = mc.tweak("green", 2, 0, 255)
def draw(frame):
    red, _, _ = mc.tweak("tint", (0.0, 0.0, 0.0))
    blue = sum(mc.tweak(name, 0.2) for name in ("a", "b"))
    frame.target.clear((red, GREEN / 255, blue))
show = mc.Show(draw, duration=1)
"""
SHADER = main_image(
    "color.rgb = vec3(tint.r, float(green) / 255.0, a);",
    """#pragma microcosm tweak(tint, vec3(0, 0, .0))
    #pragma microcosm tweak(green, 2, 0, 255)
    #pragma microcosm tweak(a, 0.4) // with a comment""",
)


def color_of(source):
    return tools.snapshot(source, size=(1, 1)).getpixel((0, 0))


@pytest.mark.parametrize(
    ("name", "text"), [("a.py", PRODUCTION), pytest.param("a.frag", SHADER, marks=pytest.mark.slow)]
)
def test_saved_values_replace_the_defaults_and_pack_as_constants(write, name, text):
    file = write(name, text)
    assert color_of(file) == (0, 2, 102)
    saved = write("tweaks.json", "\ufeff" + FORMAT_1.replace("\n", "\r\n"))
    assert color_of(file) == (255, 77, 153)
    assert saved in tools.Source(file).files()
    tools.pack(file, "out", quick=True, dump="payload")
    assert b"tweak" not in Path("payload").read_bytes()


def test_a_choice_is_saved_beside_the_others_in_the_same_form(write):
    file = write("tweaks.json", FORMAT_1)
    tweak = tweaks.declare(file.with_name("b.py"), 'a "name"', 0.5, 0, 1)
    tweak.choose(0.25)
    tweak.sheet.save()
    assert json.loads(file.read_text())["values"]["b.py"] == {'a "name"': 0.25}
    tweak.choose(None)
    tweak.sheet.save()
    assert file.read_text() == FORMAT_1


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (FORMAT_1[:50], "cannot read tweaks.json"),
        ("[]", "not of the form"),
        (FORMAT_1.replace('"format": 1', '"format": 2'), "of format 2"),
        (FORMAT_1.replace("77", '"1); oops"'), "a number or three"),
        (FORMAT_1.replace("77", "NaN"), "a number or three"),
    ],
    ids=range(5),
)
def test_a_damaged_file_is_named_and_never_overwritten(write, saved, message):
    file = write("tweaks.json", saved)
    with pytest.raises(mc.ShaderError, match=message):
        color_of(write("a.frag", SHADER))
    with pytest.raises(mc.SourceError):
        tweaks.declare(file.with_name("a.py"), "a", 0.5, 0, 1).choose(1.0)
    assert file.read_text() == saved


@pytest.mark.parametrize("pragma", ["tweak(a)", "tweak(a, 2.0)", "tweak(a, 1e999)", "track(1)"])
def test_a_bad_pragma_gives_its_line(write, pragma):
    with pytest.raises(mc.ShaderError, match=r"a\.frag:2: "):
        color_of(write("a.frag", main_image("", f"\n#pragma microcosm {pragma}")))
