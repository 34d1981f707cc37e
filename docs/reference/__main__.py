"""Writes api.md and glsl.md from docstrings and comments: `make reference`.

Both are committed as plain Markdown, so that they can be read on a git host. They go into docs/,
or into the folder that is given as an argument.
"""

import sys
from pathlib import Path

from api_page import api_page
from glsl_page import glsl_page

DOCS = Path(__file__).resolve().parents[1]
SOURCE = DOCS.parent / "src"

folder = Path(sys.argv[1]) if sys.argv[1:] else DOCS
(folder / "api.md").write_text(api_page(SOURCE), "utf-8", newline="\n")
(folder / "glsl.md").write_text(glsl_page(SOURCE / "microcosm64" / "glsl"), "utf-8", newline="\n")
