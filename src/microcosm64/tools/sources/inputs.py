"""The files that a source is known to need, before it has been loaded."""

import os
from pathlib import Path

from microcosm64.files import reads, staging
from microcosm64.show.show import Show
from microcosm64.tools.sources.source import Source


def known_inputs(source: Source | Show) -> list[Path]:
    if isinstance(source, Source):
        options = source._options
        sound = source._performance.sound if source._performance else None
        return [
            *filter(None, (source.path, sound, source._music, options.tracks, *options.channels))
        ]
    # A show has read its files already, and does not say which. So any that the engine has read
    # may be one, bar an output of this process that was only being looked at.
    stamps = {Path(os.path.realpath(file)): reads.stamp(file) for file in tuple(reads.noted)}
    return [file for file, stamp in stamps.items() if staging.written.get(file) != stamp]
