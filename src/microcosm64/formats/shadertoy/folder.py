"""A Shadertoy as files, one to a pass, which pragmas wire together."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from microcosm64.compilers.glsl.parts import GlslFile, StagePart
from microcosm64.compilers.glsl.stage_text import Line, StageText
from microcosm64.errors import ShaderError
from microcosm64.files import reads
from microcosm64.formats.pragmas import declarations
from microcosm64.formats.shadertoy.description import LATE_MACROS, Description, InputSpec, Pass
from microcosm64.formats.shadertoy.media import kind_of

_PASSES = {
    "common.glsl": "common",
    "common.frag": "common",
    **{f"buffer_{letter}.frag": "buffer" for letter in "abcd"},
    "cube_a.frag": "cubemap",
    "sound.frag": "sound",
    "image.frag": "image",
}
_DEVICES = {"keyboard": "keyboard", "music": "show", "microphone": "microphone", "webcam": "webcam"}
_OPTIONS = "nearest", "linear", "mipmap", "clamp", "repeat", "noflip", "srgb", "cubemap"


def pass_files(image: Path) -> dict[Path, str]:
    """Each file's kind of pass. Only a file called image.frag has company."""
    if image.name.casefold() != "image.frag":
        return {image: "image"}
    for name in _PASSES:
        reads.note(image.with_name(name))  # it may yet be made
    files = {reads.file_called(name, image.parent): kind for name, kind in _PASSES.items()}
    return {file: kind for file, kind in files.items() if file}


def stage_text_of(file: Path) -> StageText:
    """Of any GLSL file. Its program's `defines` are not known, so it has all that it may need."""
    return _filled(StageText(None, declarations), [GlslFile(file)])


def pass_stage_text(*parts: StagePart) -> StageText:
    """Of a pass, after any Common code."""
    stage_text = StageText((), declarations)
    stage_text.branches.leave_to_driver(LATE_MACROS)
    return _filled(stage_text, parts)


def stage_texts(description: Description) -> list[StageText]:
    """One for each pass, bar Common, which stands in them all."""
    common = [each.code for each in description.passes if each.kind == "common"]
    codes = [each.code for each in description.passes if each.kind != "common"]
    codes += filter(None, [each._vertex for each in codes])
    return [pass_stage_text(*common, each) for each in codes]


def _filled(stage_text: StageText, parts: Sequence[StagePart]) -> StageText:
    """With as much as can be read. A fault is for the program's build to report."""
    with suppress(ShaderError):
        for part in parts:
            part._add_to(stage_text)
    for each in *stage_text.files, *(tweak.store.path for tweak in stage_text.tweaks):
        reads.note(each)
    return stage_text


def describe(image: Path) -> Description:
    kinds = pass_files(image)
    common = [GlslFile(file) for file, kind in kinds.items() if kind == "common"]
    with reads.listening(lambda _: None):  # without Common's macros, other files may be read
        alone = [pass_stage_text(GlslFile(file)) for file in kinds] if common else []
    included = {file for stage_text in alone for file in [*stage_text.files][1:]}
    common = [each for each in common if each.file not in included]  # or its author has placed it
    shared = pass_stage_text(*common).channels
    passes = [Pass("common", each.file.stem.casefold(), each, []) for each in common]
    for file, kind in kinds.items():
        if kind != "common":
            channels = pass_stage_text(*common, GlslFile(file)).channels[len(shared) :]
            passes.append(Pass(kind, file.stem.casefold(), GlslFile(file), [*map(_spec, channels)]))
    return Description(image.parent, passes)


def _spec(line: Line) -> InputSpec:
    match = re.fullmatch(r'(?i).*?microcosm\s+channel([0-3])\s+(?:"([^"]+)"|(\w+))(.*)', line.text)
    if not match:
        form = 'channel0 to channel3, and then a pass, a device or a "file"'
        raise ShaderError(f"{line.place}: write #pragma microcosm {form}")
    file, word, options = match[2], (match[3] or "").lower(), match[4].lower().split()
    for option in options:
        if option not in _OPTIONS:
            known = ", ".join(_OPTIONS)
            raise ShaderError(f"{line.place}: a channel has no option {option!r}, only {known}")
    if file:
        kind = "cubemap" if "cubemap" in options else kind_of(file)
    else:
        kind = _DEVICES.get(word, "pass")
    return usual_spec(int(match[1]), kind, (file or word).replace("\\", "/"), line.place, options)


def usual_spec(channel: int, kind: str, name: str, place: str, options: list[str]) -> InputSpec:
    """With the sampler that the site gives that kind of input, where `options` are silent."""
    is_still = kind in ("texture", "cubemap", "volume")
    filter = "mipmap" if is_still else "nearest" if kind == "keyboard" else "linear"
    filter = next((each for each in options if each in _OPTIONS[:3]), filter)
    repeats = "repeat" in options or (is_still and "clamp" not in options)
    is_upright = kind != "cubemap" and "noflip" not in options
    wrap = "repeat" if repeats else "clamp"
    return InputSpec(channel, kind, name, place, filter, wrap, is_upright, "srgb" in options)
