"""Lets a library ask whether its user has written a function, which GLSL has no way to do.

After `#pragma microcosm optional void shape(inout Vertex v)`, a definition of that function
defines `MC_SHAPE` too. The `#define` stands just before it, and so under the same `#if`s.
"""

import re

from microcosm64.compilers.glsl.stage_text import Line, StageText


def marked(stage_text: StageText) -> list[Line]:
    """The stage's lines, with the `#define`s. It takes those pragmas out of the stage's."""
    lines = stage_text.lines
    for key in [key for key in stage_text.pragmas if key.startswith("optional ")]:
        signature = stage_text.pragmas.pop(key).text.partition("optional")[2].strip()
        wanted = re.fullmatch(r"(\w+) (\w+)\((.*)\)", signature)
        if not wanted:
            continue
        result, name, parameters = wanted.groups()
        text = "\n".join(line.text for line in lines)
        fits = {
            text.count("\n", 0, found.start()): _types(found[1], found[2])
            == _types(result, parameters)
            for found in re.finditer(rf"\b(\w+)\s+{name}\s*\(([^(){{}};]*)\)\s*{{", text)
        }
        if fits and not any(fits.values()):
            raise stage_text.error(lines[min(fits)].place, f"write it as {signature}")
        lines = list(lines)
        for index in sorted(filter(fits.get, fits), reverse=True):
            lines.insert(index, lines[index]._replace(text=f"#define MC_{name.upper()} 1"))
    return lines


def _types(result: str, parameters: str) -> list[object]:
    """A signature without its names, or the qualifiers that make no difference to a caller."""
    plain = re.sub(r"\b(in|const|highp|mediump|lowp)\b", "", parameters)
    return [result, *(each.split()[:-1] or each.split() for each in plain.split(","))]
