"""A film's job, with all that a worker on another machine needs for it."""

from __future__ import annotations

import io
import os
import pickle
import re
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import Any

from microcosm64.files import overwrites, reads
from microcosm64.paths import shown
from microcosm64.tools.film.manifest import Manifest, engine_version
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.film.recorder import FrameSettings
from microcosm64.tools.film.schedule import FrameSchedule
from microcosm64.tools.sources.source import Source


@dataclass
class JobBundle:
    """Its paths are pure ones: a `WindowsPath` loads only on Windows, and a `PosixPath` never."""

    version: str
    files: dict[PurePath, tuple[bytes, int]]
    """Each one's contents, and when it was saved: Rocket's newer file is the one that counts."""
    source_and_output: bytes
    """Pickled, for `unpack` to put its own paths in."""
    baked: dict[str, Any]
    schedule: FrameSchedule
    settings: FrameSettings
    replaced: list[str]
    """What the output replaces. A worker on the client's machine could read those."""

    @classmethod
    def of(
        cls,
        source: Source,
        manifest: Manifest,
        schedule: FrameSchedule,
        settings: FrameSettings,
        output: Output,
    ) -> JobBundle:
        listed = manifest.files(source, output, must_be_all=True)
        with reads.unaudited():
            files = {_pure(file): (file.read_bytes(), file.stat().st_mtime_ns) for file in listed}
        replaced = [str(f.absolute()) for each in overwrites.active for f in each.outputs.values()]
        pickled = _pickled((source, output))
        return cls(engine_version(), files, pickled, manifest.baked(), schedule, settings, replaced)

    def unpack(self, root: Path) -> tuple[Source, Output]:
        """Lay the files out under `root` as they lay on the client, so that `../` leads alike."""
        for file, (content, saved_ns) in self.files.items():
            place = _rebased(file, root)
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(content)
            os.utime(place, ns=(saved_ns, saved_ns))

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, path: PurePath) -> Path:
                return _rebased(path, root)

        source, output = Unpickler(io.BytesIO(self.source_and_output)).load()
        if source._options.media:
            source._options.media.mkdir(parents=True, exist_ok=True)
        return source, output

    def with_client_paths(self, message: str, root: Path) -> str:
        """A message about what was unpacked in `root`, as the client would have put it."""
        for file in sorted(self.files, key=lambda file: -len(str(file))):
            for name in str(_rebased(file, root)), shown(_rebased(file, root)):
                message = message.replace(name, str(file))
        return message.replace(str(root), "").replace(shown(root), "")


def _pure(path: PurePath) -> PurePath:
    return PureWindowsPath(path) if isinstance(path, PureWindowsPath) else PurePosixPath(path)


def _pickled(value: object) -> bytes:
    class Pickler(pickle.Pickler):
        def persistent_id(self, part: object) -> PurePath | None:
            return _pure(part) if isinstance(part, Path) else None

    Pickler(stream := io.BytesIO()).dump(value)
    return stream.getvalue()


def _rebased(path: PurePath, root: Path) -> Path:
    """Each of Windows' drives and shares becomes a folder."""
    if not path.anchor:
        return Path(*path.parts)
    return root.joinpath(re.sub(r"\W", "", path.drive), *path.parts[1:])
