"""The commands, as functions. Each takes a source's name or path, a `Source`, a show or a scene.

Nothing heavy is imported until it is needed: a raw film loads neither PyAV nor Pillow.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from microcosm64.audio.files import read_midi, read_music
    from microcosm64.formats.images import read_image
    from microcosm64.tools.film.arrays import frames
    from microcosm64.tools.film.contact_sheet import sheet
    from microcosm64.tools.film.export import render, snapshot
    from microcosm64.tools.packer.pack import pack
    from microcosm64.tools.profiler import profile
    from microcosm64.tools.sources.source import Source
    from microcosm64.tools.studio.session import play
else:
    from microcosm64.lazy import lazy_exports

    __getattr__, __dir__ = lazy_exports(globals())

__all__ = [
    "Source",
    "frames",
    "pack",
    "play",
    "profile",
    "read_image",
    "read_midi",
    "read_music",
    "render",
    "sheet",
    "snapshot",
]
