"""Packs the production that anatomy.md prints, and rewrites that page's figures from the result.

`python docs/anatomy.py` does only this, and `make pictures` does it too. It needs `objdump`.
Whatever is between `<!--name-->` and `<!--/-->` in the page is replaced.
"""

import ast
import lzma
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import zipimport
import zlib
from collections import Counter
from html import escape
from pathlib import Path

from microcosm64 import tools
from microcosm64.compilers.python.nodes import LINES_IN_A_MODULE
from microcosm64.tools.packer.codec import coder
from microcosm64.tools.packer.codec.settings import built_in
from microcosm64.tools.packer.costs import costs_of
from microcosm64.tools.packer.html_report import SHADES, THRESHOLDS, shade_of
from microcosm64.tools.packer.launcher import with_model
from microcosm64.tools.packer.payload import payload_of
from microcosm64.tools.packer.rehearsal import rehearse

PAGE = Path(__file__).with_name("anatomy.md")
PICTURES = PAGE.with_name("pictures")
REGION = r"(?s)<!--(\w+)-->.*?<!--/-->"
COLUMNS = 96
CELL_PX, ROW_PX, MARGIN_PX = 8, 19, 12
WIDTH_PX = COLUMNS * CELL_PX + 2 * MARGIN_PX
KINDS = {"module": "Python", "shader": "GLSL", "kernel": "machine code"}
COLORS = {
    "#! line": "#1b1b1f",
    "decoder": "#b9a3e3",
    "stream": "#c9ced6",
    "zip": "#e2586b",
    "Python": "#8fbcec",
    "GLSL": "#4aa873",
    "machine code": "#fdcf78",
}


class Specimen:
    """The page's production, packed and taken apart."""

    def __init__(self, page, folder):
        for name, text in files_in(page).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        self.source, self.path = tools.Source(folder / "pendulum"), folder / "pendulum.bin"
        self.packed = tools.pack(self.source, self.path, quick=True)
        self.file = self.path.read_bytes()
        # pack keeps its steps to itself, so they are done again, and held to its result.
        self.payload = payload_of(self.source, rehearse(self.source))
        self.data = bytes(self.payload)
        encoded, executable = (
            coder.encoded(self.data, built_in()),
            with_model(self.data, built_in()),
        )
        start = self.file.find(encoded.stream)
        end, line = start + len(encoded.stream), self.file.index(b"\n") + 1
        if executable.file != self.file or start <= line or self.file[end : end + 2] != b"PK":
            sys.exit(
                "the file is no longer a #! line, a decoder, a stream and a zip, as the page says"
            )
        self.layout = {
            "#! line": line,
            "decoder": start - line,
            "stream": end - start,
            "zip": len(self.file) - end,
        }
        self.bits = list(encoded.bits)
        self.costs = costs_of(self.source, self.payload, encoded, executable)

    def function(self, name):
        """As it was written, and as it is in the payload."""
        text, python = self.source.code, self.payload.python
        node = next(each for each in ast.parse(text).body if getattr(each, "name", "") == name)
        after = next(
            piece
            for statement, (module, piece) in zip(python.statements, python.pieces, strict=False)
            if module
            and not module.is_engine
            and statement.lineno % LINES_IN_A_MODULE == node.lineno
        )
        return ast.get_source_segment(text, node), after.strip()


def files_in(page):
    """The blocks of code that start with a file's name."""
    blocks = re.findall(r"(?s)```\w+\n((?:#|//) (pendulum/\S+)\n.*?)```", page)
    return {name: text for text, name in blocks}


def rewritten(page, regions):
    if odd := {*re.findall(REGION, page)} ^ regions.keys():
        sys.exit(f"the page and its script do not agree on: {', '.join(sorted(odd))}")

    def filled(match):
        value = regions[match[1]]
        text = f"{value:,}" if isinstance(value, int) else value
        return f"<!--{match[1]}-->{text}<!--/-->"

    return re.sub(REGION, filled, page)


def block(text, language="text"):
    return f"\n\n```{language}\n{text}\n```\n\n"


def table(head, *rows):
    """A column of numbers is set to the right."""
    rule = ["--:" if isinstance(cell, int) else "---" for cell in rows[0]]
    lines = ([f"{c:,}" if isinstance(c, int) else c for c in row] for row in (head, rule, *rows))
    return "\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n"


def wrapped(code, separator):
    """Long lines are broken after a `separator`."""
    lines = []
    for line in code.split("\n"):
        lines.append("")
        for piece in re.split(f"(?<={separator})", line):
            if lines[-1] and len(lines[-1] + piece) > COLUMNS:
                lines.append("")
            lines[-1] += piece
    return "\n".join(lines)


def hex_dump(data, start, end):
    rows = ((at, data[at : min(at + 16, end)]) for at in range(start, end, 16))
    return "\n".join(
        f"{at:6}  {row.hex(' '):47}  {re.sub('[^ -~]', '.', row.decode('latin-1'))}"
        for at, row in rows
    )


def save_svg(name, height_px, shapes):
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH_PX}" height="{height_px}" '
        f'viewBox="0 0 {WIDTH_PX} {height_px}" font-family="sans-serif" font-size="13">'
    )
    paper = rectangle(0, 0, WIDTH_PX, height_px, "#fff")  # the page around it may be dark
    (PICTURES / f"{name}.svg").write_text("\n".join([head, paper, *shapes, "</svg>\n"]))


def rectangle(x, y, width, height, color):
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{color}"/>'


def label(x, y, text, more=""):
    return f'<text x="{x:.1f}" y="{y}"{more}>{escape(text)}</text>'


def save_map(bars):
    """Each bar is a title, where it starts, and its parts' bytes. All are to one scale."""
    scale = (WIDTH_PX - 2 * MARGIN_PX) / max(
        start + sum(sizes.values()) for _, start, sizes in bars
    )
    shapes, y = [], MARGIN_PX
    for title, start, sizes in bars:
        shapes.append(label(MARGIN_PX, y + 12, title, ' font-weight="bold"'))
        x, key_x = MARGIN_PX + start * scale, MARGIN_PX
        for name, size in sizes.items():
            shapes.append(rectangle(x, y + 20, max(size * scale, 1), 28, COLORS[name]))
            shapes.append(rectangle(key_x, y + 56, 11, 11, COLORS[name]))
            shapes.append(label(key_x + 16, y + 66, f"{name}: {size:,}"))
            x, key_x = x + size * scale, key_x + 150
        y += 92
    save_svg("anatomy-bytes", y - MARGIN_PX, shapes)


def save_shaded(name, rows):
    """Each row is a text and its characters' bits, with None for one that is free."""
    shapes, y = [], MARGIN_PX
    for text, bits in rows:
        for column, cost in enumerate(bits):
            if cost is not None:
                x = MARGIN_PX + column * CELL_PX
                shapes.append(rectangle(x, y, CELL_PX, ROW_PX - 2, SHADES[shade_of(cost)]))
        for color, is_free in ("#000", False), ("#767b85", True):
            # An element for each character keeps it on its cell, in any font and any viewer.
            letters = "".join(
                label(MARGIN_PX + column * CELL_PX, y + 13, letter)
                for column, letter in enumerate(text)
                if letter != " " and (bits[column] is None) == is_free
            )
            shapes += [f'<g font-family="monospace" fill="{color}">{letters}</g>'] * bool(letters)
        y += ROW_PX
    y += MARGIN_PX
    shapes.append(label(MARGIN_PX, y + 13, "Bits a character:"))
    for shade, words in enumerate([f"< {THRESHOLDS[0]}", *(f"{n}+" for n in THRESHOLDS)]):
        x = MARGIN_PX + 120 + 60 * shade
        shapes.append(rectangle(x, y, 60, ROW_PX, SHADES[shade]))
        shapes.append(label(x + 30, y + 14, words, ' text-anchor="middle"'))
    save_svg(name, y + ROW_PX + MARGIN_PX, shapes)


def outside(specimen):
    """The file, and the zip that starts it."""
    file, layout = specimen.file, specimen.layout
    script = zipimport.zipimporter(str(specimen.path)).get_source("__main__")
    raw, packed = Counter(), Counter()
    for share in specimen.packed.shares:
        raw[share.kind] += share.raw_bytes
        packed[share.kind] += share.packed_bytes
    before_stream = layout["#! line"] + layout["decoder"]
    save_map(
        [
            ("The file", 0, layout),
            ("What the stream is spent on", before_stream, {KINDS[k]: packed[k] for k in KINDS}),
            ("The payload that it decodes to", 0, {KINDS[k]: raw[k] for k in KINDS}),
        ]
    )
    return {
        "file_bytes": len(file),
        "line_bytes": layout["#! line"],
        "decoder_bytes": layout["decoder"],
        "stream_bytes": layout["stream"],
        "zip_bytes": layout["zip"],
        "payload_bytes": len(specimen.data),
        "head": block(hex_dump(file, 0, 48)),
        "tail": block(hex_dump(file, len(file) - 80, len(file))),
        "script": block(wrapped(script.strip(), ";")),
    }


def compression(specimen):
    data, bits = specimen.data, specimen.bits
    glsl_at = data.index(b"\0") + 1
    start, end = data.index(b"void main", glsl_at), data.index(b"@", glsl_at)
    cuts = ((at, min(at + COLUMNS, end)) for at in range(start, end, COLUMNS))
    save_shaded("anatomy-bits", [(data[a:b].decode(), bits[a:b]) for a, b in cuts])
    uses = (
        (
            "Python" if found.start() < glsl_at else "GLSL",
            f"`{data[found.start() - 8 : found.end() + 8].decode()}`",
            round(sum(bits[found.start() : found.end()])),
        )
        for found in re.finditer(b"brightness", data)
    )
    sizes = {
        "None": len(data),
        "Deflate, as in zip and PNG": len(zlib.compress(data, 9)),
        "LZMA, as in xz": len(
            lzma.compress(data, lzma.FORMAT_ALONE, preset=9 | lzma.PRESET_EXTREME)
        ),
        "Context mixing": specimen.layout["stream"],
        "Context mixing, with its decoder": specimen.layout["stream"] + specimen.layout["decoder"],
    }
    return {
        "word_costs": table(("In", "Text", "Bits for the word"), *uses),
        "coders": table(("Compression", "Bytes"), *sizes.items()),
    }


def python(specimen):
    before, after = specimen.function("draw")
    pieces = specimen.payload.python.pieces
    modules = {module for module, _ in pieces if module and module.is_engine}
    entry = next(text for _, text in pieces if text.startswith("def main("))
    return {
        "draw_before": block(before, "python"),
        "draw_after": block(wrapped(after, ";")),
        "engine_modules": len(modules),
        "engine_before": sum(len(module.text) for module in modules),
        "engine_after": sum(len(text) for module, text in pieces if module in modules),
        "entry": block(entry + pieces[-1][1]),
    }


def kernel(specimen):
    _, line = specimen.function("swing")
    image = next(each.data for each in specimen.payload.python.binary if each.name == "swing")
    entry = int(re.search(r"\],(\d+),", line)[1])
    specimen.path.with_name("swing").write_bytes(image)
    flags = f"-D -b binary -m i386:x86-64 -M intel --no-show-raw-insn --start-address {entry}"
    command = ["objdump", *flags.split(), specimen.path.with_name("swing")]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    lines = []
    for address, instruction in re.findall(r"(?m)^ +(\w+):\t(.*)", output):
        instruction = instruction.replace("QWORD PTR ", "").strip()
        if constant := re.fullmatch(r"(.*?) +# (0x\w+)", instruction):
            (value,) = struct.unpack_from("<d", image, int(constant[2], 16))
            instruction = f"{constant[1]:34}; {value}"
        elif instruction.startswith("call"):
            instruction = f"{instruction:34}; sin"
        lines.append(f"{address:>3}:  {instruction}")
        if instruction.startswith("ret"):
            break
    share = next(each for each in specimen.packed.shares if each.name == "swing")
    return {
        "kernel_line": block(line),
        "kernel_code": block("\n".join(lines)),
        "kernel_bytes": len(image),
        "kernel_packed": share.packed_bytes,
    }


def shader(specimen):
    glsl = specimen.data.split(b"\0")[1].decode()
    *shared, programs = glsl.split("`")  # as packed/program_source.py has it
    fragment = programs.translate(dict(enumerate(shared, 128))).split("@")[0]
    own = next(each for each in specimen.costs.files if each.name == "pendulum.frag")
    return {
        "shader_after": block(wrapped(fragment, "[;}]")),
        "shader_before_bytes": len(own.text),
        "shader_packed": round(own.bits / 8),
    }


def report(specimen):
    files = specimen.costs.files
    file = next(each for each in files if each.name == "main.py")
    bits = file.by_character()
    start = file.text.index("@mc.kernel")
    lines = re.compile(r"(.*)\n").finditer(file.text, start, file.text.index("\n\nshow ="))
    save_shaded("anatomy-source", [(line[1], bits[slice(*line.span(1))]) for line in lines])
    return {"own_bytes": round(sum(each.bits for each in files if not each.is_engine) / 8)}


def main():
    if not shutil.which("objdump"):
        sys.exit("the anatomy's machine code is listed by objdump: install binutils")
    page, regions = PAGE.read_text(), {}
    with tempfile.TemporaryDirectory() as folder:
        specimen = Specimen(page, Path(folder))
        for section in outside, compression, python, kernel, shader, report:
            regions |= section(specimen)
        frame = tools.snapshot(specimen.source, 0, size=(640, 360))
    frame.convert("RGB").save(PICTURES / "anatomy-frame.jpg", quality=86, subsampling=0)
    PAGE.write_text(rewritten(page, regions))


if __name__ == "__main__":
    main()
