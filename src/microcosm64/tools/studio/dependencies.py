"""Which of a production's modules must run again after a save."""

import ast
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, suppress
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path
from types import FrameType

from microcosm64.compilers.glsl import stage_text
from microcosm64.files import reads
from microcosm64.tools.sources.production import Imports


class Dependencies:
    """Learns which module reads each file, by listening while a show is made and loaded."""

    def __init__(self) -> None:
        self._stamps: dict[Path, reads.Stamp] = {}
        self._readers: defaultdict[Path, set[str]] = defaultdict(set)

    @property
    def files(self) -> Collection[Path]:
        return self._stamps.keys()

    def listening(self) -> AbstractContextManager[None]:
        return reads.listening(self._on_read)

    def add(self, file: Path, module: str) -> None:
        if not reads.is_a_librarys(file) and not file.is_relative_to(reads.cache_folder()):
            self._stamps.setdefault(file, reads.stamp(file))
            self._readers[file].add(module)

    def has_unreported_save(self) -> bool:
        """A file that the production writes for itself, such as a cache, does not count."""
        stamps = self._stamps.copy()
        return any(reads.stamp(file) != stamps[file] for file in stamps.keys() - reads.self_written)

    def changed_among(self, files: Iterable[Path]) -> list[Path]:
        """Those of `files` that were saved since the last call. Each save is reported once."""
        now = {file: reads.stamp(file) for file in files if file in self._stamps}
        changed = sorted(file for file, stamp in now.items() if stamp != self._stamps[file])
        self._stamps |= now
        return changed

    def invalidated_by(self, files: Collection[Path]) -> set[str]:
        """The modules that are or have read one of `files`, and all that import those."""
        modules = Imports.modules()
        paths = {
            name: Path(file) for name, m in modules.items() if (file := vars(m).get("__file__"))
        }
        stale = {name for name, path in paths.items() if path in files}
        stale = stale.union(*(self._readers[file] for file in files)) & modules.keys()
        needs = {
            name: _imports(path, reads.stamp(path), modules[name].__package__ or "")
            for name, path in paths.items()
        }
        while more := {name for name in needs.keys() - stale if needs[name] & stale}:
            stale |= more
        return stale

    def _on_read(self, file: Path) -> None:
        frame: FrameType | None = sys._getframe()
        while frame and not Imports.owns(frame.f_globals.get("__name__", "")):
            if frame.f_code.co_filename == stage_text.__file__:
                return  # a program reloads its own GLSL
            frame = frame.f_back
        self.add(file, frame.f_globals["__name__"] if frame else "")


@lru_cache(1024)
def _imports(file: Path, saved: reads.Stamp, package: str) -> set[str]:
    """Every name that could be a module that it needs, its own package among them."""
    names = {package}
    with suppress(OSError, SyntaxError, ValueError, ImportError):  # running it will say so
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), package)
                names |= {base, *(f"{base}.{alias.name}" for alias in node.names)}
    return names
