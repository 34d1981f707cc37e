"""GLSL Sandbox."""

from pathlib import Path

from microcosm64.formats.dialects.pictures import reading, shown_last
from microcosm64.formats.dialects.translation import (
    POINTER,
    code_of,
    own_name,
    uniforms_in,
    with_own_uniforms,
)
from microcosm64.formats.shadertoy.description import Description, Pass

_SUPPLIED = {
    "time": "iTime",
    "resolution": "iResolution",
    "mouse": POINTER,
    "surfaceSize": "iResolution.xy / iResolution.y",
    "surfacePosition": "(gl_FragCoord.xy - 0.5 * iResolution.xy) / iResolution.y",
}


def describe(file: Path) -> Description:
    code = code_of(file)
    # The site never sets a sampler, so one of any name reads the last frame, on unit 0.
    samplers = (own_name(name, code) for kind, name in uniforms_in(code) if kind == "sampler2D")
    inputs = [reading("frame", name, "nearest") for name in samplers]
    stage = with_own_uniforms(file, code, _SUPPLIED)
    return shown_last(file, [Pass("buffer", "frame", stage, inputs, "rgba8")])
