import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.formats import tweaks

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
    tweak.store.save()
    assert json.loads(file.read_text())["values"]["b.py"] == {'a "name"': 0.25}
    tweak.choose(None)
    tweak.store.save()
    assert file.read_text() == FORMAT_1


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (FORMAT_1[:50], "cannot read tweaks.json"),
        ("[]", "not of the form"),
        (FORMAT_1.replace('"format": 1', '"format": 2'), "of format 2"),
        ('{"format": 2, "values": []}', "of format 2"),
        ('{"format": "1", "values": {}}', "of format '1'"),
        ('{"values": {}}', "not of the form"),
        ('{"format": 1, "values": {"a.py": [["a", 1]]}}', "not of the form"),
        ("[" * 100_000, "not of the form"),
    ],
    ids=range(8),
)
def test_a_damaged_file_is_named_and_never_overwritten(write, saved, message):
    file = write("tweaks.json", saved)
    with pytest.raises(mc.ShaderError, match=message):
        color_of(write("a.frag", SHADER))
    with pytest.raises(mc.SourceError):
        tweaks.declare(file.with_name("a.py"), "a", 0.5, 0, 1).choose(1.0)
    assert file.read_text() == saved


NAMES = st.text(st.characters() | st.sampled_from('\udce9"\\'), max_size=4)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | NAMES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=2),
    max_leaves=4,
)


@given(
    values=st.dictionaries(NAMES, st.dictionaries(NAMES, ANY_JSON, min_size=1), max_size=3),
    other_keys=st.dictionaries(NAMES, ANY_JSON, max_size=2),
    format=st.sampled_from([1, 1.0, True]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
@example({"\udce9.py": {"\udce9": 1}}, {"\udce9": 1, "model_fields": {}}, 1, "utf-8")
def test_a_save_keeps_all_that_was_stored(values, other_keys, format, encoding):
    text = json.dumps({**other_keys, "format": format, "values": values})
    with tempfile.TemporaryDirectory() as folder:
        store = tweaks.TweakFile(Path(folder))
        store.path.write_text(text, encoding)
        store.of(Path("other.py"))
        store.save()
        saved = store.path.read_text()
    # As text, since NaN is not equal to itself, and 1 is equal to 1.0.
    expected = json.dumps(json.loads(text) | {"format": 1}, sort_keys=True)
    assert json.dumps(json.loads(saved), sort_keys=True) == expected


def test_pydantic_is_imported_only_for_a_file_that_exists(write):
    code = f"""import sys, pathlib
{PRODUCTION}
print("pydantic" in sys.modules)
pathlib.Path("tweaks.json").write_text({FORMAT_1!r})
print(mc.tweak("green", 2, 0, 255), "pydantic" in sys.modules)"""
    output = subprocess.check_output([sys.executable, write("a.py", code)], text=True)
    assert output.split() == ["False", "77", "True"]


def tweaks_json(name, **values):
    return json.dumps({"format": 1, "values": {name: values}})


BOTH = pytest.mark.parametrize(("name", "text"), [("a.py", PRODUCTION), ("a.frag", SHADER)])


@BOTH
def test_a_whole_float_does_for_an_int_and_an_int_for_a_float(write, caplog, name, text):
    write("tweaks.json", tweaks_json(name, green=77.0, a=1, tint=[1, 0, 0]))
    assert color_of(write(name, text)) == (255, 77, 255)
    assert caplog.messages == []
    assert type(tweaks.declare(Path(name).absolute(), "green", 2, 0, 255).value) is int


@BOTH
@pytest.mark.parametrize("wrong", [7.5, "1); oops", [1, 2, 3], True, None, float("nan")])
def test_a_value_of_the_wrong_kind_is_named_and_the_rest_count(write, caplog, name, text, wrong):
    write("tweaks.json", tweaks_json(name, green=wrong, tint=[1, 0, 0]))
    assert color_of(write(name, text)) == (255, 2, 102)
    problem = f"must be a whole number, not {json.dumps(wrong)}, so it is 2"
    assert caplog.messages == [f"tweaks.json: 'green' of {name} {problem}"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.py", PRODUCTION.replace("(name,", '(f"level {name}",')), ("a.frag", SHADER)],
)
def test_an_unknown_name_is_named_and_kept(write, caplog, name, text):
    file = write("tweaks.json", tweaks_json(name, gren=77, tint=[1, 0, 0]))
    assert color_of(write(name, text)) == (255, 2, 102)
    assert caplog.messages == [f"tweaks.json: {name} has no tweak 'gren' (did you mean 'green'?)"]
    tweaks.declare(file.with_name(name), "green", 2, 0, 255).store.save()
    assert json.loads(file.read_text())["values"][name]["gren"] == 77


def test_a_tweak_that_is_yet_to_run_is_not_unknown(write, caplog):
    write("tweaks.json", tweaks_json("a.py", later=0.5, **{"bird 7": 0.5}))
    text = PRODUCTION.replace("mc.tweak(name, 0.2)", "0.2")
    text += 'def finale(n):\n    return mc.tweak("later", 0.1), mc.tweak(f"bird {n}", 0.1)'
    assert color_of(write("a.py", text)) == (0, 2, 102)
    assert caplog.messages == []


def test_values_under_a_files_old_name_are_named(write, caplog):
    write("tweaks.json", tweaks_json("old.frag", green=77))
    color_of(write("a.frag", SHADER))
    (warning,) = caplog.messages
    assert "'green' is ignored, since it is under 'old.frag'" in warning


@pytest.mark.parametrize("pragma", ["tweak(a)", "tweak(a, 2.0)", "tweak(a, 1e999)", "track(1)"])
def test_a_bad_pragma_gives_its_line(write, pragma):
    with pytest.raises(mc.ShaderError, match=r"a\.frag:2: "):
        color_of(write("a.frag", main_image("", f"\n#pragma microcosm {pragma}")))
