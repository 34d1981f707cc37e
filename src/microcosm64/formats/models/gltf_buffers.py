"""A glTF file's binary data: its container, buffers, images and accessors."""

import binascii
import struct
from typing import Any
from urllib.parse import unquote

import numpy as np

from microcosm64.formats.models import gltf_schema as schema
from microcosm64.formats.models.description import (
    MAX_BYTES,
    Image,
    ModelError,
    require_at_most,
    require_finite,
)
from microcosm64.formats.models.folder import Folder
from microcosm64.formats.models.gltf_schema import item

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_MAX_NUMBERS = MAX_BYTES // 4
"""Accessors may overlap, or have no data at all, so a file's size does not bound them."""


def split_container(data: bytes) -> tuple[bytes, memoryview | None]:
    """The JSON, and a .glb file's binary chunk."""
    if data[:4] != b"glTF":
        return data, None
    version, length = struct.unpack_from("<II", data.ljust(12), 4)
    if len(data) < max(length, 20):
        raise ModelError(f"it is cut short, at {len(data):,} bytes")
    if version != 2:
        raise ModelError(f"it is glTF {version}: export it as glTF 2.0")
    chunks: dict[bytes, memoryview] = {}
    start = 12
    while start + 8 <= length and len(chunks) < 2:  # any later ones belong to extensions
        size, kind = struct.unpack_from("<I4s", data, start)
        if (end := start + 8 + size) > length or kind in chunks:
            raise ModelError(f"its chunk at byte {start:,} is damaged")
        chunks[kind], start = memoryview(data)[start + 8 : end], end
    if b"JSON" not in chunks:
        raise ModelError("it has no JSON chunk")
    return bytes(chunks[b"JSON"]).rstrip(b"\0"), chunks.get(b"BIN\0")


class Buffers:
    """Each is read when it is first needed, and once."""

    def __init__(self, gltf: schema.Gltf, binary: memoryview | None, folder: Folder) -> None:
        self._gltf, self._binary, self._folder = gltf, binary, folder
        self._buffers: dict[int, memoryview] = {}
        self._images: dict[int, Image] = {}
        self._arrays: dict[int, Any] = {}
        self._numbers = 0

    def image(self, index: int) -> Image:
        if index not in self._images:
            image, name = item(self._gltf.images, index, "images"), f"images[{index}]"
            if image.buffer_view is not None:
                data = bytes(self._view(image.buffer_view))
                self._count(len(data) // 4)
            elif image.uri is not None:
                data = self._fetch(image.uri, name)
            else:
                raise ModelError(f"{name} has neither a uri nor a bufferView")
            self._images[index] = Image(name, data)
        return self._images[index]

    def count(self, index: int) -> int:
        return item(self._gltf.accessors, index, "accessors").count

    def array(self, index: int, *types: str, is_whole: bool = False) -> Any:
        """An accessor's rows. They are unsigned integers if it `is_whole`, and else doubles."""
        accessor, name = item(self._gltf.accessors, index, "accessors"), f"accessors[{index}]"
        if accessor.type not in types:
            raise ModelError(f"{name} must be {' or '.join(types)}, not {accessor.type}")
        kind = np.dtype(_COMPONENTS[accessor.component_type])
        if is_whole and (kind.kind != "u" or accessor.normalized):
            raise ModelError(f"{name} must hold unsigned integers")
        key = ~index if is_whole else index
        if key not in self._arrays:
            rows = self._with_sparse(accessor, kind, name).astype(np.int64 if is_whole else float)
            if accessor.normalized and kind.kind != "f":
                rows = np.maximum(rows / np.iinfo(kind).max, -1)
            self._arrays[key] = rows
        return self._arrays[key]

    def finite(self, index: int, *types: str) -> Any:
        require_finite(rows := self.array(index, *types), f"the numbers of accessors[{index}]")
        return rows

    def _count(self, numbers: int) -> None:
        self._numbers += numbers
        require_at_most(self._numbers, _MAX_NUMBERS, "numbers in its accessors")

    def _with_sparse(self, accessor: schema.Accessor, kind: np.dtype[Any], name: str) -> Any:
        width = _WIDTHS[accessor.type]
        self._count(accessor.count * width)
        rows = self._rows(accessor, kind, (accessor.count, width), name)
        if sparse := accessor.sparse:
            if sparse.count > accessor.count:
                raise ModelError(f"{name} has more sparse values than rows")
            index_kind = np.dtype(_COMPONENTS[sparse.indices.component_type])
            places = self._rows(sparse.indices, index_kind, (sparse.count, 1), name)[:, 0]
            if places.max() >= accessor.count:
                raise ModelError(f"{name} has a sparse index past its count")
            rows = rows.copy()
            rows[places] = self._rows(sparse.values, kind, (sparse.count, width), name)
        return rows

    def _rows(
        self, stored: schema.Stored, kind: np.dtype[Any], shape: tuple[int, int], name: str
    ) -> Any:
        if stored.buffer_view is None:
            return np.zeros(shape, kind)
        view, row_bytes = self._view(stored.buffer_view), shape[1] * kind.itemsize
        stride = self._gltf.buffer_views[stored.buffer_view].byte_stride or row_bytes
        if stride < row_bytes or stored.byte_offset + (shape[0] - 1) * stride + row_bytes > len(
            view
        ):
            raise ModelError(f"{name} does not fit in bufferViews[{stored.buffer_view}]")
        return np.ndarray(shape, kind, view, stored.byte_offset, (stride, kind.itemsize))

    def _view(self, index: int) -> memoryview:
        view = item(self._gltf.buffer_views, index, "bufferViews")
        data, end = self._buffer(view.buffer), view.byte_offset + view.byte_length
        if end > len(data):
            size = f"buffers[{view.buffer}] has {len(data):,}: it may be cut short"
            raise ModelError(f"bufferViews[{index}] ends at byte {end:,}, and {size}")
        return data[view.byte_offset : end]

    def _buffer(self, index: int) -> memoryview:
        if index not in self._buffers:
            uri = item(self._gltf.buffers, index, "buffers").uri
            if uri is not None:
                self._buffers[index] = memoryview(self._fetch(uri, f"buffers[{index}]"))
            elif index == 0 and self._binary is not None:
                self._buffers[index] = self._binary
            else:
                raise ModelError(f"buffers[{index}] has no uri, and no binary chunk")
        return self._buffers[index]

    def _fetch(self, uri: str, name: str) -> bytes:
        if not uri.startswith("data:"):
            return self._folder.read(unquote(uri))
        try:
            return binascii.a2b_base64(uri.split(";base64,", 1)[1])
        except (ValueError, IndexError):
            raise ModelError(f"the data in the uri of {name} is not base64") from None
