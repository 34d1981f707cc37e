"""Makes a whole desktop fragment shader of a `mainImage` that was written for WebGL."""

import re
from collections.abc import Sequence
from pathlib import Path

from microcosm64.compilers.glsl.negative_pow import with_whole_powers
from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.compilers.glsl.stage_text import Line, StageText
from microcosm64.formats.shadertoy.description import LATE_MACROS
from microcosm64.gl.context import Context
from microcosm64.gl.program import Program
from microcosm64.gl.unset_uniforms import warn_of_unset
from microcosm64.paths import shown

_HERE = Path(__file__).parent


_RESERVED_ON_THE_DESKTOP = (
    "active|buffer|coherent|common|filter|noise[1-4]|packed|partition|patch|precise|readonly"
    "|resource|restrict|row_major|sample|shared|subroutine|writeonly"
)
"""Ordinary names in one WebGL or the other, which later GLSL took for itself."""

_OLD_NAMES = {
    "iGlobalTime": "iTime",
    "iGlobalFrame": "iFrame",
    "iGlobalDelta": "iTimeDelta",
    "texture2D": "texture",
    "texture2DLod": "textureLod",
    "texture2DLodEXT": "textureLod",
    "texture2DGradEXT": "textureGrad",
    "texture2DProj": "textureProj",
    "textureCube": "texture",
    "textureCubeLod": "textureLod",
}

_INPUTS = (
    "iResolution iTime iTimeDelta iFrameRate iFrame iMouse iDate iSampleRate iChannelTime "
    "iChannelResolution iChannel0 iChannel1 iChannel2 iChannel3 mc_jitter_uv mc_pointer "
    "mc_images mc_last_images"
).split()
_WAYS_TO_SET = "use an input such as iTime or iResolution, or #pragma microcosm tweak"

_ENTRIES = {
    "image": "void mainImage(out vec4 color, in vec2 pixel)",
    "buffer": "void mainImage(out vec4 color, in vec2 pixel)",
    "cubemap": "void mainCubemap(out vec4 color, in vec2 pixel, in vec3 origin, in vec3 ray)",
    "sound": "vec2 mainSound(int number, float time)",
    "vertex": "void mc_main()",
}


class MainImage(StagePart):
    """A pass of that `kind`, between Shadertoy's uniforms and a `main` that calls it.

    `samplers` are the types of its channels, if its pragmas or its JSON have been read.
    """

    def __init__(
        self, parts: Sequence[StagePart], kind: str = "image", samplers: Sequence[str] | None = None
    ) -> None:
        self._parts, self._kind, self._samplers = parts, kind, samplers
        self.file = parts[-1].file
        if vertex := parts[-1]._vertex:
            self._vertex = MainImage([vertex], "vertex", samplers)

    def _add_to(self, stage_text: StageText) -> None:
        stage_text.branches.knows_defines = True
        stage_text.add_file(_HERE / "inputs.glsl")
        stage_text.branches.leave_to_driver(LATE_MACROS)
        self._declare_channels(stage_text.lines)
        ours = [line.text for line in stage_text.lines]
        for part in self._parts:
            part._add_to(stage_text)
        stage_text.version = None  # "300 es" would not go with our lines, and ours reads it as well
        # All that WebGL's extensions give is in desktop GLSL. Bonzomatic's are the desktop's own.
        is_desktops = "v2Resolution" in "".join(line.text for line in stage_text.lines)
        stage_text.extensions = stage_text.extensions if is_desktops else []
        theirs = stage_text.lines[len(ours) :]
        text = "\n".join(line.text for line in theirs)
        self._check(stage_text, text)
        adapted = _adapted(text, ours)
        channels, adapted = _channel_structs(adapted)
        # An error in our main() comes of theirs, an unclosed brace say: it gets their last line.
        last = next(line for line in reversed(theirs) if line.text.strip())
        pairs = zip(theirs, adapted.split("\n"), strict=True)
        lines = [line._replace(text=new) for line, new in pairs]
        lines += (last._replace(text=each) for each in self._main(text))
        lines = _as_in_webgl(lines)
        added = [*channels, *_prototype(adapted, self._entry)]
        if any("mc_pow" in line.text for line in lines):
            added += _lines_of("pow.glsl")
        stage_text.lines[len(ours) :] = [*(theirs[0]._replace(text=each) for each in added), *lines]

    def _declare_channels(self, lines: list[Line]) -> None:
        """With their own types, and as many as there are."""
        if samplers := self._samplers:
            at = [line.text for line in lines].index("uniform sampler2D iChannel0;")
            arrays = [each.text.replace("[4]", f"[{len(samplers)}]") for each in lines[at - 2 : at]]
            own = (f"uniform {kind} iChannel{number};" for number, kind in enumerate(samplers))
            lines[at - 2 : at + 4] = [lines[at]._replace(text=text) for text in (*arrays, *own)]

    @property
    def _entry(self) -> str:
        return re.split("[ (]", _ENTRIES[self._kind])[1]

    def _main(self, text: str) -> list[str]:
        is_old = re.search(r"\bmainSound\s*\((\s*(in|const|highp)\b)*\s*float\b", text)
        defines = [f"#define MC_SAMPLE_NUMBER {'' if is_old else 'mc_sample_number,'}"]
        if re.search(r"\bvoid\s+mainImage\s*\(", text):
            # A wrapper, for anti-aliasing say, renames the inner mainImage with a macro.
            defines.append("#undef mainImage")
        return defines + _lines_of(f"main_{self._kind}.glsl")

    def _check(self, stage_text: StageText, text: str) -> None:
        entry = self._entry
        if not re.search(rf"\b{entry}\b", text):
            problem = f"there is no {entry}: define {_ENTRIES[self._kind]}".replace("mc_", "")
            if re.search(r"\bvoid\s+main\s*\(", text):
                problem += " in place of main(), name its --dialect, or use Python's Program"
            raise stage_text.error(shown(self.file), problem)
        for pragma, line in stage_text.pragmas.items():
            if pragma != "hdr" and not pragma.startswith("rows_per_second"):
                known = "hdr, channel0 to channel3, tweak, track and rows_per_second"
                raise stage_text.error(line.place, f"unknown pragma {pragma!r}: there are {known}")
        if stage_text.channels and self._samplers is None:
            raise stage_text.error(
                stage_text.channels[0].place, "to wire channels, use mc.Shadertoy"
            )


def warn_of_own_uniforms(program: Program) -> None:
    """After a pass has drawn: of those that its author declared, and that nothing has set."""
    warn_of_unset(program, _INPUTS, _WAYS_TO_SET)


def with_desktop_names(text: str) -> str:
    return re.sub(rf"\b({_RESERVED_ON_THE_DESKTOP})\b", r"mc_\1", text)


def _lines_of(name: str) -> list[str]:
    stage_text = StageText()
    stage_text.add_file(_HERE / name)
    return [line.text for line in stage_text.lines]


def _as_in_webgl(lines: list[Line]) -> list[Line]:
    """With its variables zeroed, and its whole powers defined."""
    from microcosm64.compilers.glsl.zeroing import zeroed

    # That takes the #ifs out of the driver's hands, so it is told of the driver's macros.
    words = set(re.findall(r"\bGL_\w+", "\n".join(line.text for line in lines)))
    extensions = words & Context.current.extensions if words and Context.current else ()
    return zeroed(lines, dict.fromkeys(("HW_PERFORMANCE", *extensions), "1"), with_whole_powers)


def _prototype(text: str, entry: str) -> list[str]:
    """The site declares the entry before the shader, which may therefore call it from anywhere."""
    vector = r"(?:(?:const|in|inout|lowp|mediump|highp)\s+)*vec[234]\b"
    parameters = rf"(?:\s*{vector}\s*\w*\s*[,)]){{{2 if entry == 'mainImage' else 4}}}(?<=\))"
    declared = re.search(rf"\bvoid\s+{entry}\s*\(({parameters})", text)
    if not declared or not re.search(rf"\b{entry}\b", text[: declared.start()]):
        return []
    types = (" ".join(each.split()) for each in re.findall(vector, declared[1]))
    return [f"void {entry}({', '.join(types)});"]


def _channel_structs(text: str) -> tuple[list[str], str]:
    """The site's `iCh0` to `iCh3`, where they are used: lines that declare them, and the text.

    They are made of the other uniforms, so nothing more is set in each frame.
    """
    added = []
    for number in range(4) if "iCh" in text else ():
        name = f"iCh{number}"
        declaration = (
            rf"(?m)(\b(?!return\b|else\b|do\b)\w+\s+|[}}\]]\s*){name}\s*[;=,()\[{{]"
            rf"|,\s*{name}\s*[;=\[]|#\s*define\s+({name}\b|\w+\([^)]*\b{name}\b)"
        )
        if re.search(rf"\b{name}\b", text) and not re.search(declaration, text):
            sampler = rf"\b{name}[ \t]*\.[ \t]*sampler\b"
            text = re.sub(sampler, f"iChannel{number}", text)
            size, time = f"iChannelResolution[{number}]", f"iChannelTime[{number}]"
            added.append(f"#define {name} mc_Channel({size}, {time}, int({size}[0] > 0.0))")
    struct = "struct mc_Channel { vec3 size; float time; int loaded; };"
    return [struct, *added] if added else [], text


def _adapted(text: str, our_lines: list[str]) -> str:
    """`text` as desktop GLSL, line for line."""
    text = text.replace("\u00a0", " ")  # as web pages indent
    if re.search(r"#\s*define\s+HW_PERFORMANCE\b", text):
        text = re.sub(r"\bHW_PERFORMANCE\b", "MC_HW_PERFORMANCE", text)
    text = re.sub(r"\bst_assert\b(?=\s*\((?!\s*bool\b))", "mc_assert", text)
    # Shadertoy's own list of inputs is often pasted along with a shader.
    text = re.sub(r"uniform +samplerXX +iChannel0\.\.3;", "", text)
    for declaration in our_lines:
        if declaration.startswith("uniform"):
            pattern = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", declaration)))
            text = re.sub(pattern, lambda found: "\n" * found[0].count("\n"), text)
    # An `out` parameter starts undefined, but many shaders add to theirs before they set it.
    text = re.sub(r"(main(?:Image|Cubemap)\w*\s*\(\s*)out\b", r"\1inout", text)
    text = with_desktop_names(text)
    text = re.sub(r"\bgl_FragCoord\b", "mc_frag_coord", text)
    # Old shaders were free to call a function of their own `texture`.
    if "texture2D" in text and re.search(r"\b(float|vec[234])\s+texture\b", text):
        text = re.sub(r"\btexture\b", "mc_texture", text)
    for old, new in _OLD_NAMES.items():
        if old in text and not re.search(
            rf"(?<!uniform )\b(define|float|int|vec4)\s+{old}\b", text
        ):
            text = re.sub(rf"\buniform float {old}\s*?;", "", text)
            text = re.sub(rf"\b{old}\b", new, text)
    return text
