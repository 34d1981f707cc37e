"""A shader on the small player, if it needs no more than that has: see packed/small_player.py."""

import ast
import re
from collections.abc import Mapping
from math import inf
from typing import Any

from microcosm64.compilers.glsl.minify import minify_stages
from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.compilers.glsl.writer import Declaration
from microcosm64.compilers.python.script import as_script
from microcosm64.files.reads import ENGINE
from microcosm64.gl.program_source import ProgramSource
from microcosm64.gl.table import GL
from microcosm64.show.shader.bloom import Bloom
from microcosm64.show.shader.scene import ShaderScene
from microcosm64.show.shader.shadertoy import Shadertoy
from microcosm64.tiny import _Shader
from microcosm64.tools.packer.payload import Payload, name_of
from microcosm64.tools.packer.python import Python
from microcosm64.tools.packer.rehearsal import Rehearsal
from microcosm64.tools.packer.report import Part
from microcosm64.tools.sources.source import Source

PLAYER = ENGINE / "packed" / "small_player.py"
_DECLARATION = r"\b(?:uniform|in)\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+(\w[\w\s,]*);"
_UV = "gl_FragCoord.xy / {0}.xy"
_PICTURES = {"iResolution": "vec3({0}.xy, 1)", "iTime": "{0}.z"}
_TINYS = {"resolution": "{0}.xy", "t": "{0}.z", "uv": _UV}
# The rate stays a uniform, since a division by a constant may be rounded in another way.
_SOUNDS = {"iSampleRate": "{0}.z", "mc_first": "0", "iTime": "0.0", "iResolution": "vec3(0)"}


def small_payload(source: Source, rehearsal: Rehearsal) -> Payload | None:
    """None if it needs the whole engine."""
    show = source.load() if _may_be_small(source) else None
    if not show or len(show.scenes) > 1 or show.tracks or show.aspect:
        return None
    (scene,) = show.scenes.values()
    programs = {_role_of(each): each for each in rehearsal.programs}
    if len(programs) < len(rehearsal.programs) or _reads_channels(scene):
        return None
    if bool(show.music) != ("sound" in programs) or "discard" in programs["picture"].glsl:
        return None
    bloom = scene.bloom if isinstance(scene, ShaderScene) else Bloom(0)
    is_hdr = "composite" in programs
    has_bloom = is_hdr and bloom.strength > 0
    frame = "mc_frame" if any(re.search(r"\b_\b", p.glsl) for p in programs.values()) else "_"
    bloom_values = {"uv": _UV, "texel_uv": "vec2(1.0 - {0}.w, {0}.w) / {0}.xy"}
    bloom_values |= {name: repr(float(getattr(bloom, name))) for name in ("strength", "threshold")}
    roles = {"picture": _TINYS if isinstance(scene, _Shader) else _PICTURES}
    roles |= dict.fromkeys(["composite"] * is_hdr + ["bright", "blur"] * has_bloom, bloom_values)
    roles |= {"sound": _SOUNDS} if show.music else {}
    stages = minify_stages([_on_one_uniform(programs[r], v, frame) for r, v in roles.items()])
    glsl: list[Declaration] = []
    for role, (head, *rest) in zip(roles, stages, strict=True):
        given = {frame, *("ST" if roles[role] is bloom_values else ())}
        text = "".join(each.text for each in rest)
        declared = re.findall(r"(?:^|[;}])(?:uniform|(?:flat )?in) \w+([^;]*)(?=;)", text)
        if head.text.count("\n") > 1 or {*re.findall(r"\w+", " ".join(declared))} - given:
            return None
        glsl += [*[Declaration(None, "@")] * bool(glsl), *rest]
    settings = {
        "FRAME": frame.encode(),
        "IS_HDR": is_hdr,
        "HAS_BLOOM": has_bloom,
        "HAS_SOUND": bool(show.music),
        "HAS_TARGETS": is_hdr or bool(show.music),
        "BLUR_PASSES": 2 * bloom.rounds,
        "DURATION_S": show.duration or inf,
        "TARGET_FORMAT": GL.RGBA32F if show.music else GL.RGBA16F,
    }
    return _payload(source, glsl, settings)


def _may_be_small(source: Source) -> bool:
    """Whether there is no Python but what we generate, or one call of `tiny.shader` on text."""
    if not source._is_python:
        return not (source._is_model or any(source._options.channels))
    match [each for each in ast.parse(source.code).body if not _is_idle(each)]:
        case [ast.Assign([ast.Name("show")], ast.Call(function, arguments, keywords))]:
            given = *arguments, *(each.value for each in keywords)
            is_plain = all(isinstance(each, ast.Constant | ast.Name) for each in given)
            return is_plain and ast.unparse(function).endswith("tiny.shader")
    return False


def _is_idle(statement: ast.stmt) -> bool:
    """Whether it is text, a name for some text, or an import of the engine."""
    match statement:
        case ast.Expr(ast.Constant()) | ast.Assign([ast.Name()], ast.Constant()):
            return True
        case ast.ImportFrom("microcosm64") | ast.Import([ast.alias("microcosm64")]):
            return True
    return False


def _reads_channels(scene: object) -> bool:
    return isinstance(scene, Shadertoy) and any(kind or ins for kind, _, ins in scene._plan)


def _role_of(program: ProgramSource) -> str:
    if program.main_file.is_relative_to(ENGINE / "show"):
        return "bright" if "#define BRIGHT_PASS" in program.glsl else program.main_file.stem
    return "sound" if re.search(r"\bmc_first\b", program.glsl) else "picture"


def _on_one_uniform(program: ProgramSource, values: Mapping[str, str], frame: str) -> list[Line]:
    """Its fragment stage, in which each input that has one of `values` is a plain variable."""

    def declared(found: re.Match[str]) -> str:
        qualifier, kind = found[0].split()[0], found[1]
        return "".join(
            f"{kind} {name} = {values[name].format(frame)};"
            if name in values
            else f"{qualifier} {kind} {name};"
            for name in map(str.strip, found[2].split(","))
        )

    version, *lines = program.lines[GL.FRAGMENT_SHADER]
    texts = [f"uniform vec4 {frame};"]
    if "texel_uv" in values:  # the bloom's samplers get the player's names
        texts += "#define source S", "#define glow S", "#define scene T"
    rewritten = (line._replace(text=re.sub(_DECLARATION, declared, line.text)) for line in lines)
    return [version, *(version._replace(text=text) for text in texts), *rewritten]


def _payload(source: Source, glsl: list[Declaration], settings: dict[str, Any]) -> Payload:
    """It is one script, with its GLSL in a string."""
    mark = b"(the GLSL)"
    before, after = as_script(PLAYER, settings | {"GLSL": mark}).encode().split(mark)
    player = name_of(PLAYER, source)
    shaders = (Part("shader", name_of(each.file, source), each.text.encode()) for each in glsl)
    parts = [Part("module", player, before), *shaders, Part("module", player, after)]
    return Payload(parts, Python([], [], "", {}, [], []), glsl, is_small=True)
