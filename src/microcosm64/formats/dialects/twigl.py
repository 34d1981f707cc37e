"""twigl, in all its modes from classic to geekest."""

import re
from dataclasses import replace
from pathlib import Path

from microcosm64.formats.dialects.pictures import copy_of, reading, shown_last
from microcosm64.formats.dialects.translation import (
    POINTER,
    Translated,
    code_of,
    uniforms_in,
    with_own_uniforms,
)
from microcosm64.formats.shadertoy.description import Description, InputSpec, Pass

_LEVEL = "textureLod(mc_spectrum, vec2(0.02, 0.25), 0.0).r"
_UNIFORMS = (
    ("vec2", "resolution", "iResolution"),
    ("vec2", "mouse", POINTER),
    ("float", "time", "iTime"),
    ("float", "frame", "iFrame"),
    ("float", "sound", _LEVEL),
)
"""From geek on, each goes by its first letter."""
_HELPERS = Path(__file__).with_name("twigl.glsl")


def describe(file: Path) -> Description:
    code = code_of(file)
    has_two = bool(re.search(r"\b(o|outColor)0\b", code))
    numbers = ("0", "1") if has_two else ("",)
    if re.search(r"\buniform\b", code):
        supplied = {name: value for _, long, value in _UNIFORMS for name in (long, long[0])}
        used = {name for _, name in uniforms_in(code)}
        stage = with_own_uniforms(file, code, supplied)
    else:
        used = {name for name in re.findall(r"(?<![.\w])\w+", code) if not _is_own(name, code)}
        stage = _with_all_declared(file, code, used, numbers)
    output = "outColor" if "outColor" in code else "o"
    sound = [InputSpec(-1, "show", "", "", uniform="mc_spectrum")] * bool(used & {"s", "sound"})
    # Both outputs must read the last frame's pictures, so those are copied before either is drawn.
    lasts = {n: f"last {n}" if has_two else "frame " for n in numbers}
    inputs = sound + [
        reading(lasts[n], name + n)
        for n in numbers
        for name in ("b", "backbuffer")
        if name + n in used
    ]
    passes = [copy_of(f"frame {n}", lasts[n]) for n in numbers if has_two]
    for n in reversed(numbers):
        own = ["uniform sampler2D mc_spectrum;", *[f"#define MC_OUTPUT {output}{n}"] * has_two]
        passes.append(
            Pass(
                "buffer",
                f"frame {n}",
                replace(stage, before=[*own, *stage.before], is_opaque=inputs == sound),
                inputs,
            )
        )
    return shown_last(file, passes)


def _with_all_declared(
    file: Path, code: str, used: set[str], numbers: tuple[str, ...]
) -> Translated:
    """Geeker, and geekest with its helpers. A shader's own function of such a name comes first."""
    before: list[str | Path] = [_HELPERS]
    before += (f"{k} {name[0]} = {k}({value});" for k, name, value in _UNIFORMS if name[0] in used)
    for n in numbers:
        before += [f"uniform sampler2D b{n};"] * (f"b{n}" in used)
        if "gl_FragColor" not in code:
            before += [f"vec4 o{n} = vec4(0.0);", *["#define MC_OUTPUT o"] * (not n)]
    helpers = re.findall(r"\bmc_twigl_(\w+)", _HELPERS.read_text())
    before += (f"#define {name} mc_twigl_{name}" for name in dict.fromkeys(helpers) if name in used)
    return Translated(file, before, edits=[(r"\bFC\b", "gl_FragCoord")])


def _is_own(name: str, code: str) -> bool:
    """Whether it is one of the helpers' names, and the shader defines it."""
    definition = rf"(#\s*define|\b(float|vec[234]|mat[234]))\s+{name}\b"
    return len(name) > 1 and bool(re.search(definition, code))
