"""Image files as textures."""

import warnings

from microcosm64.errors import SourceError
from microcosm64.gl.texture import Format
from microcosm64.paths import StrPath, beside, caller_file, shown, why_missing
from microcosm64.tools.reads import note

MAX_IMAGE_SIDE_PX = 16384
MAX_IMAGE_PIXELS = 2**27


def read_image(path: StrPath) -> tuple[tuple[int, int], Format, bytes]:
    """An image as a Texture's first three arguments, which a `@baked` function can return.

    It is upright, with uv (0, 0) at its bottom left, and its values are the file's own.
    """
    from PIL import Image, ImageOps, UnidentifiedImageError

    file = beside(caller_file(), path)
    too_big = (
        f"it is past {MAX_IMAGE_SIDE_PX} pixels a side, or {MAX_IMAGE_PIXELS >> 20} megapixels"
    )

    def unreadable(cause: object) -> SourceError:
        return SourceError(f"cannot read the image {shown(file)}: {cause}")

    note(file)
    if not file.is_file():
        raise unreadable(why_missing(file))
    # Pillow would hand an EPS to Ghostscript to run, and an image must never be a program.
    formats = "PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "PPM", "TGA"
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(file, formats=formats) as opened,
        ):
            if (
                max(opened.size) > MAX_IMAGE_SIDE_PX
                or opened.width * opened.height > MAX_IMAGE_PIXELS
            ):
                raise unreadable(too_big)
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
                image = image.convert("I").point(lambda level: level / 257 + 0.5)
            texels = image.convert("RGBA").tobytes("raw", "RGBA", 0, -1)
    except UnidentifiedImageError:
        raise unreadable(f"it is not one of {', '.join(formats)}") from None
    except Image.DecompressionBombError:
        raise unreadable(too_big) from None
    except (OSError, SyntaxError, ValueError) as error:  # as Pillow reports a damaged file
        raise unreadable(error) from None
    return image.size, "rgba8", texels
