"""Minifies a shader of any dialect, so that its own tool still takes it."""

import json
import re
from pathlib import Path

from microcosm64.compilers.glsl.minify import minify
from microcosm64.compilers.glsl.stage_text import StageText
from microcosm64.compilers.glsl.tokens import joined, tokens_of
from microcosm64.formats.dialects.detection import ISF_HEADER, MAIN, VSCODE_DIRECTIVE, text_of
from microcosm64.formats.dialects.isf_header import header_of
from microcosm64.formats.pragmas import declarations

_WEBGL_PRECISION = r"#\s*ifdef\s+GL_ES\s+(precision\s+\w+\s+float\s*;)\s*#\s*endif"
_SAMPLER_WITH_COMMENT = r"(?m)^[ \t]*(uniform\s+sampler2D\s+\w+\s*;)[ \t]*(//.*)"


def minify_dialect(file: Path, dialect: str) -> str:
    """What the host reads stays. If the host settles an `#if`, only comments and spaces go."""
    text, head = text_of(file), ""
    if dialect == "isf":
        header_of(file)  # for its errors
        header = json.JSONDecoder(strict=False).raw_decode(ISF_HEADER.findall(text)[0])[0]
        head = f"/*{json.dumps(header, separators=(',', ':'))}*/\n"
    directives = [each.strip() for each in re.findall(VSCODE_DIRECTIVE, text)]
    comments = dict(re.findall(_SAMPLER_WITH_COMMENT, text)) if dialect == "glslviewer" else {}
    head += "".join(f"{each}\n" for each in directives)
    if precision := re.search(_WEBGL_PRECISION, text):
        head += f"#ifdef GL_ES\n{precision[1]}\n#endif\n"
    stage_text = StageText(None, declarations)
    left_out = f"{_WEBGL_PRECISION}|{VSCODE_DIRECTIVE.removeprefix('(?m)')}"
    stage_text.add_text(re.sub(f"(?m){left_out}", lambda m: "\n" * m[0].count("\n"), text), file)
    code = "\n".join(line.text for line in stage_text.lines)
    version, stage_text.version = stage_text.version, None
    head = f"{version.text.strip()}\n{head}" if version and dialect != "isf" else head
    is_whole = re.search(rf"{MAIN}|\bmainImage\b", code)
    if is_whole and not comments and not re.search(r"(?m)^\s*#\s*if", code):
        return head + minify(stage_text)
    squeezed, words = list[str](), list[str]()
    for line in *stage_text.extensions, *stage_text.pragmas.values(), *stage_text.lines:
        whole = line.text.strip()
        if whole.startswith("#") or whole in comments:
            squeezed += joined(words), " ".join(whole.split()) + comments.get(whole, "")
            words = []
        else:
            words += (token.text for token in tokens_of(whole, line))
    return head + "".join(f"{each}\n" for each in (*squeezed, joined(words)) if each)
