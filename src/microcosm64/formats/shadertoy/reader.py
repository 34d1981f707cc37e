"""Tells the site's JSON from a folder of files, and reads either."""

from pathlib import Path

from microcosm64 import checks
from microcosm64.errors import SourceError
from microcosm64.files import reads
from microcosm64.formats.shadertoy import folder
from microcosm64.formats.shadertoy.description import Description
from microcosm64.paths import shown, why_missing


def describe(path: Path, index: int = 0) -> Description:
    if path.is_dir():
        path = reads.file_called("image.frag", path) or path / "image.frag"
    if not path.is_file():
        raise SourceError(f"cannot open {shown(path)}: {why_missing(path)}")
    if path.suffix.lower() != ".json":
        checks.whole("index", index, 0, 0)
        return folder.describe(path)
    from microcosm64.formats.shadertoy import site_json

    checks.whole("index", index, 0, len(site_json.names_in(path)) - 1)
    return site_json.describe(path, index)
