"""Bonzomatic, in which shader showdowns are written, and its compute fork."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from microcosm64.errors import SourceError
from microcosm64.files import reads
from microcosm64.formats.dialects.detection import text_of
from microcosm64.formats.dialects.pictures import reading, shown_last
from microcosm64.formats.dialects.translation import code_of, uniforms_in, with_own_uniforms
from microcosm64.formats.shadertoy.description import Description, InputSpec, Pass
from microcosm64.paths import shown

_SUPPLIED = {
    "fGlobalTime": "iTime",
    "fFrameTime": "iTimeDelta",
    "v2Resolution": "iResolution",
    "out_texcoord": "gl_FragCoord.xy / iResolution.xy",
}
_KNOB = 0.5
"""Where a MIDI knob starts. At 0, a shader that was played on knobs is often black."""
_SPECTRA = "texFFT", "texFFTSmoothed", "texFFTIntegrated"
_STOCK = {"texChecker": "checker", "texNoise": "clouds", "texTex1": "bricks", "texTex2": "rock"}
_STOCK |= {"texTex3": "planks", "texTex4": "cobble_normals"}
_IMAGES = r"\blayout\s*\(\s*r32ui\s*\)[^;]{0,80}\bcomputeTex(Back)?\b[^;]*;"
_IMAGE_SETS = (
    "#if __VERSION__ < 420",
    "#error computeTex needs OpenGL 4.2, and this driver has less",
    "#endif",
    "layout(r32ui, binding = 0) uniform uimage2D mc_images[3];",
    "layout(r32ui, binding = 3) uniform uimage2D mc_last_images[3];",
    "#define computeTex mc_images",
    "#define computeTexBack mc_last_images",
)


def describe(file: Path) -> Description:
    code, config = code_of(file), _config(file.parent)
    is_fork = bool(re.search(_IMAGES, code))
    has_images = is_fork and "computeTex" in re.sub(_IMAGES, "", code)
    # The deprecated noise functions give zero on every driver that still has them.
    noises = [
        f"#define noise{n}(p) {'float' if n == 1 else f'vec{n}'}(0.0)"
        for n in range(1, 5)
        if re.search(rf"\bnoise{n}\s*\(", code)
        and not re.search(rf"\w\s+noise{n}\b(?<!return noise{n})", code)
    ]
    before = [*_IMAGE_SETS * has_images, *noises]
    stage = with_own_uniforms(file, code, _SUPPLIED, before=before, edits=[(_IMAGES, "")])
    knobs = config["midi"]
    tweaks = [
        replace(
            each,
            controller=knobs.get(each.name),
            default=_KNOB if type(each.default) is float else each.default,
        )
        for each in stage.tweaks
    ]
    inputs: list[InputSpec] = []
    for kind, name in uniforms_in(code):
        if name in _SPECTRA:
            details = _SPECTRA.index(name), is_fork
            inputs.append(
                InputSpec(-1, "fft", "", "", wrap="repeat", uniform=name, details=details)
            )
        elif kind == "sampler2D" and name != "texPreviousFrame":
            channel = sum(bool(each.stand_in) for each in inputs)
            path = config["textures"].get(name, "").replace("\\", "/")
            spec = InputSpec(channel, "texture", path, shown(file), "linear", "repeat", False, True)
            inputs.append(spec._replace(uniform=name, stand_in=_STOCK.get(name, "logo")))
    if has_images:
        inputs.append(InputSpec(-1, "images", "", ""))
    if has_images or ("sampler2D", "texPreviousFrame") in uniforms_in(code):
        inputs.append(reading("frame", "texPreviousFrame", wrap="repeat"))
    # Only the fork keeps the last frame's alpha.
    stage = replace(stage, tweaks=tweaks, is_opaque=not is_fork)
    return shown_last(file, [Pass("buffer", "frame", stage, inputs, "rgba8")])


def _config(folder: Path) -> dict[str, dict[str, Any]]:
    """The files of its textures and the controllers of its knobs, from any config.json."""
    file = folder / "config.json"
    reads.note(file)
    try:
        stored = json.loads(text_of(file) or "{}")
        return {
            key: {name: v for name, v in stored.get(key, {}).items() if type(v) is kind}
            for key, kind in (("textures", str), ("midi", int))
        }
    except (ValueError, AttributeError, RecursionError) as error:
        raise SourceError(f"cannot read {shown(file)} as Bonzomatic's: {error}") from None
