"""docs/glsl.md: each declaration in the GLSL library, with the comment above it."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from markup import WIDTH, code_block, heading, on_one_line, page, prose

INTRODUCTION = """# GLSL reference

<!-- `make reference` writes this page. Edit the comments in src/microcosm64/glsl/ instead. -->

Every function, uniform, input, output and constant of the GLSL library. Any shader can use a file
with a line such as `#include <noise.glsl>`, and also gets all that the file includes. Names that
start with `mc_` or `MC_` are the engine's own. Python has [a reference of its own](api.md)."""


class Declaration(NamedTuple):
    code: str
    """A function's signature, a variable's declaration, or a whole struct."""
    names: list[str]
    comment: str
    is_prototype: bool
    """Whether it is a function that the including shader must define."""


class Include(NamedTuple):
    name: str
    summary: str
    includes: list[str]
    declarations: list[Declaration]


def read_include(file: Path) -> Include:
    """The library's layout: each declaration starts a line, with its comment right above it."""
    text = file.read_text("utf-8")
    summary = re.match(r"((?://.*\n)+)\n", text)
    if not summary:
        raise ValueError(f"{file.name} must start with a comment and an empty line")
    declarations = []
    for found in re.finditer(r"^((?://.*\n)*)([A-Za-z][^;{]*)([;{])", text, re.MULTILINE):
        comment, code, end = _comment_text(found[1]), on_one_line(found[2]), found[3]
        bare = re.sub(r"^layout ?\(.*?\)|\[.*?\]", "", code).partition("=")[0]
        function = re.search(r"(\w+) ?\(", bare)
        names = [function[1]] if function else re.findall(r"(\w+) ?(?:,|$)", bare)
        if names[0].lower().startswith("mc_"):
            continue
        if not comment:
            raise ValueError(f"{file.name}: {names[0]} needs a comment on the line above it")
        if code.startswith("struct "):
            code = text[found.start(2) : text.index("\n};", found.end()) + 3]
        declarations.append(Declaration(code, names, comment, bool(function) and end == ";"))
    includes = re.findall(r"^#include <(.+)>", text, re.MULTILINE)
    return Include(file.name, _comment_text(summary[1]), includes, declarations)


def _comment_text(lines: str) -> str:
    return on_one_line(re.sub(r"(?m)^//", "", lines))


def wrapped(text: str) -> str:
    return textwrap.fill(prose(text), WIDTH, break_long_words=False, break_on_hyphens=False)


def include_blocks(include: Include) -> Iterator[str]:
    yield heading(2, include.name, f"`<{include.name}>`")
    yield wrapped(include.summary)
    links = ", ".join(f"[`<{each}>`](#{each})" for each in include.includes)
    source = f"[Source](../src/microcosm64/glsl/{include.name})."
    yield f"It includes {links}. {source}" if links else source
    for each in include.declarations:
        yield code_block("glsl", each.code)
        yield wrapped("Your shader defines this. " * each.is_prototype + each.comment)


def glsl_page(library: Path) -> str:
    includes = [read_include(file) for file in sorted(library.glob("*.glsl"))]
    rows = ["| Include | Declares |", "|---|---|"]
    for include in includes:
        names = dict.fromkeys(f"`{name}`" for each in include.declarations for name in each.names)
        rows.append(f"| [`<{include.name}>`](#{include.name}) | {', '.join(names)} |")
    blocks = (block for include in includes for block in include_blocks(include))
    return page(INTRODUCTION, "\n".join(rows), *blocks)
