"""A model's maps, decoded into what a `Texture` takes."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image as Pillow
from PIL import UnidentifiedImageError

from microcosm64.formats import images
from microcosm64.formats.models.description import (
    MAX_TEXELS,
    Image,
    Map,
    ModelError,
    require_at_most,
)
from microcosm64.formats.models.polygons import unit

_FORMATS = {"color": "srgba8", "emission": "srgba8", "occlusion": "r8"}
"""The other maps hold numbers, and not colours."""


class Textures:
    """Maps that are read in the same way from the same picture share one."""

    def __init__(self, longest_side_px: int | None) -> None:
        self._longest = longest_side_px
        self._numbers: dict[tuple[bytes, str, str, bool, float], int] = {}
        self._maps: list[tuple[Map, str]] = []
        self._texels = 0

    def number_of(self, role: str, map: Map) -> int:
        """It reads only the header, so that too many texels are refused before any is decoded."""
        format = _FORMATS.get(role, "rgba8")
        key = map.image.data, format, *map[1:]
        if key not in self._numbers:
            with _opened(map.image) as picture:
                width, height = picture.size
            if (
                max(width, height) > images.MAX_IMAGE_SIDE_PX
                or width * height > images.MAX_IMAGE_PIXELS
            ):
                raise ModelError(f"{map.image.name}: {images._TOO_BIG}")
            self._texels += width * height
            require_at_most(self._texels, MAX_TEXELS, "texels")
            self._numbers[key] = len(self._maps)
            self._maps.append((map, format))
        return self._numbers[key]

    def decoded(self) -> list[tuple[Any, ...]]:
        """For each: its size, format, texels, filter and wrap."""
        return [self._decoded(*each) for each in self._maps]

    def _decoded(self, map: Map, format: str) -> tuple[Any, ...]:
        with _opened(map.image) as picture:
            size, kind, data = images._of_image(Path(map.image.name), picture)
        if kind != "rgba8":
            raise ModelError(f"{map.image.name} holds floats: save it in 8 or 16 bits")
        texels = np.frombuffer(data, np.uint8).reshape(size[1], size[0], 4)
        if self._longest and max(size) > self._longest:
            width, height = (max(round(side * self._longest / max(size)), 1) for side in size)
            size = width, height
            # Band by band, since Pillow would weigh colours by an alpha that may mean nothing.
            bands = Pillow.fromarray(texels).split()
            texels = np.dstack(
                [np.asarray(b.resize(size, Pillow.Resampling.HAMMING)) for b in bands]
            )
        if format == "r8":
            levels = np.rint(255 + map.strength * (np.arange(256) - 255.0)).astype(np.uint8)
            texels = levels[texels[..., 0]]
        elif map.strength != 1:
            texels = texels.copy()
            for row in texels:
                normals = unit((row[:, :3] / 127.5 - 1) * (map.strength, map.strength, 1))
                row[:, :3] = np.rint((normals + 1) * 127.5)
        return size, format, texels.tobytes(), "nearest" if map.is_nearest else "mipmap", map.wrap


@contextmanager
def _opened(image: Image) -> Iterator[Pillow.Image]:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Pillow.open(io.BytesIO(image.data), formats=images._FORMATS) as picture,
        ):
            yield picture
    except UnidentifiedImageError:
        raise ModelError(f"{image.name} is not one of {', '.join(images._FORMATS)}") from None
    except Pillow.DecompressionBombError:
        raise ModelError(f"{image.name}: {images._TOO_BIG}") from None
    except (OSError, SyntaxError, ValueError) as error:  # as Pillow reports a damaged file
        raise ModelError(f"{image.name} is damaged: {error}") from None
