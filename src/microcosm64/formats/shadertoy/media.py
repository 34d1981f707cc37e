"""Finds and reads pictures, cubemaps and volumes."""

import os
import struct
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from microcosm64.errors import SourceError
from microcosm64.files import reads
from microcosm64.formats.images import Format, read_image
from microcosm64.paths import shown

MAX_VOLUME_SIDE, MAX_VOLUME_BYTES = 2048, 2**28
_HEADER = struct.Struct("<4s3I2BH")
_KINDS = {
    "volume": (".bin",),
    "music": (
        *(".aac", ".aif", ".aiff", ".flac", ".m4a", ".mid", ".midi", ".mka", ".mp3", ".oga"),
        *(".ogg", ".opus", ".w64", ".wav"),
    ),
    "video": (".3gp", ".avi", ".m4v", ".mkv", ".mov", ".mp4", ".ogv", ".qt", ".webm"),
}

Picture = tuple[tuple[int, ...], Format, bytes]


def kind_of(name: str) -> str:
    return next((k for k, suffixes in _KINDS.items() if name.lower().endswith(suffixes)), "texture")


def find(name: str, folders: Sequence[Path], place: str) -> Path | None:
    for folder in folders if name.strip(".") and name.isprintable() else ():
        path = Path(os.path.abspath(folder / name))
        found = reads.file_called(path.name, path.parent)
        if not Path(os.path.realpath(found or path)).is_relative_to(os.path.realpath(folder)):
            raise SourceError(f"{place}: {name!r} leads out of the folder {shown(folder)}")
        reads.note(found or path)
        if found:
            return found
    return None


def face_names(name: str) -> list[str]:
    stem, suffix = os.path.splitext(name)
    return [name, *(f"{stem}_{face}{suffix}" for face in range(1, 6))]


def picture(files: Sequence[Path], is_upright: bool, is_srgb: bool) -> Picture:
    """Of one file, or of a cubemap's six."""
    faces = tuple(map(_image, files))
    size, format, _ = faces[0]
    if files[1:] and any(face[:2] != ((size[0], size[0]), format) for face in faces):
        raise SourceError(f"the faces of {shown(files[0])} must be square, of one size and kind")
    if is_srgb and format != "rgba8":
        raise SourceError(f"{shown(files[0])} holds floats, so it cannot be read as srgb")
    if files[1:] and is_upright:  # with every face turned over, the top is the bottom
        faces = *faces[:2], faces[3], faces[2], *faces[4:]
    return size, "srgba8" if is_srgb else format, _joined(faces, is_upright)


_image = reads.kept_until_saved(read_image)


@lru_cache(16)
def _joined(faces: tuple[Picture, ...], is_upright: bool) -> bytes:
    if is_upright:
        return b"".join(texels for *_, texels in faces)
    row = len(faces[0][2]) // faces[0][0][1]
    return b"".join(t[at - row : at] for *_, t in faces for at in range(len(t), 0, -row))


@reads.kept_until_saved
def volume(file: Path) -> Picture:
    def fault(problem: str) -> SourceError:
        return SourceError(f"cannot read the volume {shown(file)}: {problem}")

    if not _HEADER.size <= file.stat().st_size <= MAX_VOLUME_BYTES:
        raise fault(f"it has no header, or is past {MAX_VOLUME_BYTES >> 20} MiB")
    data = file.read_bytes()
    _, width, height, depth, channels, _, format = _HEADER.unpack_from(data)
    size = width, height, depth
    if format not in (0, 10) or not 1 <= channels <= 4:
        raise fault(f"its header has {channels} channels of format {format}")
    if not 0 < min(size) <= max(size) <= MAX_VOLUME_SIDE:
        raise fault(f"each side must be from 1 to {MAX_VOLUME_SIDE}, not {size}")
    import numpy as np

    count, kind = width * height * depth, np.dtype("<f4" if format else "u1")
    if len(data) < _HEADER.size + count * channels * kind.itemsize:
        raise fault("it is cut short")
    given = np.frombuffer(data, kind, count * channels, _HEADER.size).reshape(count, channels)
    if channels == 1 and not format:
        return size, "r8", given.tobytes()
    texels = np.zeros((count, 4), kind)
    texels[:, 3] = 1 if format else 255
    texels[:, :channels] = given
    return size, "rgba32f" if format else "rgba8", texels.tobytes()
