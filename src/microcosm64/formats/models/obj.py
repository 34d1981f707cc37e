"""Wavefront OBJ. The faces that share a material become one primitive."""

import re
from array import array

import numpy as np

from microcosm64.formats.models.description import (
    MAX_PROPS,
    MAX_TRIANGLES,
    MAX_VERTICES,
    Description,
    Floats,
    Ints,
    Material,
    ModelError,
    Node,
    Primitive,
    linear,
    require_at_most,
)
from microcosm64.formats.models.folder import Folder, text_of
from microcosm64.formats.models.mtl import Library, statements
from microcosm64.formats.models.polygons import distinct_rows, triangulated

_WITHOUT_EFFECT = {"o", "g", "s", "mg", "vp"}
_LEFT_OUT = {"p": "points", "l": "lines", "curv": "curves", "surf": "free-form surfaces"}
_NEEDS = {
    "v": "three numbers, or six with a colour",
    "vn": "three numbers",
    "vt": "one to three numbers",
    "f": "three or more corners, each as v, v/vt, v//vn or v/vt/vn",
}


def read_obj(folder: Folder) -> Description:
    data = folder.read_model()
    require_at_most(data.count(b"\nf "), MAX_TRIANGLES, "triangles")
    require_at_most(data.count(b"\nv "), MAX_VERTICES, "vertices")
    obj = _Obj(folder)
    for number, keyword, rest in statements(text_of(data)):
        try:
            obj.take(keyword, rest)
        except (ValueError, OverflowError):
            line = f"{keyword} {rest}"[:60]
            raise ModelError(f"line {number}: {line!r} needs {_NEEDS[keyword]}") from None
    return obj.description()


class _Obj:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._library = folder, Library(folder)
        self._positions, self._colors, self._uvs, self._normals = (array("d") for _ in range(4))
        self._colored = array("q")
        """The vertices that `_colors` are for."""
        self._corners = array("q")
        """For each: its position, uv and normal, counted from 1. A 0 stands for none."""
        self._sizes, self._face_materials = array("q"), array("q")
        self._material_numbers, self._material = {"": 0}, 0

    def take(self, keyword: str, rest: str) -> None:
        if keyword in _NEEDS:
            words = rest.partition("#")[0].split()
            if keyword == "f":
                self._take_face(words)
            else:
                self._take_numbers(keyword, [*map(float, words)])
        elif keyword == "usemtl":
            self._material = self._material_numbers.setdefault(rest, len(self._material_numbers))
            require_at_most(self._material, MAX_PROPS, "materials")
        elif keyword == "mtllib":
            for name in re.split(r"(?i)(?<=\.mtl)\s+", rest):  # a name may have spaces in it
                self._library.read(name)
        elif keyword not in _WITHOUT_EFFECT:
            self._folder.leave_out(_LEFT_OUT.get(keyword, f"the statement {keyword[:20]!r}"))

    def _take_numbers(self, keyword: str, numbers: list[float]) -> None:
        if keyword == "v" and len(numbers) in (3, 4, 6, 7):
            if len(numbers) >= 6:
                self._colored.append(len(self._positions) // 3)
                self._colors.extend(numbers[3:6])
            self._positions.extend(numbers[:3])
        elif keyword == "vn" and len(numbers) == 3:
            self._normals.extend(numbers)
        elif keyword == "vt" and 1 <= len(numbers) <= 3:
            self._uvs.extend([*numbers, 0][:2])
        else:
            raise ValueError

    def _take_face(self, words: list[str]) -> None:
        if len(words) < 3:
            raise ValueError
        for word in words:
            position, _, rest = word.partition("/")
            uv, _, normal = rest.partition("/")
            corner = [int(position), int(uv or 0), int(normal or 0)]
            if "-" in word:  # counted back from the last so far
                counts = len(self._positions) // 3, len(self._uvs) // 2, len(self._normals) // 3
                pairs = zip(corner, counts, strict=True)
                corner = [index + count + 1 or -1 if index < 0 else index for index, count in pairs]
            self._corners.extend(corner)
        self._sizes.append(len(words))
        self._face_materials.append(self._material)

    def description(self) -> Description:
        corners, sizes = np.reshape(self._corners, (-1, 3)), np.asarray(self._sizes)
        # Each table starts with a row for the index 0.
        tables = [
            np.vstack([np.zeros(width), np.reshape(values, (-1, width))])
            for values, width in ((self._positions, 3), (self._uvs, 2), (self._normals, 3))
        ]
        for indices, table, name in zip(corners.T, tables, ("v", "vt", "vn"), strict=True):
            wrong = indices[(indices < (name == "v")) | (indices >= len(table))]
            if len(wrong):
                known = f"the file has {len(table) - 1:,}, counted from 1"
                raise ModelError(f"a face names {name} number {wrong[0]}, and {known}")
        triangles = triangulated(tables[0][corners[:, 0]], sizes)
        owners = np.repeat(self._face_materials, sizes - 2)
        order = np.argsort(owners, kind="stable")
        used, starts = np.unique(owners[order], return_index=True)
        names, colors = [*self._material_numbers], self._vertex_colors()
        materials: list[Material] = []
        primitives = []
        for number, rows in zip(used, np.split(order, starts[1:]), strict=False):
            material, place_uvs = self._library.material(names[number], colors is not None)
            primitive = _primitive(len(materials), corners[triangles[rows].ravel()], tables, colors)
            if primitive.uvs is not None:
                primitive.uvs = place_uvs(primitive.uvs)
            materials.append(material)
            primitives.append(primitive)
        return Description(materials, [primitives], [Node(self._folder.model.stem, mesh=0)])

    def _vertex_colors(self) -> Floats | None:
        if not self._colors:
            return None
        levels, colors = (
            np.reshape(self._colors, (-1, 3)),
            np.ones((len(self._positions) // 3 + 1, 4)),
        )
        colors[np.asarray(self._colored) + 1, :3] = linear(
            levels / (255 if levels.max() > 2 else 1)
        )
        return colors


def _primitive(
    material: int, corners: Ints, tables: list[Floats], colors: Floats | None
) -> Primitive:
    firsts, numbers = distinct_rows(corners)
    position, uv, normal = corners[firsts].T
    return Primitive(
        material,
        numbers.reshape(-1, 3),
        tables[0][position],
        tables[2][normal] if normal.any() else None,
        tables[1][uv] if uv.any() else None,
        None if colors is None else colors[position],
    )
