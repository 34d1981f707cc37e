"""One page, with no script and no link out, that shades the source by the bits that it costs."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

from microcosm64.tools.packer.costs import Costs, FileCosts
from microcosm64.tools.packer.launcher import Executable

THRESHOLDS = 0.25, 0.5, 1, 2, 4, 8
"""The bits a character at which each shade gives way to the next."""
SHADES = "#e3eefa", "#fdf6d3", "#fde9a2", "#fdcf78", "#fba95c", "#f47f55", "#e2586b"
_COSTLIEST_LINES = 15
_QUOTED_CHARACTERS = 90

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1b1f; background: #fff;
  max-width: 68em; margin: 2em auto; padding: 0 1em }
pre, code { font: 13px/1.45 ui-monospace, monospace }
pre { margin: .5em 0 1.5em; overflow-x: auto; color: #767b85; tab-size: 4 }
pre span, .legend span { color: #000 }
pre span:hover { outline: 1px solid #000 }
pre i { display: inline-block; width: 15ch; font-style: normal; color: #555; user-select: none }
pre i:target { background: #1b1b1f; color: #fff }
.legend { position: sticky; top: 0; background: #fff; padding: .5em 0 }
.legend span, .legend q { padding: .2em .6em; white-space: nowrap }
.legend q { color: #767b85; quotes: none }
table { border-collapse: collapse }
td, th { padding: .05em 1em .05em 0; text-align: left; vertical-align: baseline }
.number { text-align: right; font-variant-numeric: tabular-nums }
summary { cursor: pointer; font-weight: 600 }
"""
_HOW_TO_READ = """<p>Each token is shaded by the bits that it costs, divided by its length. Point at
one for its bits. The margin has each line's number, and its cost in bytes. Grey text on white is
not in the packed file at all: comments, types, spaces and unused code.</p>
<p>Of two passages that are alike, the one that is packed first pays for both. A kernel's machine
code, and a baked function's result, are spread evenly over that function, and include whatever it
calls or reads. A macro, and a value that the optimiser works out, cost where they are used. So
a short argument that is the same in every call may show in the engine's code instead.</p>"""
_SCALED = """<p>This file is coded by {0}, which gives no cost for a single byte. So these are the
context-mixing model's costs, scaled to the size that {0} reached.</p>"""


class _Line(NamedTuple):
    anchor: str
    number: int
    text: str
    bits: float
    html: str


def shade_of(bits_a_character: float) -> int:
    return bisect_right(THRESHOLDS, bits_a_character)


def page_of(name: str, costs: Costs, executable: Executable, limit: int) -> bytes:
    size = len(executable.file)
    margin = f"{limit - size:,} to spare" if size <= limit else f"{size - limit:,} over the limit"
    lines = [[*_lines(file, f"f{number}")] for number, file in enumerate(costs.files)]
    shades = "".join(f".s{n} {{ background: {color} }}\n" for n, color in enumerate(SHADES))
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f"<title>Where the bytes of {escape(name)} go</title>\n<style>{_STYLE}{shades}</style>",
        f"<h1>{escape(name)}: {size:,} bytes, {margin}</h1>",
        _HOW_TO_READ,
        _SCALED.format(executable.coder) * (executable.coder != "context mixing"),
        _legend(),
        "<h2>By file</h2>",
        _table("File", _file_rows(costs)),
        "<h2>The production's costliest lines</h2>",
        _table("Line", _line_rows(costs, lines)),
    ]
    for is_engine, group in groupby(enumerate(costs.files), lambda pair: pair[1].is_engine):
        parts.append('<h2 id="engine">The engine</h2>' if is_engine else "<h2>The production</h2>")
        parts += (_section(file, f"f{number}", lines[number]) for number, file in group)
    return "\n".join([*parts, "</html>\n"]).encode(errors="replace")  # a name may not be Unicode


def _legend() -> str:
    labels = [f"under {THRESHOLDS[0]}", *(f"{each}+" for each in THRESHOLDS)]
    swatches = "".join(f'<span class="s{n}">{label}</span>' for n, label in enumerate(labels))
    return f'<div class="legend">Bits a character: <q>free</q>{swatches}</div>'


def _table(heading: str, rows: Iterable[tuple[float, str]]) -> str:
    """Each row is bits, and the HTML of what costs them."""
    cells = (f'<tr><td class="number">{bits / 8:,.1f}<td>{what}\n' for bits, what in rows)
    return f'<table>\n<tr><th class="number">Bytes<th>{heading}\n{"".join(cells)}</table>'


def _file_rows(costs: Costs) -> Iterator[tuple[float, str]]:
    own = [(number, file) for number, file in enumerate(costs.files) if not file.is_engine]
    yield sum(file.bits for _, file in own), "<b>The production</b>"
    yield from ((f.bits, f'&emsp;<a href="#f{n}">{escape(f.name)}</a>') for n, f in own)
    engine = sum(file.bits for file in costs.files if file.is_engine)
    yield engine, '<b>The engine</b>, whose files are <a href="#engine">listed below</a>'
    yield sum(costs.rest.values()), "<b>In no source file</b>"
    yield from ((bits, f"&emsp;{escape(label)}") for label, bits in costs.rest.items())
    yield sum(file.bits for file in costs.files) + sum(costs.rest.values()), "<b>In all</b>"


def _line_rows(costs: Costs, lines: list[list[_Line]]) -> Iterator[tuple[float, str]]:
    pairs = zip(costs.files, lines, strict=True)
    own = [(f.name, line) for f, its in pairs if not f.is_engine for line in its if line.bits]
    for name, line in sorted(own, key=lambda pair: -pair[1].bits)[:_COSTLIEST_LINES]:
        link = f'<a href="#{line.anchor}">{escape(name)}:{line.number}</a>'
        yield line.bits, f"{link}<td><code>{escape(line.text.strip()[:_QUOTED_CHARACTERS])}</code>"


def _section(file: FileCosts, anchor: str, lines: list[_Line]) -> str:
    def margin(line: _Line) -> str:
        return f"{line.number:5} {f'{line.bits / 8:,.1f}' if line.bits else '':>7}"

    rows = "".join(f'<i id="{each.anchor}">{margin(each)}</i>{each.html}\n' for each in lines)
    summary = f"<summary>{escape(file.name)}: {file.bits / 8:,.1f} bytes</summary>"
    # The anchor is inside, since a link to what is folded away makes the browser unfold it.
    state = "" if file.is_engine else " open"
    return f'<details{state}>{summary}<pre id="{anchor}">{rows}</pre></details>'


def _lines(file: FileCosts, anchor: str) -> Iterator[_Line]:
    bits = file.by_character()
    edges = sorted({edge for token in file.tokens for edge in token})
    start = 0
    for number, text in enumerate(file.text.removesuffix("\n").split("\n"), 1):
        end = start + len(text)
        inner = edges[bisect_right(edges, start) : bisect_right(edges, end - 1)]
        # A string may run over several lines, and then its line ends cost bits too.
        cuts = zip([start, *inner], [*inner, end], [*inner, end + 1], strict=True)
        html, total = "", 0.0
        for first, last, paid_to in cuts:
            piece = escape(file.text[first:last], quote=False)
            kept = [each for each in bits[first:paid_to] if each is not None]
            if kept:
                shade, total = shade_of(sum(kept) / len(kept)), total + sum(kept)
                piece = f'<span class="s{shade}" title="{sum(kept):.2f} bits">{piece}</span>'
            html += piece
        yield _Line(f"{anchor}-{number}", number, text, total, html)
        start = end + 1
