"""glslViewer, and the glslCanvas of The Book of Shaders."""

import re
from pathlib import Path

from microcosm64.formats.dialects.detection import text_of
from microcosm64.formats.dialects.pictures import SECOND_TEST_CARD, TEST_CARD, reading, shown_last
from microcosm64.formats.dialects.translation import code_of, uniforms_in, with_own_uniforms
from microcosm64.formats.shadertoy.description import Description, Expression, InputSpec, Pass
from microcosm64.formats.shadertoy.media import kind_of
from microcosm64.paths import shown

_SUPPLIED = {
    "u_time": "iTime",
    "u_delta": "iTimeDelta",
    "u_frame": "iFrame",
    "u_date": "iDate",
    "u_resolution": "iResolution",
    "u_mouse": "mc_pointer",
    "v_texcoord": "gl_FragCoord.xy / iResolution.xy",
}
_SAMPLERS = {"BUFFER": "u_buffer", "DOUBLE_BUFFER": "u_doubleBuffer"}


def describe(file: Path) -> Description:
    code = code_of(file)
    tested = " ".join(re.findall(r"(?m)^\s*#\s*(?:if|elif)\w*\b(.*)", code))
    buffers = {
        f"{sampler}{number}": f"{macro}_{number}"
        for macro, sampler in _SAMPLERS.items()
        for number in sorted({*map(int, re.findall(rf"\b{macro}_(\d{{1,2}})\b", tested))})
    }
    samplers = [name for kind, name in uniforms_in(code) if kind == "sampler2D"]
    samplers += re.findall(r"\buniform\b[^;]*\b(u_tex\d)Resolution\b", code)
    samplers = [*dict.fromkeys(samplers)]
    pictures = [name for name in samplers if name not in buffers]
    inputs = [reading(name, name) for name in samplers if name in buffers]
    inputs += (_picture(file, name, place) for place, name in enumerate(pictures))
    # They are declared first, since a size may be declared before its sampler.
    declared = [f"uniform sampler2D {name};" for name in pictures]
    edits = [(rf"\buniform\s+sampler2D\s+{name}\s*;", "") for name in pictures]
    supplied = _SUPPLIED | {f"{name}Resolution": f"textureSize({name}, 0)" for name in pictures}

    def drawn(id: str, *macros: str) -> Pass:
        before = [*(f"#define {macro}" for macro in ("GLSLVIEWER", *macros)), *declared]
        stage = with_own_uniforms(file, code, supplied, before=before, edits=edits)
        return Pass("buffer", id, stage, inputs, "rgba32f", _size(_comment(file, id)))

    return shown_last(file, [*(drawn(*pair) for pair in buffers.items()), drawn("main")])


def _comment(file: Path, sampler: str) -> str:
    """What follows its declaration."""
    found = re.search(rf"sampler2D\s+{sampler}\s*;[ \t]*//(.*)", text_of(file))
    return found[1].strip() if found else ""


def _picture(file: Path, name: str, place: int) -> InputSpec:
    channel = int(name[-1]) if re.fullmatch(r"u_tex\d", name) else place
    path = comment if re.fullmatch(r"[^:]+\.\w{3,4}", comment := _comment(file, name)) else ""
    card = SECOND_TEST_CARD if channel else TEST_CARD
    spec = InputSpec(channel, kind_of(path), path, shown(file), "linear", "repeat")
    return spec._replace(uniform=name, stand_in=card)


def _size(comment: str) -> tuple[Expression, Expression] | None:
    """Such as 512x512, or a scale."""
    if sides := re.match(r"(\d{1,5})\s*x\s*(\d{1,5})\b", comment):
        return float(sides[1]), float(sides[2])
    if re.fullmatch(r"\d{0,2}\.?\d{1,9}", comment):
        return ("*", "WIDTH", float(comment)), ("*", "HEIGHT", float(comment))
    return None
