"""docs/api.md and docs/glsl.md, which `make reference` writes."""

import re
import subprocess
import sys

import pytest
from api_listing import described, public
from glsl_listing import LIBRARY, declarations, expanded, name_of

import microcosm64 as mc
from microcosm64 import tools

from support import ROOT

DOCS = ROOT / "docs"


def sections_of(page):
    """The text after each anchor, by its id."""
    _, *parts = re.split(r'<a id="(.+?)"></a>', (DOCS / page).read_text("utf-8"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def test_neither_page_is_stale(tmp_path):
    subprocess.run([sys.executable, DOCS / "reference", tmp_path], check=True)
    for page in "api.md", "glsl.md":
        is_fresh = (DOCS / page).read_text("utf-8") == (tmp_path / page).read_text("utf-8")
        assert is_fresh, f"docs/{page} is out of date: run `make reference`"


def test_the_api_page_has_each_name_and_parameter_that_python_finds():
    """The page comes from the source's text, and this list from the objects themselves."""
    sections, missing = sections_of("api.md"), []
    for name, value in *public("microcosm64", mc), *public("microcosm64.tools", tools):
        for line in described(name, value):
            member, _, parameters = line.removeprefix(name).partition("(")
            text = sections[name]
            if member:
                found = re.search(rf"^- `(\w+\.)?{member[1:]}\b.*", text, re.MULTILINE)
                text = found[0] if found else ""
            words = re.findall(r"(?:^|, )\**([a-z]\w*)", re.sub(r"\(.*?\)", "", parameters))
            words = {*words} - {"self", "args", "kwargs"}
            if not text or not words <= {*re.findall(r"\w+", text)}:
                missing.append(line)
    assert missing == []


def test_the_glsl_page_has_each_name_under_the_file_that_declares_it():
    sections, files = sections_of("glsl.md"), {*LIBRARY.glob("*.glsl")}
    assert sections.keys() == {file.name for file in files}
    for file in files:
        own_text = expanded(file, seen={other.resolve() for other in files})
        names = {name_of(each) for each in declarations(own_text)}
        code = " ".join(re.findall(r"```glsl\n(.*)", sections[file.name]))
        assert names
        assert {name for name in names if name[:3] != "mc_"} <= {*re.findall(r"\w+", code)}


@pytest.fixture
def glsl_page(tmp_path, monkeypatch):
    """Gives the page for a library of one file."""
    monkeypatch.syspath_prepend(DOCS / "reference")
    from glsl_page import glsl_page

    def page_for(text):
        (tmp_path / "a.glsl").write_text(text)
        return glsl_page(tmp_path)

    return page_for


def test_a_declaration_with_no_comment_is_refused(glsl_page):
    with pytest.raises(ValueError, match=r"a\.glsl: gain needs a comment"):
        glsl_page("// A file.\n\nuniform float gain;\n")


def test_a_comment_stays_text(glsl_page):
    page = glsl_page("// A file.\n\n// a<b> is `a<b>` or 2*x*y, [c](d).\nfloat f(float x);\n")
    assert r"Your shader defines this. a&lt;b> is `a<b>` or 2\*x\*y, \[c](d)." in page
