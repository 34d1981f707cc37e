"""STL, in binary or in text. Its normals are often wrong, so only its positions are read."""

import re

import numpy as np

from microcosm64.formats.models.description import (
    MAX_TRIANGLES,
    Description,
    Floats,
    Material,
    ModelError,
    Node,
    Primitive,
    require_at_most,
)
from microcosm64.formats.models.folder import Folder, text_of
from microcosm64.formats.models.polygons import distinct_rows

_HEADER_BYTES = 84
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])


def read_stl(folder: Folder) -> Description:
    data = folder.read_model()
    count = int.from_bytes(data[_HEADER_BYTES - 4 : _HEADER_BYTES], "little")
    size = _HEADER_BYTES + count * _FACET.itemsize
    # A binary file may start with "solid" too, but text read as a count gives a vast one.
    may_be_text = count > MAX_TRIANGLES or len(data) < _HEADER_BYTES
    if may_be_text and b"solid" in data[:_HEADER_BYTES].replace(b"\0", b"").lower():
        positions = _from_text(text_of(data).lower())
    else:
        if len(data) < size:
            raise ModelError(f"it is cut short, or is no STL: {count:,} facets take {size:,} bytes")
        if len(data) >= size + _FACET.itemsize:
            raise ModelError(f"it is longer than the {count:,} facets that its header counts")
        require_at_most(count, MAX_TRIANGLES, "triangles")
        facets = np.frombuffer(data, _FACET, count, _HEADER_BYTES)
        positions = facets["corners"].reshape(-1, 3).astype(float)
        if np.any(facets["attribute"] != facets["attribute"][:1]):
            folder.leave_out("the facets' colours")
    firsts, corners = distinct_rows(positions)
    upright = positions[firsts][:, [0, 2, 1]] * (1, 1, -1)  # printers and CAD have z up
    primitive = Primitive(0, corners.reshape(-1, 3), upright)
    material = Material("default", {"two_sided": True})
    return Description([material], [[primitive]], [Node(folder.model.stem, mesh=0)])


def _from_text(text: str) -> Floats:
    if "endsolid" not in text[text.rfind("endfacet") + 1 :]:
        raise ModelError("it is cut short: it does not end with endsolid")
    require_at_most(facets := text.count("endloop"), MAX_TRIANGLES, "triangles")
    rows = re.findall(r"(?<![^\r\n])[ \t]*vertex\s+(\S+)\s+(\S+)\s+(\S+)", text)
    if len(rows) != 3 * facets:
        raise ModelError(f"it has {len(rows):,} vertices for {facets:,} facets, and needs 3 each")
    try:
        return np.array(rows, float).reshape(-1, 3)
    except ValueError as error:
        raise ModelError(f"a vertex needs three numbers: {error}") from None
