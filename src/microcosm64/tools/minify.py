"""`minify`: one GLSL file, as short as it can be."""

import os
from pathlib import Path

from microcosm64.compilers.glsl.minify import minify
from microcosm64.compilers.glsl.stage_text import StageText
from microcosm64.formats.pragmas import declarations
from microcosm64.paths import StrPath


def minify_file(path: StrPath) -> str:
    stage_text = StageText(["#define HW_PERFORMANCE 1"], declarations)
    stage_text.add_file(Path(os.path.expanduser(path)))
    return minify(stage_text)
