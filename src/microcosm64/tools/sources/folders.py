"""What is in a folder: the shaders of a set, or the files of a production."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from microcosm64.compilers.glsl.stage_text import LIBRARY
from microcosm64.errors import SourceError
from microcosm64.formats.dialects.detection import dialect_of
from microcosm64.formats.shadertoy.folder import stage_text_of
from microcosm64.paths import shown

SHADER_SUFFIXES = ".frag", ".glsl", ".fs", ".fsh"
MAX_PRODUCTION_BYTES = 256 * 2**20
MAX_PRODUCTION_FILES = 10_000


def shaders_in(folder: Path) -> list[Path]:
    """The folder's shaders in name order, where 2 comes before 10. Include files are left out."""

    def name_order(file: Path) -> list[str | int]:
        parts = re.split(r"(\d+)", file.name.casefold())
        return [int(part) if index % 2 else part for index, part in enumerate(parts)]

    candidates = [
        file
        for file in sorted(folder.iterdir())
        if file.suffix.lower() in SHADER_SUFFIXES and file.name[0] != "." and file.is_file()
    ]
    stage_texts = {file: stage_text_of(file) for file in candidates}
    included = {path for stage_text in stage_texts.values() for path in [*stage_text.files][1:]}

    def is_shader(file: Path) -> bool:
        has_entry = any(re.search(r"\bmainImage\b", line.text) for line in stage_texts[file].lines)
        # A .frag that is broken, or has no mainImage, stays in, to be reported when it is loaded.
        is_whole = file.suffix.lower() == ".frag" or dialect_of(file) != "shadertoy"
        return has_entry or (is_whole and file not in included)

    return sorted(filter(is_shader, candidates), key=name_order)


def production_files(folder: Path) -> list[Path]:
    """All below `folder`, bar hidden files, caches and virtual environments."""
    files, total = [], 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if name[0] != "."
            and name != "__pycache__"
            and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        for file in (Path(parent, name) for name in names if name[0] != "."):
            if file.is_file():
                files.append(file)
                total += file.stat().st_size
            if total > MAX_PRODUCTION_BYTES or len(files) > MAX_PRODUCTION_FILES:
                raise SourceError(
                    f"{shown(folder)} holds more than {MAX_PRODUCTION_BYTES >> 20} MiB or "
                    f"{MAX_PRODUCTION_FILES} files: give the production a folder of its own"
                )
    return files


def included_by(files: Iterable[Path]) -> set[Path]:
    """What the GLSL among `files` includes, bar the engine's own library."""
    suffixes = (*SHADER_SUFFIXES, ".vert", ".comp", ".txt")
    return {
        path
        for file in files
        if file.suffix.lower() in suffixes
        for path in stage_text_of(file).files
        if path.is_file() and not path.is_relative_to(LIBRARY)
    }
