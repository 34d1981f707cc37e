"""The Interactive Shader Format: one shader, drawn once for each of its header's passes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from microcosm64.files import reads
from microcosm64.formats.dialects import size_expressions
from microcosm64.formats.dialects.isf_header import Buffer, Header, Input, fault, header_of
from microcosm64.formats.dialects.pictures import SECOND_TEST_CARD, TEST_CARD, reading, shown_last
from microcosm64.formats.dialects.translation import Translated, code_of, input_tweak, own_name
from microcosm64.formats.shadertoy.description import Description, Expression, InputSpec, Pass
from microcosm64.formats.shadertoy.media import kind_of
from microcosm64.formats.tweaks import Tweak
from microcosm64.paths import shown

MAX_AUDIO_COLUMNS = 2048
TRANSITION_S = 2.0
_TYPES = {"float": "float", "long": "int", "point2D": "vec2", "color": "vec4"}
_TYPES |= {"bool": "bool", "event": "bool"}
_FIRST_PICTURES = "inputImage", "startImage", "endImage"
_VERSION_1 = [(r"\bvv_(FragNormCoord|vertShaderInit)\b", r"isf_\1")]
_HERE = Path(__file__).parent


def describe(file: Path) -> Description:
    header, vertex_file = header_of(file), file.with_suffix(".vs")
    reads.note(vertex_file)  # it may yet be made
    vertex = reads.file_called(vertex_file.name, file.parent)
    code = code_of(file) + (code_of(vertex) if vertex else "")
    buffers = _buffers(header)
    pictures = [*_pictures(file, header)]
    is_transition = {"startImage", "endImage"} <= {each.uniform for each in pictures}
    numbers = {each.name: each for each in header.inputs if each.type in _TYPES}
    tweaks = {name: _tweak(file, each, is_transition) for name, each in numbers.items()}
    samplers = dict.fromkeys([*(p.uniform for p in pictures), *(b.target for b in buffers)])
    declared = [line for name in filter(None, samplers) for line in _sampler(name, code)]
    declared += (_variable(each, tweaks[name], code) for name, each in numbers.items())
    used = set(re.findall(r"\w+", code))

    def stage(of: Path, index: int, role: str) -> Translated:
        before: list[str | Path] = [f"#define PASSINDEX {index}", f"#define {role}"]
        before += _HERE / "isf.glsl", *declared
        return Translated(of, before, [*tweaks.values()], edits=_VERSION_1)

    passes = []
    for index, buffer in enumerate(buffers):
        if not buffer.target and index < len(buffers) - 1:
            continue  # nothing could see it
        fragment = stage(file, index, "MC_AFTER_VERTEX" if vertex else "MC_ALONE")
        if vertex:
            fragment = replace(
                fragment, _vertex=replace(stage(vertex, index, "MC_VERTEX"), is_vertex=True)
            )
        wired = [
            spec._replace(uniform=own_name(spec.uniform, code))
            for spec in (*pictures, *_targets(buffers, index))
            if used & {spec.uniform, f"_{spec.uniform}_imgRect"} or spec.is_fitted
        ]
        format = "rgba32f" if buffer.float else "rgba8"
        size = _size(file, buffer, tweaks)
        passes.append(Pass("buffer", str(index), fragment, wired, format, size))
    return shown_last(file, passes)


def _buffers(header: Header) -> list[Buffer]:
    """What one pass says of a target holds for every pass that draws into it."""
    lasting = [each.model_copy(update={"persistent": True}) for each in header.persistent_buffers]
    buffers = []
    for own in header.passes or [Buffer()]:
        same = [own, *(b for b in header.passes + lasting if own.target and b.target == own.target)]
        fields = (
            next((v for each in same if (v := getattr(each, name))), field.default)
            for name, field in Buffer.model_fields.items()
        )
        buffers.append(Buffer(**dict(zip(Buffer.model_fields, fields, strict=True))))
    return buffers


def _targets(buffers: Sequence[Buffer], reader: int) -> Iterator[InputSpec]:
    """Each is what was last drawn into it: in this frame or, if it is persistent, in the last."""
    for name in dict.fromkeys(each.target for each in buffers if each.target):
        writers = [index for index, each in enumerate(buffers) if each.target == name]
        earlier = [index for index in writers if index < reader]
        if earlier or buffers[writers[0]].persistent:
            yield reading(str((earlier or writers)[-1]), name)
        else:
            yield InputSpec(-1, "blank", "", "", uniform=name)


def _pictures(file: Path, header: Header) -> Iterator[InputSpec]:
    images = [each.name for each in header.inputs if each.type == "image"]
    images.sort(key=lambda name: (*_FIRST_PICTURES, name).index(name))
    for channel, name in enumerate(images):
        card, is_fitted = SECOND_TEST_CARD if channel else TEST_CARD, name in _FIRST_PICTURES
        yield InputSpec(channel, "given", "", "", uniform=name, stand_in=card, is_fitted=is_fitted)
    for each in header.inputs:
        if each.type.startswith("audio"):
            columns = int(each.max[0]) if each.max and each.max[0] >= 1 else 512
            details = min(columns, MAX_AUDIO_COLUMNS), each.type == "audioFFT"
            yield InputSpec(-1, "audio image", "", "", uniform=each.name, details=details)
    for imported in header.imported:
        path = imported.path.replace("\\", "/")
        yield InputSpec(-1, kind_of(path), path, shown(file), uniform=imported.name)


def _sampler(name: str, code: str) -> Iterator[str]:
    """With the hidden uniforms that some hosts give it."""
    own = own_name(name, code)
    yield f"uniform sampler2D {own};"
    if f"_{name}_" in code:
        yield f"vec2 _{name}_imgSize = IMG_SIZE({own});"
        yield f"vec4 _{name}_imgRect = vec4(0.0, 0.0, _{name}_imgSize);"
        yield f"bool _{name}_flip = false;"


def _variable(given: Input, tweak: Tweak, code: str) -> str:
    kind, value = _TYPES[given.type], tweak.uniform
    if tweak.form == "progress":  # it waits at each end for half as long as it takes to cross
        back_and_forth = f"abs(mod(TIME / {TRANSITION_S} + 1.75, 3.0) - 1.5) - 0.25"
        value = f"{value} < 0.0 ? clamp({back_and_forth}, 0.0, 1.0) : {value}"
    return f"{kind} {own_name(given.name, code)} = {kind}({value});"


def _tweak(file: Path, given: Input, is_transition: bool) -> Tweak:
    name, default = given.name, given.default
    low = min(given.min or given.values or [min(0, *default, 0)])
    high = max(given.max or given.values or [max(1, *default, 1)])
    match given.type:
        case "float" if is_transition and name == "progress":
            return input_tweak(file, name, -1.0, form="progress")
        case "float":
            return input_tweak(file, name, (*default, (low + high) / 2)[0], low=low, high=high)
        case "bool":
            return input_tweak(file, name, int((*default, 1)[0] != 0), form="switch")
        case "event":
            return input_tweak(file, name, 0, form="event")
        case "long":
            labels = *given.labels, *(f"{v:g}" for v in given.values[len(given.labels) :])
            menu = tuple(zip(map(int, given.values), labels, strict=False))
            first = int((*default, *given.values, low)[0])
            return input_tweak(file, name, first, low=low, high=high, menu=menu)
        case "point2D":
            point = (*default, 0.0, 0.0)[:2]
            return input_tweak(file, name, point, low=low, high=high, form="vector")
    return input_tweak(
        file, name, (*default, *(0.0, 0.0, 0.0, 1.0 * bool(default))[len(default) :])[:4]
    )


def _size(
    file: Path, buffer: Buffer, tweaks: dict[str, Tweak]
) -> tuple[Expression, Expression] | None:
    def parsed(side: str, text: str) -> Expression:
        try:
            return size_expressions.parse(text, tweaks) if text else side
        except ValueError as error:
            raise fault(file, f"cannot read the {side} {text!r:.60}: {error}", text) from None

    if not (buffer.width or buffer.height):
        return None
    return parsed("WIDTH", buffer.width), parsed("HEIGHT", buffer.height)
