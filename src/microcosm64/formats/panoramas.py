"""Equirectangular pictures of linear light, from Radiance and OpenEXR files."""

import io
from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.errors import SourceError
from microcosm64.files.reads import note
from microcosm64.paths import shown, why_missing

MAX_WIDTH_PX = 16384
_TOO_BIG = f"it is past {MAX_WIDTH_PX} by {MAX_WIDTH_PX // 2} pixels"


def read_panorama(file: Path, width: int | None = None) -> tuple[tuple[int, int], bytes]:
    """Its size, and its pixels from the bottom row up, each as Ward's four bytes of RGBE."""
    import numpy as np
    from PIL import Image

    if width is not None:
        checks.whole("a panorama's width", width, 2, MAX_WIDTH_PX)
    light = np.clip(np.nan_to_num(_decoded(file)[::-1]), 0, 1e30)
    if width is not None and width < light.shape[1]:
        size = width, max(round(width * light.shape[0] / light.shape[1]), 1)
        planes = (Image.fromarray(np.ascontiguousarray(light[..., n])) for n in range(3))
        light = np.dstack(
            [np.asarray(plane.resize(size, Image.Resampling.BOX)) for plane in planes]
        )
    # Rounding must not carry the largest part up to 256.
    exponents = np.clip(np.frexp(light.max(2, keepdims=True) * (256 / 255.5))[1], -100, 127)
    texels = np.dstack([np.rint(np.ldexp(light, 8 - exponents)).clip(0, 255), exponents + 128])
    return (light.shape[1], light.shape[0]), texels.astype(np.uint8).tobytes()


def _decoded(file: Path) -> Any:
    """Rows of float32 RGB, from the top."""
    note(file)
    if not file.is_file():
        raise _unreadable(file, why_missing(file))
    with file.open("rb") as stream:
        reader = {b"#?": _radiance, b"v/": _open_exr}.get(stream.read(2))
    if not reader:
        raise _unreadable(file, "it is not a Radiance (.hdr) or an OpenEXR (.exr) file")
    return reader(file)


def _radiance(file: Path) -> Any:
    import av

    limit = {"max_pixels": str(MAX_WIDTH_PX**2 // 2)}
    try:
        with av.open(io.BytesIO(file.read_bytes()), "r", "hdr_pipe", limit) as container:
            container.streams.video[0].codec_context.options = limit
            rows = next(container.decode(video=0)).to_ndarray()
    except (av.FFmpegError, ValueError, StopIteration):
        raise _unreadable(file, f"it is damaged, or {_TOO_BIG}") from None
    _require_small(file, rows.shape[1], rows.shape[0])
    return rows


def _open_exr(file: Path) -> Any:
    import numpy as np
    import OpenEXR

    try:
        data = file.read_bytes()
        low, high = OpenEXR.File(io.BytesIO(data), header_only=True).header()["dataWindow"]
        _require_small(file, *(high.astype(int) - low + 1))
        channels = OpenEXR.File(io.BytesIO(data), separate_channels=True).channels()
    except (RuntimeError, ValueError):
        raise _unreadable(file, "it is damaged") from None
    names = "YYY" if "Y" in channels and "RY" not in channels else "RGB"
    if not channels.keys() >= set(names):
        raise _unreadable(file, f"it needs the channels R, G and B, but has {', '.join(channels)}")
    return np.dstack([channels[name].pixels for name in names]).astype(np.float32)


def _require_small(file: Path, width: int, height: int) -> None:
    if width > MAX_WIDTH_PX or height > MAX_WIDTH_PX // 2:
        raise _unreadable(file, _TOO_BIG)


def _unreadable(file: Path, cause: object) -> SourceError:
    return SourceError(f"cannot read the panorama {shown(file)}: {cause}")
