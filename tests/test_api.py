"""Today's public API. As a script, this records it in api.txt.

That shows a change to its reviewer. What may not change at all is held in `released/`.
"""

import re
from pathlib import Path

from api_listing import api
from glsl_listing import PRAGMAS

RECORD = Path(__file__).with_name("api.txt")
DOCS = RECORD.parents[1] / "docs"
NAMES = DOCS / "names.md"


def test_the_api_is_as_recorded():
    assert api() == RECORD.read_text().splitlines()


def test_each_pragma_in_the_manual_is_listed():
    manual = "".join(page.read_text() for page in DOCS.glob("*.md"))
    named = set(re.findall(r"#pragma microcosm (\w+)", manual))
    assert {"hdr", "tweak", "track"} <= named <= {re.match(r"\w+", form)[0] for form in PRAGMAS}


def test_each_of_our_names_in_the_table_of_the_originals_exists():
    lines = (line for line in api() if line[0] not in "<#")
    known = {word for line in lines for word in re.findall(r"[\w-]+", line)}
    theirs = "logging assert __debug__ python with math abs min max time perf_counter save"
    stand_ins = "window program player target surface scene song frame v a b name path in value O"
    known |= {*theirs.split(), *stand_ins.split(), "space", "location", "empty_vertex_array"}
    rows = re.findall(r"^\|.*?\|(.*)\|$", NAMES.read_text(), re.MULTILINE)
    codes = [code for row in rows for code in re.findall(r"`(.+?)`", row)]
    ours = {word for code in codes for word in re.findall(r"(?:--)?[A-Za-z_][\w-]*", code)}
    assert len(ours) > 150
    assert ours - known == set()


if __name__ == "__main__":
    RECORD.write_text("\n".join([*api(), ""]))
