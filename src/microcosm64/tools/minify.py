"""`minify`: one GLSL file, as short as it can be."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from microcosm64.compilers.glsl.minify import minify
from microcosm64.compilers.glsl.stage_text import StageText
from microcosm64.formats.dialects.detection import MAIN, dialect_of, text_of
from microcosm64.formats.pragmas import declarations
from microcosm64.formats.tweaks import override
from microcosm64.paths import StrPath, shown
from microcosm64.tools.overrides import overrides_for


def minify_file(path: StrPath, tweaks: Mapping[str, Any] | None = None) -> str:
    file = Path(os.path.expanduser(path))
    override({})
    if tweaks:
        override(overrides_for(tweaks, _stage_text(file).files, shown(file)))
    if (dialect := dialect_of(file)) != "shadertoy" and not _is_plain_glsl(file, dialect):
        from microcosm64.formats.dialects.minifying import minify_dialect

        return minify_dialect(file, dialect)
    return minify(_stage_text(file))


def _is_plain_glsl(file: Path, dialect: str) -> bool:
    """Whether it has nothing that only its host reads, and no `#if` that only its host settles."""
    hosts = r"#i[A-Z]|#Strict|\bGL_ES\b|BUFFER_\d|sampler2D\s+u_.*//"
    has_main = re.search(MAIN, text_of(file))
    return dialect != "isf" and bool(has_main) and not re.search(hosts, text_of(file))


def _stage_text(file: Path) -> StageText:
    stage_text = StageText(["#define HW_PERFORMANCE 1"], declarations)
    stage_text.add_file(file)
    return stage_text
