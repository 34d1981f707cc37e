"""A film's job, with all that a worker on another machine needs for it."""

from __future__ import annotations

import copy
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from microcosm64.tools import overwrites, reads
from microcosm64.tools.film.manifest import Manifest, engine_version
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.film.recorder import Exposure
from microcosm64.tools.film.reel import Reel
from microcosm64.tools.sources.source import Source


@dataclass
class Parcel:
    version: str
    source: Source
    files: dict[Path, tuple[bytes, int]]
    """Each one's contents, and when it was saved: Rocket's newer file is the one that counts."""
    baked: dict[str, Any]
    reel: Reel
    exposure: Exposure
    output: Output
    replaced: list[Path]
    """What the output replaces. A worker on the client's machine could read those."""

    @classmethod
    def of(
        cls, source: Source, manifest: Manifest, reel: Reel, exposure: Exposure, output: Output
    ) -> Parcel:
        listed = manifest.files(source, output, must_be_all=True)
        with reads.unaudited():
            files = {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in listed}
        replaced = [f.absolute() for each in overwrites.active for f in each.outputs.values()]
        baked = manifest.baked()
        return cls(engine_version(), source, files, baked, reel, exposure, output, replaced)

    def unpack(self, root: Path) -> Source:
        """Lay the files out under `root` as they lay on the client, so that `../` leads alike."""

        def moved(path: Path) -> Path:
            return root.joinpath(*path.parts[1:])

        for file, (content, saved_ns) in self.files.items():
            moved(file).parent.mkdir(parents=True, exist_ok=True)
            moved(file).write_bytes(content)
            os.utime(moved(file), ns=(saved_ns, saved_ns))
        source, options = copy.copy(self.source), self.source._options
        source.path, source._music = moved(source.path), source._music and moved(source._music)
        source._shader, *source._neighbours = (
            each._replace(file=moved(each.file)) for each in (source._shader, *source._neighbours)
        )
        source._options = options._replace(
            channels=[file and moved(file) for file in options.channels],
            media=options.media and moved(options.media),
            tracks=options.tracks and moved(options.tracks),
        )
        if source._options.media:
            source._options.media.mkdir(parents=True, exist_ok=True)
        return source
