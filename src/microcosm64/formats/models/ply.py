"""PLY, in text or in binary of either byte order. A face may have any number of corners."""

import re
from typing import Any, NamedTuple

import numpy as np

from microcosm64.formats.models.description import (
    MAX_VERTICES,
    Description,
    Floats,
    Image,
    Map,
    Material,
    ModelError,
    Node,
    Primitive,
    linear,
    require_at_most,
)
from microcosm64.formats.models.folder import Folder, MissingFileError, text_of
from microcosm64.formats.models.polygons import triangulated

_OLD_TYPES = "char uchar short ushort int uint float double".split()
_NEW_TYPES = "int8 uint8 int16 uint16 int32 uint32 float32 float64".split()
_TYPES = dict(zip(_OLD_TYPES + _NEW_TYPES, 2 * _NEW_TYPES, strict=True))
_BYTE_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
_MAX_HEADER_BYTES = 2**16
_CUT_SHORT = "it is cut short, or its header's counts are wrong"


class _Property(NamedTuple):
    name: str
    type: str
    length_type: str | None
    """That of a list's length. A single number has None."""


class _Element(NamedTuple):
    name: str
    rows: int
    properties: list[_Property]


_Table = dict[str, tuple[Any, Any]]
"""For each property: all its numbers in a flat array, and how many each row has."""


def read_ply(folder: Folder) -> Description:
    data = folder.read_model()
    end = re.search(rb"(?<=[\r\n])end_header[ \t]*(\r\n|\r|\n)", data[:_MAX_HEADER_BYTES])
    header = text_of(data[: end.start()] if end else data[:4])
    if not end or header.split()[:1] != ["ply"]:
        raise ModelError("it has no PLY header, from ply to end_header")
    order, elements = _parsed(header)
    body = _Body(data[end.end() :], order)
    tables = {element.name: body.table(element) for element in elements}
    vertices, faces = tables.get("vertex", {}), tables.get("face", {})
    if "edge" in tables:
        folder.leave_out("edges")
    if "red" in faces:
        folder.leave_out("the faces' colours")
    positions = _columns(vertices, "x y z")
    listed = faces.get("vertex_indices") or faces.get("vertex_index")
    if positions is None or not listed or not len(listed[0]):
        raise ModelError("it needs faces, and vertices with x, y and z: a point cloud is not drawn")
    if not (listed[0].min() >= 0 and listed[0].max() < len(positions)):
        raise ModelError(f"a face names a vertex that is not among its {len(positions):,}")
    corners, sizes = (each.astype(np.int64) for each in listed)
    triangles = triangulated(positions[corners], sizes)
    normals, uvs = (
        _columns(vertices, "nx ny nz"),
        _columns(vertices, "s t", "u v", "texture_u texture_v"),
    )
    colors = _colors(vertices, elements)
    if "texcoord" in faces:  # one pair for each corner
        if not np.array_equal(faces["texcoord"][1], 2 * sizes):
            raise ModelError("a face's texcoord must have two numbers for each corner")
        uvs, positions = faces["texcoord"][0].reshape(-1, 2).astype(float), positions[corners]
        normals, colors = (None if each is None else each[corners] for each in (normals, colors))
    else:
        triangles = corners[triangles]
    material = Material("default", {"two_sided": True}, _maps(folder, header))
    if material.maps or colors is not None:
        material.fields["color"] = 1, 1, 1
    primitive = Primitive(0, triangles, positions, normals, uvs, colors)
    return Description([material], [[primitive]], [Node(folder.model.stem, mesh=0)])


def _parsed(header: str) -> tuple[str, list[_Element]]:
    order: str | None = None
    elements: list[_Element] = []
    for number, line in enumerate(header.splitlines(), 1):
        match line.split():
            case ["format", name, _] if name in _BYTE_ORDERS:
                order = _BYTE_ORDERS[name]
            case ["element", name, rows] if re.fullmatch("[0-9]{1,18}", rows):
                require_at_most(int(rows), MAX_VERTICES, f"rows of {name}")
                elements.append(_Element(name, int(rows), []))
            case ["property", kind, name] if elements and kind in _TYPES:
                elements[-1].properties.append(_Property(name, _TYPES[kind], None))
            case ["property", "list", length, kind, name] if (
                elements and kind in _TYPES and "int" in _TYPES.get(length, "")
            ):
                elements[-1].properties.append(_Property(name, _TYPES[kind], _TYPES[length]))
            case ["format" | "element" | "property", *_]:
                raise ModelError(f"line {number} of its header is not understood: {line[:80]!r}")
    if order is None:
        raise ModelError("its header names no format")
    return order, elements


class _Body:
    """Text is first turned into doubles, and then read as binary is."""

    def __init__(self, data: bytes, order: str) -> None:
        self._data, self._order, self._at = data, order, 0
        if not order:
            try:
                self._data = np.fromiter(map(float, data.split()), float).tobytes()
            except ValueError as error:
                raise ModelError(f"only numbers may follow its header: {error}") from None

    def table(self, element: _Element) -> _Table:
        if not (element.rows and element.properties):
            return {}
        start, first = self._at, self._row(element)
        self._at = start
        return self._even_rows(element, [len(each) for each in first]) or self._uneven_rows(element)

    def _even_rows(self, element: _Element, lengths: list[int]) -> _Table | None:
        """All at once, if each list is as long as it is in the first row."""
        fields: list[Any] = []
        for index, (each, length) in enumerate(zip(element.properties, lengths, strict=True)):
            if each.length_type:
                fields.append((f"length{index}", self._type(each.length_type)))
            fields.append((f"values{index}", self._type(each.type), (length,)))
        start, row = self._at, np.dtype(fields)
        has_lists = len(fields) > len(lengths)
        if has_lists and start + element.rows * row.itemsize > len(self._data):
            return None
        rows, table = self._take(row, element.rows), {}
        for index, (each, length) in enumerate(zip(element.properties, lengths, strict=True)):
            if each.length_type and np.any(rows[f"length{index}"] != length):
                self._at = start
                return None
            table[each.name] = rows[f"values{index}"].ravel(), np.broadcast_to(length, element.rows)
        return table

    def _uneven_rows(self, element: _Element) -> _Table:
        columns = zip(*(self._row(element) for _ in range(element.rows)), strict=True)
        return {
            each.name: (np.concatenate(column), np.fromiter(map(len, column), int))
            for each, column in zip(element.properties, columns, strict=True)
        }

    def _row(self, element: _Element) -> list[Any]:
        row = []
        for each in element.properties:
            length = self._take(self._type(each.length_type), 1).item() if each.length_type else 1
            if not 0 <= length <= len(self._data):
                raise ModelError(f"a list of {each.name} has the length {length}")
            row.append(self._take(self._type(each.type), int(length)))
        return row

    def _type(self, name: str) -> np.dtype[Any]:
        return np.dtype(name).newbyteorder(self._order) if self._order else np.dtype(float)  # type: ignore[arg-type]

    def _take(self, kind: np.dtype[Any], count: int) -> Any:
        start, self._at = self._at, self._at + count * kind.itemsize
        if self._at > len(self._data):
            raise ModelError(_CUT_SHORT)
        return np.frombuffer(self._data, kind, count, start)


def _columns(table: _Table, *spellings: str) -> Floats | None:
    for names in map(str.split, spellings):
        if all(name in table and (table[name][1] == 1).all() for name in names):
            return np.column_stack([table[name][0] for name in names]).astype(float)
    return None


def _colors(vertices: _Table, elements: list[_Element]) -> Floats | None:
    """They are sRGB. An alpha is often there and unset, so it is not read."""
    levels = _columns(vertices, "red green blue", "diffuse_red diffuse_green diffuse_blue")
    if levels is None:
        return None
    properties = (each for element in elements for each in element.properties)
    kind = next(each.type for each in properties if each.name in ("red", "diffuse_red"))
    white = 65535 if kind == "uint16" else 255 if "int" in kind or levels.max() > 2 else 1
    return np.column_stack([linear(levels / white), np.ones(len(levels))])


def _maps(folder: Folder, header: str) -> dict[str, Map]:
    """As MeshLab names them."""
    names = [name.strip() for name in re.findall(r"(?i)comment TextureFile ([^\r\n]+)", header)]
    if len(names) > 1:
        folder.leave_out("its textures, since it has more than one")
    elif names:
        try:
            return {"color": Map(Image(names[0], folder.read(names[0])))}
        except MissingFileError:
            folder.leave_out(f"the missing file {names[0]!r}")
    return {}
