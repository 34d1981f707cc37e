"""Tells a shader's dialect from its text, and finds that dialect's reader."""

import re
from importlib import import_module
from pathlib import Path

from microcosm64.compilers.glsl.parts import GlslFile
from microcosm64.compilers.glsl.preprocessor import Preprocessor
from microcosm64.compilers.glsl.stage_text import MAX_SOURCE_BYTES
from microcosm64.errors import ShaderError
from microcosm64.files import reads
from microcosm64.formats.shadertoy.description import Description
from microcosm64.formats.shadertoy.folder import pass_stage_text
from microcosm64.paths import shown

DIALECTS = "shadertoy", "isf", "bonzomatic", "glslviewer", "sandbox", "twigl", "vscode"

ISF_HEADER = re.compile(r"\A(?:\s|//[^\n]*\n)*+/\*[\s*]*+(\{\s*[\"}].*?)\*/", re.DOTALL)
VSCODE_DIRECTIVE = r"(?m)^[ \t]*#(?:i(?:Channel\d|Uniform|Keyboard|Vertex|FirstP)|StrictCompat).*"
MAIN = r"\bvoid\s+main\s*\("
_COMMENT = r'("[^"\n]*"|\'[^\'\n]*://[^\'\n]*\')|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)'


@reads.kept_until_saved
def text_of(file: Path) -> str:
    """A file that cannot be read is left for its program's build to report."""
    try:
        if file.stat().st_size <= MAX_SOURCE_BYTES:
            return file.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        pass
    return ""


def uncommented(text: str) -> str:
    return re.sub(_COMMENT, lambda found: found[1] or " " + "\n" * found[0].count("\n"), text)


def dialect_of(file: Path) -> str:
    if file.suffix.lower() == ".json" or file.name.casefold() == "image.frag":
        return "shadertoy"
    text = text_of(file)
    code = uncommented(text)

    def has(pattern: str) -> bool:
        return bool(re.search(pattern, code))

    def declares(names: str) -> bool:
        return has(rf"\buniform\s[^;]{{0,200}}\b(?:{names})\s*[;,]")

    if has(rf"{VSCODE_DIRECTIVE}|{MAIN}") and has(r"\bmainImage\b") and _is_all_left_out(file):
        return "shadertoy"
    if has(VSCODE_DIRECTIVE):
        return "vscode"
    if not has(MAIN):
        is_bare = not has(r"\bmain(Image|Sound|Cubemap)\b|#\s*include|\b(void|return)\b")
        is_twigl = has(r"\b(FC|gl_FragColor)\b|\bo\d?(\.\w+)?\s*[-+*]?=")
        return "twigl" if is_bare and is_twigl else "shadertoy"
    if ISF_HEADER.match(text):
        return "isf"
    if declares("v2Resolution|fGlobalTime"):
        return "bonzomatic"
    if declares(r"u_(time|resolution|mouse|tex\d|buffer\d|doubleBuffer\d)"):
        return "glslviewer"
    if declares("time|resolution|mouse|backbuffer") and not has(r"\bin\s+vec2\s+uv\s*;"):
        return "twigl" if declares(r"frame|sound|backbuffer\d") or has("outColor") else "sandbox"
    if has(r"\buniform\s+vec2\s+r\s*[;,]"):
        return "twigl"
    if has(r"\bi(Time|GlobalTime|Resolution|Channel\d)\b"):
        return "vscode"
    if not has(r"\b(uniform|varying|out\s+vec4\s+\w+\s*;)") and has(r"\bo\d?\b|/\s*r\b|\bFC\b"):
        return "twigl"
    return "sandbox" if has(r"\bgl_FragColor\b") else "shadertoy"


def _is_all_left_out(file: Path) -> bool:
    """Whether its `main` and its directives are under an `#if`, for other tools than Shadertoy."""
    try:
        tokens = Preprocessor({}).run(pass_stage_text(GlslFile(file)).lines)
    except ShaderError:
        return False
    return not re.search(MAIN, " ".join(token.text for token in tokens))


def describe(file: Path, dialect: str) -> Description:
    """In any dialect but Shadertoy's own."""
    if not text_of(file).strip() or "\0" in text_of(file):
        raise ShaderError(f"{shown(file)}: it is empty, too long, binary or UTF-16", [file])
    description: Description = import_module(f"{__package__}.{dialect}").describe(file)
    return description
