"""Keeps the optimised Python of a plain shader, which is the same for most shaders.

Optimising the engine is most of such a pack's time. A production's Python may depend on anything,
so it is never kept. A file that is made from the cache is checked like any other.
"""

import hashlib
import marshal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from microcosm64.files.reads import cache_folder
from microcosm64.tools.film.manifest import engine_version
from microcosm64.tools.packer.features import features_of
from microcosm64.tools.packer.rehearsal_facts import Rehearsed
from microcosm64.tools.sources.source import Source

Optimised = tuple[list[tuple[str, bytes]], str]
"""Each stretch of the text with its module's name, and the check's Python."""


def can_keep(source: Source, rehearsed: Rehearsed) -> bool:
    """Only if the entry is one that we wrote, and holds no data from a file."""
    return not (source._is_python or rehearsed.records or "baked" in source.code)


def kept(entry: str, rehearsed: Rehearsed, optimise: Callable[[], Optimised]) -> Optimised:
    """What `optimise` gave for the same entry module and the same facts, or else gives now."""
    builds = [each._replace(place="") for each in rehearsed.builds]
    facts = features_of(set(), rehearsed), sorted(rehearsed.constants.items()), builds
    tools = engine_version(), sys.version, version("python-minifier")
    key = repr((entry, facts, tools)).encode(errors="surrogatepass")
    file = cache_folder() / "packed" / hashlib.sha256(key).hexdigest()
    with suppress(OSError):
        stored = file.read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            result: Optimised = marshal.loads(stored[32:])
            return result
    result = optimise()
    with suppress(OSError):  # with nowhere to write, it is only slower the next time
        file.parent.mkdir(parents=True, exist_ok=True)
        data = marshal.dumps(result)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as new:
            new.write(hashlib.sha256(data).digest() + data)
        Path(new.name).replace(file)
    return result
