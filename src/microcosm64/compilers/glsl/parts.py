"""What a shader stage is joined from."""

from abc import ABC, abstractmethod
from pathlib import Path

from microcosm64.compilers.glsl.stage_text import StageText


class StagePart(ABC):
    """Some GLSL, which is read each time that its program is built."""

    file: Path
    """Where it is written."""
    _vertex: "StagePart | None" = None
    """For a fragment stage: the vertex stage that it brings, in place of the usual one."""

    @abstractmethod
    def _add_to(self, stage_text: StageText) -> None: ...


class GlslFile(StagePart):
    def __init__(self, file: Path) -> None:
        self.file = file

    def _add_to(self, stage_text: StageText) -> None:
        stage_text.add_file(self.file)
