"""Warns of a shader's own uniforms that nothing sets, which would be zero without a word."""

import logging
import re
from collections.abc import Collection

from microcosm64.gl.program import BaseProgram
from microcosm64.gl.uniforms import TextureSlot
from microcosm64.paths import shown

log = logging.getLogger(__name__)


def warn_of_unset(program: BaseProgram, optional: Collection[str], advice: str) -> None:
    """Call it after a draw. It looks once for each build, and names each uniform once."""
    uniforms, source = program._uniforms, program._source
    if uniforms.were_checked:
        return
    uniforms.were_checked = True
    keys = (key for key in (*program._passing, *program._lasting) if key in uniforms.by_key)
    given = {_variable(uniforms.by_key[key].name) for key in keys}
    for uniform in uniforms.by_key.values():
        name = _variable(uniform.name)
        is_bound = isinstance(uniform, TextureSlot) and uniform.is_shared
        if is_bound or name in (*given, *optional) or name.startswith("mc_track_"):
            continue
        given.add(name)
        declaration = rf"\buniform\b[^;]*\b{name}\b"
        has_value = re.search(rf"{declaration}\s*(\[[^]]*\]\s*)*=", source.glsl)
        if not has_value and name not in program._warned:
            program._warned.add(name)
            lines = (line for stage in source.lines.values() for line in stage)
            places = (line.place for line in lines if re.search(declaration, line.text))
            place, written = next(places, shown(source.main_file)), name.removeprefix("mc_")
            log.warning("%s: nothing sets the uniform %s, so it is 0: %s", place, written, advice)


def _variable(name: str) -> str:
    return re.split(r"[.[]", name)[0]
