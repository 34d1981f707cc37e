"""Equirectangular pictures of linear light, from Radiance and OpenEXR files."""

import io
from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.errors import SourceError
from microcosm64.files.reads import note
from microcosm64.paths import shown, why_missing

MAX_WIDTH_PX = 16384
_DEMUXERS = {b"#?": "hdr_pipe", b"\x76\x2f": "exr_pipe"}
"""By a file's first two bytes. FFmpeg is never left to guess, since some formats name others."""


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
    import av
    import numpy as np

    def unreadable(cause: object) -> SourceError:
        return SourceError(f"cannot read the panorama {shown(file)}: {cause}")

    note(file)
    if not file.is_file():
        raise unreadable(why_missing(file))
    data = file.read_bytes()
    if data[:2] not in _DEMUXERS:
        raise unreadable("it is not a Radiance (.hdr) or an OpenEXR (.exr) file")
    limit = {"max_pixels": str(MAX_WIDTH_PX**2 // 2)}
    try:
        with av.open(io.BytesIO(data), "r", _DEMUXERS[data[:2]], limit) as container:
            stream = container.streams.video[0]
            stream.codec_context.options = {**limit, "err_detect": "explode"}
            frame = next(container.decode(stream))
    except (av.FFmpegError, ValueError, StopIteration):
        problem = f"it is damaged, wider than {MAX_WIDTH_PX} pixels, or compressed in a rare way"
        raise unreadable(problem) from None
    if frame.width > MAX_WIDTH_PX:
        raise unreadable(f"it is wider than {MAX_WIDTH_PX} pixels")
    # The planes are read as they are: FFmpeg's conversions would clip the light at 1.
    kind = np.float16 if "f16" in frame.format.name else np.float32
    if "f16" not in frame.format.name and "f32" not in frame.format.name:
        raise unreadable("its pixels are whole numbers: save it with half or full floats")
    planes = [
        np.frombuffer(bytes(plane), kind).reshape(frame.height, -1)[:, : frame.width]
        for plane in frame.planes
    ]
    order = (2, 0, 1) if frame.format.name.startswith("gbr") else (0, 0, 0)
    return np.dstack([planes[index] for index in order]).astype(np.float32)
