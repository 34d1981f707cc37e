"""What a prop may have in place of a mesh: something that brings its own vertex stage."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from microcosm64.gl.blocks import Block
from microcosm64.gl.program import Program
from microcosm64.gl.shader_code import Code
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface
from microcosm64.show.frame import Frame


class GeneratedMesh(ABC):
    _defines: dict[str, Any]
    _blocks: tuple[Block, ...]

    @abstractmethod
    def _stages(self, fragment: Any) -> tuple[Code, Code]:
        """From a material's fragment stage, or a shadow's."""

    @abstractmethod
    def _prepare(self, frame: Frame | None) -> None:
        """Called before a frame's draws. A bake has no frame."""

    @abstractmethod
    def _draw(
        self,
        program: Program,
        states: Sequence[DrawState],
        target: Surface,
        uniforms: dict[str, Any],
    ) -> None:
        """`states` are as for `Batch.draw`, and `uniforms` has the prop's matrices."""
