"""The bits that each character of the readable source costs in the packed file."""

import ast
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from microcosm64.compilers.glsl.source_map import GENERATED, GlslMap
from microcosm64.compilers.python.passes import deep_and_uncollected
from microcosm64.compilers.python.source_map import PythonMap
from microcosm64.compilers.source_map import SourceFile, Span
from microcosm64.files.reads import ENGINE
from microcosm64.tools.packer.codec.coder import Encoded
from microcosm64.tools.packer.launcher import Executable
from microcosm64.tools.packer.payload import Payload, is_engines, name_of
from microcosm64.tools.packer.python import PAYLOAD_NAME
from microcosm64.tools.sources.source import Source

LAUNCHER = "The launcher: the #! line, the zip and any decoder"
_OWN_PYTHON = "Python that the packer adds, such as the imports"
_OWN_GLSL = "#version lines, and the marks that join shaders together"
_SMALL = "The small player's Python"
_GAPS = "The zero bytes between Python, GLSL and data"
_CHECK = ENGINE / "packed" / "check.py"


class Stretch(NamedTuple):
    """Some bytes of the payload, and where they were written."""

    data: bytes
    origin: Sequence[Span]
    label: str
    """What to call them if they were written nowhere."""


@dataclass
class FileCosts:
    name: str
    text: str
    is_engine: bool
    tokens: dict[tuple[int, int], float]
    """Bits, by where a token starts and ends. What is not here is not in the packed file."""

    @property
    def bits(self) -> float:
        return sum(self.tokens.values())

    def by_character(self) -> list[float | None]:
        """None is for a character that was dropped."""
        bits: list[float | None] = [None] * len(self.text)
        for (start, end), cost in self.tokens.items():
            for at in range(start, end):
                bits[at] = (bits[at] or 0.0) + cost / (end - start)
        return bits


class Costs(NamedTuple):
    """Together they are all of the file's bits."""

    files: list[FileCosts]
    """The production's and then the engine's, each with the costliest first."""
    rest: dict[str, float]


def costs_of(source: Source, payload: Payload, encoded: Encoded, executable: Executable) -> Costs:
    """The bits are the model's. If another coder won, they are scaled to that one's stream."""
    bits = encoded.bits
    scale = 8 * executable.stream_bytes / sum(bits)
    tracer = Tracer(payload)
    tokens: dict[SourceFile, dict[tuple[int, int], float]] = defaultdict(lambda: defaultdict(float))
    rest: dict[str, float] = defaultdict(float)
    rest[LAUNCHER] = 8 * (len(executable.file) - executable.stream_bytes)
    place = 0
    for data, origin, label in tracer.stretches():
        cost = scale * sum(bits[place : (place := place + len(data))])
        characters = sum(end - start for _, start, end in origin)
        for file, start, end in origin:
            tokens[file][start, end] += cost * (end - start) / characters
        if not origin:
            rest[label] += cost
    files = []
    for path, file in tracer.files.items():
        is_engine = path == GENERATED or is_engines(path)
        if file in tokens or (file.text and not is_engine):
            name = path.name if path == GENERATED else name_of(path, source)
            files.append(FileCosts(name, file.text, is_engine, dict(tokens[file])))
    return Costs(sorted(files, key=lambda each: (each.is_engine, -each.bits)), dict(rest))


class Tracer:
    """The source map of a whole payload."""

    def __init__(self, payload: Payload) -> None:
        self._payload = payload
        self.files: dict[Path, SourceFile] = {}
        """A Python file with GLSL in its strings is one file to both maps."""

    def stretches(self) -> list[Stretch]:
        """In order, so that their bytes add up to the payload."""
        if self._payload.is_small:
            first, *_, last = (Stretch(each.data, (), _SMALL) for each in self._payload.parts)
            return [first, *self._glsl(), last]
        python, gap = self._payload.python, Stretch(b"\0", (), _GAPS)
        with deep_and_uncollected():
            python_map = PythonMap(python.modules, lambda each: self._file(each.file, each.text))
            return [*self._python(python_map), gap, *self._glsl(), gap, *self._binary(python_map)]

    def _file(self, path: Path, text: str | None = None) -> SourceFile:
        path = Path(os.path.normpath(path))
        if path not in self.files:
            if text is None and path != GENERATED and os.path.isfile(path):
                text = path.read_text(encoding="utf-8-sig", errors="replace")
            self.files[path] = SourceFile(path, text or "")
        return self.files[path]

    def _python(self, python_map: PythonMap) -> Iterator[Stretch]:
        *texts, start = (text for _, text in self._payload.python.pieces)
        for statement, text in zip(self._payload.python.statements, texts, strict=True):
            for token in python_map.tokens(statement, text):
                # The check is never packed, but generated code may borrow its last line's position.
                origin = [span for span in token.origin if span.file.path != _CHECK]
                yield Stretch(token.text.encode(), origin, _OWN_PYTHON)
        yield Stretch(start.encode(), (), _OWN_PYTHON)

    def _glsl(self) -> Iterator[Stretch]:
        glsl_map = GlslMap(self._file)
        for declaration in self._payload.glsl:
            for word in glsl_map.words(declaration):
                yield Stretch(word.text.encode(), word.origin, _OWN_GLSL)

    def _binary(self, python_map: PythonMap) -> Iterator[Stretch]:
        """The slice that fetches a kernel or baked data is where its function was."""
        fetches: dict[int, ast.AST] = {}
        for node in ast.walk(ast.Module(self._payload.python.statements, [])):
            match node:
                case ast.Subscript(
                    ast.Subscript(ast.Name(name), ast.Constant(2)),
                    ast.Slice(_, ast.Constant(int(end))),
                ) if name == PAYLOAD_NAME:
                    fetches.setdefault(end, node)
        end = 0
        for name, data, is_code in self._payload.python.binary:
            fetch = fetches.get(end := end + len(data))
            # Media has no function of its own: the engine's line that reads it is no place for it.
            origin = python_map.whole(fetch) if fetch and (is_code or name != "media") else ()
            yield Stretch(data, origin, f"{'Machine code' if is_code else 'Stored data'}: {name}")
