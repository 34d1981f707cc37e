"""Image files as textures."""

from __future__ import annotations

import io
import logging
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from microcosm64.errors import SourceError
from microcosm64.files.reads import note
from microcosm64.paths import StrPath, beside, caller_file, shown, why_missing

if TYPE_CHECKING:
    import av
    from PIL import Image

log = logging.getLogger(__name__)

MAX_IMAGE_SIDE_PX = 16384
MAX_IMAGE_PIXELS = 2**27
_TOO_BIG = f"it is past {MAX_IMAGE_SIDE_PX} pixels a side, or {MAX_IMAGE_PIXELS >> 20} megapixels"
_FORMATS = "PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "PPM", "TGA"
"""Pillow would hand an EPS to Ghostscript to run, and an image must never be a program."""
_LEVELS_FROM, _LEVELS_TO = 16, 256
"""Grey floats whose brightest lies between these are taken for levels from 0 to 255."""
_TIFF_FLOAT = 3
"""A value of the tag SampleFormat."""

Format = Literal["r8", "rgba8", "srgba8", "rgba32f"]
"""As `Texture` names them."""
Picture = tuple[tuple[int, int], Format, bytes]


def read_image(path: StrPath) -> Picture:
    """An image as a Texture's first three arguments, which a `@baked` function can return.

    It is upright, with uv (0, 0) at its bottom left, and its values are the file's own. Its format
    is "rgba8", or "rgba32f" for a file of floats.
    """
    from PIL import Image, ImageOps, UnidentifiedImageError

    file = beside(caller_file(), path)
    note(file)
    if not file.is_file():
        raise _unreadable(file, why_missing(file))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as opened:
            _require_small(file, *opened.size)
            return _of_image(file, ImageOps.exif_transpose(opened))
    except UnidentifiedImageError:
        return _color_float_tiff(file)
    except Image.DecompressionBombError:
        raise _unreadable(file, _TOO_BIG) from None
    except (OSError, SyntaxError, ValueError) as error:  # as Pillow reports a damaged file
        raise _unreadable(file, error) from None


def upright(rows: Any, frame: av.VideoFrame) -> Any:
    """A decoded frame's rows, turned and mirrored as its file says that they are to be shown."""
    import numpy as np

    if (matrix := frame.side_data.get("DISPLAYMATRIX")) is None:
        return rows
    # A pixel at (x, y) goes to (a x + c y, b x + d y), as in ISO/IEC 14496-12.
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32, 5).tolist()
    rows, across, down = (rows.swapaxes(0, 1), c, b) if abs(b) > abs(a) else (rows, a, d)
    return rows[:: -1 if down < 0 else 1, :: -1 if across < 0 else 1]


def _of_image(file: Path, image: Image.Image) -> Picture:
    if image.mode == "F":
        import numpy as np

        values = np.asarray(image)
        if not _LEVELS_FROM < (peak := values[np.isfinite(values)].max(initial=0)) < _LEVELS_TO:
            return _of_floats(values[..., None].repeat(3, 2))
        log.warning("%s has floats up to %g, so 255 is taken to be white", shown(file), peak)
    elif image.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
        image = image.convert("I")
        extremes: Any = image.getextrema()
        if extremes[0] < 0 or extremes[1] > 65535:
            log.warning("%s has levels from %d to %d, cut to 0 to 65535", shown(file), *extremes)
        image = image.point(lambda level: level / 257 + 0.5)
    return image.size, "rgba8", image.convert("RGBA").tobytes("raw", "RGBA", 0, -1)


def _of_floats(rows: Any) -> Picture:
    import numpy as np

    height, width, channels = rows.shape
    texels = np.ones((height, width, 4), np.float32)
    texels[..., :channels] = rows[::-1]
    return (width, height), "rgba32f", texels.tobytes()


def _color_float_tiff(file: Path) -> Picture:
    """Pillow reads only the tags of one, and FFmpeg its pixels."""
    import av
    from PIL import TiffImagePlugin as tiff

    with file.open("rb") as stream, warnings.catch_warnings(action="ignore"):
        header = stream.read(8)
        if len(header) < 8 or header[:4] not in tiff.PREFIXES:
            raise _unreadable(file, f"it is not one of {', '.join(_FORMATS)}")
        way = "save it as grey, RGB or RGBA, in 8 or 16 bits or as float32"
        rare = _unreadable(file, f"this TIFF is damaged, or of a rare kind: {way}")
        if b"+" in header[:4]:  # BigTIFF
            raise rare
        tags = tiff.ImageFileDirectory_v2(header)
        stream.seek(tags.next)
        tags.load(stream)
        kinds, bits = tags.get(tiff.SAMPLEFORMAT, ()), tags.get(tiff.BITSPERSAMPLE, ())
        size = tags.get(tiff.IMAGEWIDTH), tags.get(tiff.IMAGELENGTH)
        is_plain = tiff.TILEWIDTH not in tags and tags.get(tiff.PREDICTOR, 1) == 1
    if _TIFF_FLOAT not in kinds or not bits or not all(isinstance(side, int) for side in size):
        raise rare
    if bits not in ((32,) * 3, (32,) * 4):
        raise _unreadable(file, f"it has {len(bits)} channel(s) of float{bits[0]}: {way}")
    if not is_plain:  # FFmpeg would give noise, and no error
        raise _unreadable(file, "save floats in colour with no tiles and no compression")
    _require_small(file, *size)
    try:
        with av.open(io.BytesIO(file.read_bytes()), "r", "tiff_pipe") as container:
            frame = next(container.decode(video=0))
            return _of_floats(upright(frame.to_ndarray(), frame))
    except (av.FFmpegError, ValueError, StopIteration):
        raise rare from None


def _require_small(file: Path, width: Any, height: Any) -> None:
    if max(width, height) > MAX_IMAGE_SIDE_PX or width * height > MAX_IMAGE_PIXELS:
        raise _unreadable(file, _TOO_BIG)


def _unreadable(file: Path, cause: object) -> SourceError:
    return SourceError(f"cannot read the image {shown(file)}: {cause}")
