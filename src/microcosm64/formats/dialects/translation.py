"""Turns a whole fragment shader into a `mainImage`, line for line.

What its host would set becomes a global variable that starts from Shadertoy's inputs. A macro
would not do, since short names such as `r` and `time` are also swizzles and parameters.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import methodcaller
from pathlib import Path

from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.compilers.glsl.stage_text import Line, StageText
from microcosm64.formats.dialects.detection import MAIN, VSCODE_DIRECTIVE
from microcosm64.formats.pragmas import declaration_of
from microcosm64.formats.shadertoy.folder import stage_text_of
from microcosm64.formats.tweaks import Tweak, Value, register

POINTER = "(mc_pointer == vec2(0.0) ? vec2(0.5) : mc_pointer / iResolution.xy)"
"""From 0 to 1. It is in the middle until it has moved."""

_SHADERTOYS = {
    name: name for name in "iResolution iTime iTimeDelta iFrameRate iFrame iMouse iDate".split()
} | {"iGlobalTime": "iTime"}
_OURS = *_SHADERTOYS, "iSampleRate", r"iChannel(?:\d|Time|Resolution)", r"iCh\d"
_RESERVED = (
    "asm|cast|class|enum|extern|external|fixed|goto|half|inline|input|interface|long|namespace"
    "|noinline|output|public|short|sizeof|static|superp|template|this|typedef|union|unsigned|using"
)
"""By GLSL, although NVIDIA's compiler takes most of them for names."""
_QUALIFIERS = r"(?:(?:layout\s*\([^)]*\)|const|flat|smooth|(?:low|medium|high)p)\s*)*"
_UNIFORM = rf"\b{_QUALIFIERS}\buniform\s+{_QUALIFIERS}(\w+)\s+([^;{{}}()]+);"
_VARYING = rf"\b{_QUALIFIERS}\b(?:in|varying)\s+{_QUALIFIERS}(\w+)\s+(\w[\w\s,]*);"
_OUTPUT = rf"\b({_QUALIFIERS})\bout\s+{_QUALIFIERS}(vec[34])\s+(\w+)\s*;"
_BREAK = "\0"
"""Starts another line that counts as the same one of the author's."""
_FIRST_VALUES: dict[str, Value] = {"float": 0.0, "int": 0, "bool": 0}
_FIRST_VALUES |= {f"vec{n}": (0.0,) * n for n in (2, 3, 4)}


@dataclass(frozen=True)
class Translated(StagePart):
    """One stage of one pass of `file`, which is read again at each build."""

    file: Path
    before: Sequence[str | Path] = ()
    """Lines, and files of ours, that go first. MC_OUTPUT may be defined as the colour to show."""
    tweaks: Sequence[Tweak] = ()
    supplied: Mapping[str, str] = field(default_factory=dict)
    """An expression for each uniform or varying that the shader may declare."""
    edits: Sequence[tuple[str, str]] = ()
    """Patterns and their replacements, for what only this dialect has."""
    has_shadertoys_names: bool = False
    _vertex: "Translated | None" = None
    is_vertex: bool = False
    is_opaque: bool = False

    def _add_to(self, stage_text: StageText) -> None:
        top = Line("", self.file, 1)
        register(self.tweaks)
        for tweak in self.tweaks:
            stage_text._add_own(top, declaration_of(tweak, stage_text))
        for each in self.before:
            if isinstance(each, Path):
                stage_text.add_file(each)
            else:
                stage_text._add_own(top, [each])
        start = len(stage_text.lines)
        stage_text.add_file(self.file)
        for line in stage_text.channels:
            raise stage_text.error(line.place, "only Shadertoy's form takes channel pragmas")
        theirs = stage_text.lines[start:]
        text = "\n".join(line.text for line in theirs)
        text = re.sub(VSCODE_DIRECTIVE, "", text)
        for pattern, replacement in self.edits:
            text = _replaced(pattern, methodcaller("expand", replacement), text)
        opening, closing = self._wrapping(text)
        stage_text.lines[start:] = [top._replace(text=each) for each in opening]
        for line, new in zip(theirs, self._translated(text).split("\n"), strict=True):
            stage_text.lines += (line._replace(text=each) for each in new.split(_BREAK))
        last = next((line for line in reversed(theirs) if line.text.strip()), top)
        stage_text.lines += (last._replace(text=each) for each in closing)

    def _wrapping(self, text: str) -> tuple[list[str], list[str]]:
        has_main = bool(re.search(MAIN, text))
        if self.is_vertex or (self.has_shadertoys_names and not has_main):
            return [], []
        opening = ["vec4 mc_frag_color = vec4(0.0);", *["void mc_main() {"] * (not has_main)]
        closing = [
            *["}"] * (not has_main),
            *_unless_defined("MC_OUTPUT", "mc_frag_color"),
            "void mainImage(inout vec4 mc_shown, vec2 mc_pixel) {",
            "mc_main(); mc_shown = MC_OUTPUT;",
            "mc_shown[3] = 1.0; }" if self.is_opaque else "}",
        ]
        return opening, closing

    def _translated(self, text: str) -> str:
        text = _as_standard_glsl(text)
        if self.has_shadertoys_names and not re.search(MAIN, text):
            return text
        own = "" if self.has_shadertoys_names else "|" + _own_names(text)
        text = re.sub(rf"\b(mainImage{own})\b", r"mc_own_\1", text)
        text = re.sub(r"\bmain\b", "mc_main", text)
        text = re.sub(r"\bgl_Frag(Color\b|Data[ \t]*\[[ \t]*0[ \t]*\])", "mc_frag_color", text)
        if not self.has_shadertoys_names:
            text = _replaced(_UNIFORM, lambda found: self._declared(found, "uniform "), text)
        if self.is_vertex:
            return re.sub(r"\bvarying\b", "out", text)
        if self._vertex:
            text = re.sub(r"\bvarying\b", "in", text)
        else:
            text = _replaced(_VARYING, lambda found: self._declared(found, ""), text)
        return _replaced(_OUTPUT, _as_variable, text)

    def _declared(self, found: re.Match[str], qualifier: str) -> str:
        kind, supplied, declarations = found[1], {**_SHADERTOYS, **self.supplied}, []
        for name in map(str.strip, found[2].split(",")):
            if value := supplied.get(name.removeprefix("mc_own_")):
                declarations.append(f"{kind} {name} = {kind}({value});")
            else:
                declarations.append(f"{qualifier}{kind} {name};")
        return " ".join(declarations)


def own_name(name: str, code: str) -> str:
    """What the translation of `code` calls that name."""
    return f"mc_own_{name}" if re.fullmatch(_own_names(code), name) else name


def code_of(file: Path) -> str:
    """With its includes, and without comments."""
    return "\n".join(line.text for line in stage_text_of(file).lines)


def uniforms_in(code: str) -> Iterator[tuple[str, str]]:
    """The type and the name of each that it declares and also uses, and gives no value."""
    declared = (
        (found[1], name.strip())
        for found in re.finditer(_UNIFORM, code)
        for name in found[2].split(",")
    )
    body = set(re.findall(r"\w+", re.sub(_UNIFORM, "", code)))
    return (pair for pair in dict.fromkeys(declared) if pair[1] in body)


def input_tweak(file: Path, name: str, default: Value, **options: object) -> Tweak:
    """Its uniform has a name of ours, so that the shader's own name for it can be any."""
    limits: dict[str, object] = {"low": 0, "high": 1}
    return Tweak(file, name, default, uniform=f"mc_input_{name}", **limits | options)  # type: ignore[arg-type]


def with_own_uniforms(
    file: Path, code: str, supplied: Mapping[str, str], **options: object
) -> Translated:
    """For a shader that declares its uniforms. Those that its host does not know become tweaks."""
    tweaks = [
        input_tweak(file, name, _FIRST_VALUES[kind], form={"bool": "switch"}.get(kind, "vector"))
        for kind, name in uniforms_in(code)
        if kind in _FIRST_VALUES and name not in {**_SHADERTOYS, **supplied}
    ]
    supplied = {**supplied, **{each.name: each.uniform for each in tweaks}}
    return Translated(file, tweaks=tweaks, supplied=supplied, **options)  # type: ignore[arg-type]


def _own_names(code: str) -> str:
    hides_texture = "texture2D" in code and re.search(r"\w\s+texture\s*[;=,)]", code)
    return "|".join([*_OURS, _RESERVED, *["texture"] * bool(hides_texture)])


def _as_standard_glsl(text: str) -> str:
    """Mends what NVIDIA's compiler lets pass, and drops qualifiers that would pass for names."""
    text = re.sub(r"(#[ \t]*define[ \t]+\w+)(?=\((?![ \t]*([A-Za-z_]\w*[ \t,]*)*\)))", r"\1 ", text)
    text = re.sub(r"\b(precise|static|coherent|restrict|(read|write)only)[ \t]+(?=\w)", "", text)
    names = set(re.findall(r"(?<![.\w])\w+", text))

    def unmixed(found: re.Match[str]) -> str:
        is_mixed = {*found[0]} & {*"xyzw"} and {*found[0]} & {*"rgba"} and found[0] not in names
        return found[0].translate(str.maketrans("rgba", "xyzw")) if is_mixed else found[0]

    return re.sub(r"(?<=\.)[xyzwrgba]{2,4}\b", unmixed, text)


def _as_variable(found: re.Match[str]) -> str:
    qualifiers, kind, name = found.groups()
    lines = [f"{kind} {name} = {kind}(0.0);"]
    if not re.search(r"location\s*=\s*[1-9]", qualifiers):
        lines += *_unless_defined("MC_OUTPUT", name if kind == "vec4" else f"vec4({name}, 1)"), ""
    return _BREAK.join(lines)


def _unless_defined(macro: str, value: str) -> list[str]:
    return [f"#ifndef {macro}", f"#define {macro} {value}", "#endif"]


def _replaced(pattern: str, replacement: Callable[[re.Match[str]], str], text: str) -> str:
    """With every later line where it was."""

    def in_place(found: re.Match[str]) -> str:
        return replacement(found).replace("\n", " ") + "\n" * found[0].count("\n")

    return re.sub(pattern, in_place, text)
