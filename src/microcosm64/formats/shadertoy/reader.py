"""Tells the site's JSON, a folder of files and the other dialects apart, and reads any."""

from pathlib import Path

from microcosm64 import checks
from microcosm64.errors import SourceError
from microcosm64.files import reads
from microcosm64.formats.dialects import detection
from microcosm64.formats.shadertoy import folder
from microcosm64.formats.shadertoy.description import Description
from microcosm64.paths import shown, why_missing


def describe(path: Path, index: int = 0, dialect: str | None = None) -> Description:
    checks.choice("dialect", dialect, (*detection.DIALECTS, None))
    if path.is_dir():
        path = reads.file_called("image.frag", path) or path / "image.frag"
    if not path.is_file():
        raise SourceError(f"cannot open {shown(path)}: {why_missing(path)}")
    if path.suffix.lower() != ".json":
        checks.whole("index", index, 0, 0)
        dialect = dialect or detection.dialect_of(path)
        return (
            folder.describe(path) if dialect == "shadertoy" else detection.describe(path, dialect)
        )
    from microcosm64.formats.shadertoy import site_json

    checks.whole("index", index, 0, len(site_json.names_in(path)) - 1)
    return site_json.describe(path, index)
