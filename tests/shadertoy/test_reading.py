import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import tools

from support import main_image
from toys import png, toy, volume, wire

GREEN = "image", main_image("color.g = 1.0;")
GOOD = toy(GREEN)


def color_of(source, at=0):
    return tools.snapshot(source, at, size=(1, 1)).getpixel((0, 0))


def reading(kind, source, place="vec2(0.3)"):
    return "image", main_image(f"color = texture(iChannel0, {place});"), [wire(kind, source)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD[:-9], "cut short"),
        (GOOD.encode("utf-16"), "UTF-16"),
        ("<html>", "not JSON"),
        ("[" * 100_000, "nests too deeply"),
        ('{"Error": "Shader not found"}', "error from Shadertoy's API: 'Shader not found'"),
        ('{"name": 1}', "renderpass: field required"),
        ("[]", "is empty"),
        ("3", "not a Shadertoy"),
        (GOOD.replace('"image"', '"movie"'), r"renderpass\.0\.type"),
        (toy(("common", "")), "0 image passes"),
        (toy(GREEN, GREEN), "2 image passes"),
        (toy((*GREEN, [wire("texture", "a", 4)])), "channel: input should be less"),
        (toy(GREEN, ("buffer", "\n\n" + main_image("typo;"), [], "B")), r"\(Buffer B\):4: "),
        (toy(GREEN, ("common", "\ntypo typo;")), r"a\.json \(Common\):2: "),
        (toy(GREEN, ("cubemap", "", [], "cube")), "there is no mainCubemap"),
    ],
    ids=range(15),
)
def test_a_bad_json_names_its_fault(write, text, message):
    with pytest.raises(mc.MicrocosmError, match=message):
        color_of(write("a.json", text))


@pytest.mark.parametrize(
    ("pragma", "message"),
    [
        ("channel0 buffer_b", r"a\.frag:1: iChannel0 reads 'buffer_b', but there is no such pass"),
        ("channel4 keyboard", r"a\.frag:1: write #pragma"),
        ("channel0 keyboard blurry", "no option 'blurry'"),
        ('channel0 "../secret.png"', "leads out of the folder"),
        ('channel0 "link.png"', "leads out of the folder"),
        ('channel0 "cut.bin"', "cut short"),
        ('channel0 "cut.mp4"', "is not video"),
        ('channel0 "cut.mp3"', "is not audio"),
    ],
)
def test_a_bad_pragma_or_medium_names_its_fault(write, tmp_path, pragma, message):
    for suffix in "bin", "mp4", "mp3":
        write(f"in/cut.{suffix}", volume([[[1, 2]]])[:-1])
    (tmp_path / "in/link.png").symlink_to(write("secret.png", png([[7]])))
    with pytest.raises(mc.MicrocosmError, match=message):
        color_of(write("in/a.frag", f"#pragma microcosm {pragma}\n{GREEN[1]}"))


def test_media_is_found_by_its_name_alone(write, tmp_path):
    write("secret.png", png([[7]]))
    write("mes médias/secret.png", png([[9]]))
    file = write("in/A b.JSON", "\ufeff" + toy(reading("texture", "../../../secret.png")))
    source = tools.Source(file, media="mes médias")
    assert color_of(source) == (9, 9, 9)
    assert source.files() == [file, tmp_path / "mes médias/secret.png"]
    assert color_of(file) != (7, 7, 7)


@pytest.mark.parametrize(
    "kind", ["texture", "cubemap", "volume", "video", "music", "mic", "webcam"]
)
def test_what_is_missing_has_a_stand_in_and_one_warning(write, caplog, kind):
    place = "vec3(0.3)" if kind in ("cubemap", "volume") else "vec2(0.01)"
    image = reading(kind, "gone.x", place)
    assert any(color_of(write("a.json", toy(image, ("buffer", *image[1:], "A")))))
    (warning,) = [record.message for record in caplog.records if record.levelname == "WARNING"]
    assert {"mic": "microphone", "webcam": "webcam"}.get(kind, "gone.x") in warning


def test_a_list_is_a_set_whose_names_stay_text(write):
    name = "'); raise SystemExit('\\"
    shaders = toy(GREEN, name=name), toy(("image", main_image("color.b = 1.0;")), shape="api")
    source = tools.Source(write("all.json", f"[{','.join(shaders)}]"))
    assert [member.name for member in source.playlist()] == [name, "toy"]
    assert [color_of(source, at) for at in (1, 11)] == [(0, 255, 0), (0, 0, 255)]
    assert color_of(source.playlist()[1]) == (0, 0, 255)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@given(st.data())
def test_any_change_to_a_json_loads_or_gives_our_error(tmp_path_factory, data):
    shader = json.loads(
        toy(reading("texture", "a.png"), ("buffer", "", [wire("buffer", "A")], "A"))
    )
    parent, key = data.draw(st.sampled_from([*places(shader)]))
    parent[key] = data.draw(JSON)
    file = tmp_path_factory.mktemp("json") / "a.json"
    file.write_text(json.dumps(shader))
    with suppress(mc.SourceError):
        assert isinstance(tools.Source(file).load().scenes.popitem()[1], mc.Shadertoy)
