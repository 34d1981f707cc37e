"""`pack --report-html`, and the source maps behind it."""

import ast
import os
import random
import re
import runpy
import string
from collections import defaultdict
from html.parser import HTMLParser
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.compilers.glsl.minify import minify_stages
from microcosm64.compilers.glsl.source_map import GENERATED, GlslMap
from microcosm64.compilers.glsl.stage_text import Line, StageText
from microcosm64.compilers.python import emit
from microcosm64.compilers.python.modules import Module
from microcosm64.compilers.python.nodes import literal
from microcosm64.compilers.python.source_map import PythonMap
from microcosm64.compilers.source_map import SourceFile, aligned
from microcosm64.tools.packer import html_report

from support import ROOT, main_image, run

_random = random.Random(1)
NOISE, OTHER_NOISE = ("".join(_random.choices(string.ascii_letters, k=200)) for _ in range(2))
NOISE_BITS = 200 * 5.7  # the entropy of 200 letters out of 52
MARKUP = "</pre><script>alert('é')</script> &amp;"
MAIN = f'''import random

import microcosm64 as mc

NOISE = "{NOISE}"
DULL = "{"a" * 200}"
program = mc.Program("<b>.frag")
inline = mc.Program(mc.Glsl("""out vec4 color;
void main() {{ color = vec4(0.7310529); }}"""))


@mc.kernel
def halve(level: float) -> float:
    """Only machine code is left of it."""
    return level / 2.75


@mc.baked
def table() -> bytes:
    return random.Random(2).randbytes(300)


def unused():
    return "{OTHER_NOISE}"


def draw(frame: mc.Frame) -> None:  # {MARKUP}
    at = int(frame.time)
    frame.target.clear((0.6180339, 0.4142135, 0.0))
    inline.draw(frame.target)
    program.draw(frame.target, level=halve(ord("é" and NOISE[at]) + ord(DULL[at]) + table()[at]))


show = mc.Show(draw, duration=2)
'''
SHADER = """uniform float level;  /* never packed */ out vec4 color;
float unused(float x) { return x * 0.9182736; }
void main() {
    color = vec4(level * 0.003, 0.8414709, 0.0, 1.0);
}
"""


class Page(HTMLParser):
    """What a browser would show: each file's text, and the bits of each of its characters."""

    def __init__(self, file):
        super().__init__()
        self.tags, self.margins = set(), defaultdict(list)
        self.texts, self.bits = defaultdict(str), defaultdict(list)
        self._open, self._name, self._title = [], "", None
        self.html = Path(file).read_text()
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._title = dict(attributes).get("title")
        if tag in ("summary", "pre", "i"):
            self._open.append(tag)

    def handle_endtag(self, tag):
        self._title = None
        if self._open[-1:] == [tag]:
            self._open.pop()

    def handle_data(self, text):
        if self._open == ["summary"]:
            self._name = text.rpartition(": ")[0]
        elif self._open == ["pre", "i"]:
            self.margins[self._name].append(float([*text.split(), 0][1]))
        elif self._open == ["pre"]:
            each = self._title and float(self._title.split()[0]) / len(text)
            self.texts[self._name] += text
            self.bits[self._name] += [each] * len(text)

    def cost(self, name, text):
        """None if all of it is shown as free."""
        start = self.texts[name].index(text)
        kept = [each for each in self.bits[name][start : start + len(text)] if each is not None]
        return sum(kept) if kept else None

    def row(self, label):
        return float(re.search(rf">([\d,.]+)<td><b>{label}", self.html)[1].replace(",", ""))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "main.py").write_text(MAIN)
    (folder / "<b>.frag").write_text(SHADER)
    return folder


@pytest.fixture(scope="module")
def costs(folder):
    """Packs the folder, and gives what its page was made from."""
    with mock.patch.object(html_report, "page_of", wraps=html_report.page_of) as page_of:
        tools.pack(folder, folder / "out", quick=True, report_html=folder / "out.html")
    return page_of.call_args.args[1]


@pytest.fixture(scope="module")
def page(folder, costs):
    return Page(folder / "out.html")


def test_the_shaded_bits_and_the_named_rest_are_the_whole_file(folder, costs, page):
    size = (folder / "out").stat().st_size
    shaded = sum(bits or 0 for file in costs.files for bits in file.by_character()) / 8
    assert shaded + sum(costs.rest.values()) / 8 == pytest.approx(size, abs=1e-6)
    shown = [float(each) for each in re.findall(r'<span [^>]*title="(\S+) bits"', page.html)]
    assert sum(shown) == pytest.approx(8 * shaded, abs=0.005 * len(shown))  # each is rounded
    assert page.row("The production") + page.row("The engine") == pytest.approx(shaded, abs=0.11)
    assert page.row("In no source file") == pytest.approx(size - shaded, abs=0.06)
    assert page.row("In all") == size
    unplaced = re.search(r">([\d.]+)<td>&emsp;Python that the packer adds", page.html)
    assert float(unplaced[1]) < 0.1 * shaded


def test_a_costly_literal_is_where_the_cost_shows(page):
    assert NOISE_BITS < page.cost("main.py", NOISE) < 1.5 * NOISE_BITS
    assert page.cost("main.py", "a" * 200) < 0.15 * NOISE_BITS
    assert page.margins["main.py"][4] == pytest.approx(page.cost("main.py", NOISE) / 8, rel=0.05)
    assert page.cost("<b>.frag", "0.8414709") > 15
    assert page.cost("main.py", "0.7310529") > 15  # GLSL in a Python string
    assert page.cost("main.py", "0.4142135") > 15


def test_machine_code_and_baked_data_are_laid_on_their_functions(page):
    assert page.cost("main.py", "return level / 2.75") > 30
    assert page.cost("main.py", MAIN[MAIN.index("@mc.baked") : MAIN.index("def unused")]) > 300 * 8


def test_what_was_dropped_is_free(page):
    for text in OTHER_NOISE, "def unused", MARKUP, ": mc.Frame", "-> None", "Only machine code":
        assert page.cost("main.py", text) is None
    for text in "/* never packed */", "float unused(float x) { return x * 0.9182736; }":
        assert page.cost("<b>.frag", text) is None


def test_the_page_has_the_source_as_text_with_the_productions_first(page):
    assert (page.texts["main.py"], page.texts["<b>.frag"]) == (MAIN, SHADER)
    assert [*page.texts][:2] == ["main.py", "<b>.frag"]
    assert "microcosm64/gl/program.py" in page.texts
    assert not page.tags & {"script", "link", "img"}
    assert "<b>.frag" not in page.html
    assert not re.search(r'<[^>]*(src=|href="[^#])', page.html)


@pytest.mark.slow
def test_without_it_the_bytes_are_the_same_and_nothing_is_traced(folder, costs):
    with mock.patch("microcosm64.tools.packer.costs.Tracer", side_effect=AssertionError):
        tools.pack(folder, folder / "plain", quick=True)
    assert (folder / "plain").read_bytes() == (folder / "out").read_bytes()


@pytest.mark.slow
def test_it_is_written_when_the_pack_is_over_its_limit(write):
    write("a.frag", main_image("float unset; color = vec4(pixel / 917.3518, unset, 1);"))
    flags = "-o", "out", "--limit", 500, "--report-html", "a.html"
    result = run("microcosm", "pack", "a.frag", *flags)
    assert (result.returncode, sorted(os.listdir())) == (1, ["a.frag", "a.html"])
    assert "nothing was written but the report, a.html" in result.stderr
    page = Page("a.html")
    assert f"{page.row('In all'):,.0f} bytes is" in result.stderr
    assert "over the limit" in page.html
    assert page.cost("a.frag", "917.3518") > 15


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("out", "the output and the report must be two files"),
        ("./payload", "the dump and the report must be two files"),
        ("a.frag", "it would replace source code"),
        ("a.model.json", "where the production's model is kept"),
        ("nowhere/a.html", "there is no folder"),
        (".", "it is a folder"),
        ("a.inc", "the source reads it"),
    ],
)
def test_its_place_is_guarded_as_the_other_outputs_are(write, name, message):
    write("a.frag", '#include "a.inc"\n' + main_image(""))
    write("a.inc", "// mine")
    with pytest.raises(mc.MicrocosmError, match=message):
        tools.pack("a.frag", "out", quick=True, dump="payload", report_html=name)
    assert (sorted(os.listdir()), Path("a.inc").read_text()) == (["a.frag", "a.inc"], "// mine")


def spelled(mapped):
    """Each token with the characters that it is traced to."""
    return [
        (each.text.strip("; \t\n") or ";", "".join(f.text[a:b] for f, a, b in each.origin))
        for each in mapped
    ]


def traced_python(text, optimise=lambda tree: None):
    module = Module("a", Path("a.py"), text, "", False, {})
    module.read(0)
    optimise(module.tree)
    python_map = PythonMap([module], lambda each: SourceFile(each.file, each.text))
    texts = emit.minified(module.tree.body)
    mapped = [
        t for pair in zip(module.tree.body, texts, strict=True) for t in python_map.tokens(*pair)
    ]
    assert "".join(each.text for each in mapped) == "".join(texts)
    return spelled(mapped)


def test_each_python_token_is_traced_to_its_own_characters():
    text = """@cache
def größe(ä, *more, scale=0.50):
    with open(ä) as file:  # é
        found = [("é", n) for n in file if n is not None]
    return {**more, 1: found[1:]}
"""
    changed = [pair for pair in traced_python(text) if pair[0] != pair[1]]
    assert changed == [(".5", "0.50"), ("'é'", '"é"')]


@pytest.mark.parametrize("call", ["f(gain=0.250)", "f((-1, 0.250))"])
def test_an_argument_that_was_built_into_its_callee_is_traced_to_its_literal(call):
    def specialise(tree):
        function, statement = tree.body
        (value,) = statement.value.args or [each.value for each in statement.value.keywords]
        function.body[0].value = literal(ast.literal_eval(value), function.body[0].value)
        function.args.args, statement.value.args, statement.value.keywords = [], [], []

    assert (".25", "0.250") in traced_python(f"def f(gain):\n return gain\n{call}", specialise)


def traced_glsl(file, added=()):
    files = {file: SourceFile(file, file.read_text()), GENERATED: SourceFile(GENERATED, "")}
    stage_text, glsl_map = StageText(), GlslMap(files.__getitem__)
    stage_text.add_file(file)
    (stage,) = minify_stages([[*(Line(text, file, 1) for text in added), *stage_text.lines]])
    mapped = [word for each in stage[1:] for word in glsl_map.words(each)]
    assert "".join(each.text for each in mapped) == "".join(each.text for each in stage[1:])
    return mapped


def test_each_glsl_word_is_traced_to_its_own_characters(write):
    text = """out vec4 color;
const float GAIN = 0.250;
#define WAVE sin(3.0)
void main() { /* two
lines */ float level = GAIN;
    if (level > \\
        0.10) { color = vec4(1.0, level, 0.5, WAVE); }
}"""
    changed = [pair for pair in spelled(traced_glsl(write("a.frag", text))) if pair[0] != pair[1]]
    assert changed == [
        *[("A", "color"), ("a", "level"), (".25", "0.250"), ("a", "level"), (".1", "0.10")],
        *[("A", "color"), ("1", "1.0"), ("a", "level"), (".5", "0.5")],
        *[("sin", "WAVE"), ("(", "WAVE"), ("3.", "WAVE"), (")", "WAVE")],
    ]


def test_glsl_that_the_engine_adds_is_not_laid_on_the_authors_first_line(write):
    file = write("a.frag", "out vec4 color; void main() { color = vec4(glow); }")
    mapped = traced_glsl(file, ["uniform float glow;"])
    assert [each.origin[0].file.path for each in mapped] == [GENERATED] * 4 + [file] * 17


@given(
    st.lists(st.sampled_from("abc"), max_size=12), st.lists(st.sampled_from("abcd"), max_size=12)
)
def test_an_alignment_places_everything_and_keeps_the_order(new, old):
    found = aligned(new, old)
    assert len(found) == len(new)
    assert all(bool(each) == bool(old) and {*each} <= {*range(len(old))} for each in found)
    assert [each.start for each in found] == sorted(each.start for each in found)


@pytest.mark.slow
def test_the_anatomy_can_be_made_again(tmp_path):
    script = tmp_path / "anatomy.py"
    script.write_text((ROOT / "docs/anatomy.py").read_text())
    blank = re.sub(
        r"(?s)(<!--\w+-->).*?(<!--/-->)", r"\1\2", (ROOT / "docs/anatomy.md").read_text()
    )
    (tmp_path / "anatomy.md").write_text(blank)
    (tmp_path / "pictures").mkdir()
    runpy.run_path(str(script), run_name="__main__")
    page = (tmp_path / "anatomy.md").read_text()
    assert "--><!--/-->" not in page
    assert {*re.findall(r"pictures/([\w.-]+)", page)} == {*os.listdir(tmp_path / "pictures")}
