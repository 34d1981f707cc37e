"""`minify`: one GLSL file, as short as it can be."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from microcosm64.compilers.glsl.minify import minify
from microcosm64.compilers.glsl.stage_text import StageText
from microcosm64.formats.pragmas import declarations
from microcosm64.formats.tweaks import override
from microcosm64.paths import StrPath, shown
from microcosm64.tools.overrides import overrides_for


def minify_file(path: StrPath, tweaks: Mapping[str, Any] | None = None) -> str:
    file = Path(os.path.expanduser(path))
    override({})
    if tweaks:
        override(overrides_for(tweaks, _stage_text(file).files, shown(file)))
    return minify(_stage_text(file))


def _stage_text(file: Path) -> StageText:
    stage_text = StageText(["#define HW_PERFORMANCE 1"], declarations)
    stage_text.add_file(file)
    return stage_text
