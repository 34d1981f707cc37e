"""All that a film's frames depend on: a source's files and baked results, and the engine."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any

from microcosm64 import baking
from microcosm64.errors import SourceError
from microcosm64.files import reads
from microcosm64.files.overwrites import InputGuard
from microcosm64.paths import shown
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.sources.folders import production_files
from microcosm64.tools.sources.source import Source

_LOGS = ".log", ".out"
"""A long render's own log is often in the production's folder, and is never part of it."""


class Manifest:
    """Learns what is read and baked while a source loads. On a worker it is given `baked`."""

    def __init__(self, baked: dict[str, Any] | None = None) -> None:
        self._results = dict(baked or {})
        self._bakers: list[Callable[[], object]] = []
        self._counts: Counter[str] = Counter()
        self._read: set[Path] = set()

    @contextmanager
    def listening(self) -> Iterator[None]:
        outer, baking.intercept = baking.intercept, self._intercept
        try:
            with reads.listening(self._read.add):
                yield
        finally:
            baking.intercept = outer

    def baked(self) -> dict[str, Any]:
        """Those that have not been asked for yet may be in any frame, and so are baked now."""
        for baker in self._bakers:
            with suppress(Exception):  # it fails again if it is ever used
                baker()
        return self._results

    def bake_for(self, guard: InputGuard) -> None:
        """If a file is going to be replaced, learn now whether any `@baked` function reads it."""
        if guard.outputs:
            self.baked()
            guard.check()

    def files(self, source: Source, output: Output, *, must_be_all: bool) -> list[Path]:
        try:
            listed = source.files()
        except SourceError:  # it lies among too much else
            if must_be_all:
                raise
            listed = []
        caches = reads.cache_folder()
        read = {
            f for f in self._read if not reads.is_a_librarys(f) and not f.is_relative_to(caches)
        }
        files = {*(f for f in listed if f.suffix not in _LOGS and not output.is_own(f)), *read}
        return sorted(filter(Path.is_file, files))

    def digests(self, source: Source, output: Output) -> dict[str, str]:
        """A digest of each input, by its path or by a phrase that a message can use."""
        baked = {f"the result of {name}": _digest(repr(v)) for name, v in self.baked().items()}
        files = {}
        for file in self.files(source, output, must_be_all=False):
            with suppress(PermissionError), reads.unaudited(), file.open("rb") as stream:
                files[str(file)] = hashlib.file_digest(stream, "sha256").hexdigest()
        entry = _digest(f"{source.path!r} {source._music!r} {source.code}")
        tweaks = {f"the tweak {name!r}": repr(v) for (_, name), v in source._overrides.items()}
        return {"the engine": engine_version(), **files, **baked, **tweaks, "the source": entry}

    def _intercept(self, function: Callable[[], Any]) -> Callable[[], Any]:
        self._counts[function.__qualname__] += 1
        name = f"{function.__qualname__} ({self._counts[function.__qualname__]})"

        @wraps(function)
        def baker() -> Any:
            if name not in self._results:
                value = function()
                baking._require_literal(value, function.__name__)
                self._results[name] = value
            return self._results[name]

        self._bakers.append(baker)
        return baker


@cache
def engine_version() -> str:
    """With a digest of its code, since two checkouts may share a number."""
    from importlib.metadata import version

    # By their names, since Windows sorts paths in another order.
    files = sorted(filter(reads.is_a_librarys, production_files(reads.ENGINE)), key=Path.as_posix)
    code = _digest("".join(f.read_text("utf-8", "replace") for f in files))
    return f"microcosm64 {version('microcosm64')} ({code[:10]}) with av {version('av')}"


def describe_input(name: str) -> str:
    """One of the keys of `Manifest.digests`, for a message."""
    return shown(Path(name)) if Path(name).is_absolute() else name


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
