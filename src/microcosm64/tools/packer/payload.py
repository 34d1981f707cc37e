"""A production as the bytes that are compressed: Python, then GLSL, then binary data."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from microcosm64.compilers.glsl.writer import Declaration
from microcosm64.compilers.python import modules
from microcosm64.compilers.python.modules import Module
from microcosm64.files.reads import ENGINE, is_a_librarys
from microcosm64.paths import shown
from microcosm64.tools.packer import python_cache
from microcosm64.tools.packer.python import Python, pack_python
from microcosm64.tools.packer.rehearsal import Rehearsal
from microcosm64.tools.packer.report import Part
from microcosm64.tools.packer.shaders import pack_shaders
from microcosm64.tools.sources.production import PACKAGE
from microcosm64.tools.sources.source import Source

_GAP = Part("data", "separators", b"\0")


class Payload(NamedTuple):
    parts: list[Part]
    python: Python
    glsl: list[Declaration]
    is_small: bool = False
    """Whether it is one script for the small player. Its GLSL is all but the outer two parts."""

    @property
    def check(self) -> str:
        """The Python through which the check plays it."""
        return self.python.check

    @property
    def places(self) -> dict[int, str]:
        """If it is plain: the production's file and line, by the line of its Python."""
        return self.python.places

    def __bytes__(self) -> bytes:
        return b"".join(part.data for part in self.parts)


def payload_of(
    source: Source, rehearsal: Rehearsal, *, is_plain: bool = False, is_traced: bool = False
) -> Payload:
    """A plain one has Python that is not optimised. A traced one keeps its syntax tree."""
    glsl = pack_shaders(rehearsal.programs)
    declared = re.findall(r"\buniform\b([^;]*)", "".join(each.text for each in glsl))
    rehearsed = replace(rehearsal.learnt, uniforms=set(re.findall(r"\w+", " ".join(declared))))
    entry, python = _entry(source), Python([], [], "", {}, [], [])
    can_keep = python_cache.can_keep(source, rehearsed)
    for shader in source._shaders if can_keep else ():  # a packed file has no use for its path
        entry.text = entry.text.replace(repr(str(shader.file)), "''")

    def optimised() -> python_cache.Optimised:
        nonlocal python
        python = pack_python(entry, rehearsed, is_plain=is_plain)
        files = ((module.file if module else None, text) for module, text in python.pieces)
        return [(name_of(file, source), text.encode()) for file, text in files], python.check

    may_reuse = can_keep and not (is_plain or is_traced)
    texts, check = python_cache.kept(entry.text, rehearsed, optimised) if may_reuse else optimised()
    parts = [Part("module", name, text) for name, text in texts]
    shaders = (Part("shader", name_of(each.file, source), each.text.encode()) for each in glsl)
    parts += [_GAP, *shaders, _GAP]
    parts += (Part("kernel" if b.is_code else "data", b.name, b.data) for b in python.binary)
    return Payload(parts, python._replace(check=check), glsl)


def is_engines(file: Path) -> bool:
    return file.is_relative_to(ENGINE) and is_a_librarys(file)


def name_of(file: Path | None, source: Source) -> str:
    """As a report shows it."""
    if not file:
        return "(shared)"
    file = Path(os.path.normpath(file))
    if is_engines(file):
        return file.relative_to(ENGINE.parent).as_posix()
    is_own = file.is_relative_to(source.path.parent)
    return file.relative_to(source.path.parent).as_posix() if is_own else shown(file)


def _entry(source: Source) -> Module:
    name = f"{PACKAGE}.{source.path.stem}"
    if source._is_python and (found := modules.find(name)):
        return found
    file = source.path.with_name("(entry)")
    namespace: dict[str, object] = {}
    imports = (line for line in source.code.split("\n") if line.startswith(("import ", "from ")))
    exec("\n".join(imports), namespace)  # which is all that its baked images need
    return Module(f"{PACKAGE}.entry", file, source.code, PACKAGE, False, namespace)
