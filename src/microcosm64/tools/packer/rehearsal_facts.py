"""What the passes are told of the rehearsal."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from microcosm64.compilers.python.nodes import Place

Site = tuple[str, int, int]
"""A call: its file, and the line and column at which it ends."""


class ProgramBuild(NamedTuple):
    """One build of a program."""

    site: Site
    code: Any
    """Its two stages as a packed file would name them, with None for a `Glsl` or for none."""
    defines: Any
    blocks: list[str]
    is_named: bool
    """Whether its stages are all file names that mean the same on any machine."""
    is_in_draw: bool
    number: int
    """That of its GLSL, among all the different ones."""
    run: int
    place: str
    """The production's line that led to it, or else its file."""


class Record(NamedTuple):
    """One call of `baked_data`."""

    place: Place
    name: Any
    value: Any


@dataclass
class Rehearsed:
    constants: dict[Place, Any] = field(default_factory=dict)
    records: list[Record] = field(default_factory=list)
    builds: list[ProgramBuild] = field(default_factory=list)
    reads: set[Place] = field(default_factory=set)
    """The production's lines that opened a file."""
    builders: set[type] = field(default_factory=set)
    """The classes whose methods built a program."""
    uniforms: set[str] = field(default_factory=set)
    """Those that are left in the minified GLSL."""
