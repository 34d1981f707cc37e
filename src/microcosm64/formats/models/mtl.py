"""An OBJ's materials, with the statements that exporters have added for PBR."""

import io
import re
from collections.abc import Callable, Iterator

from microcosm64.formats.models.description import Floats, Image, Map, Material, ModelError
from microcosm64.formats.models.folder import Folder, MissingFileError, text_of

_SHARES = {"pr": "roughness", "pm": "metallic", "pc": "clearcoat", "pcr": "clearcoat_roughness"}
_MAPS = {
    "map_kd": "color",
    "norm": "normal",
    "map_pr": "roughness",
    "map_pm": "metallic",
    "map_ke": "emission",
}
_READ = {"kd", "ke", "ns", "d", "tr", *_SHARES, *_MAPS}
_PHONG_TERMS = {"ka", "ks", "tf", "ni", "illum", "sharpness", "map_ka"}
"""Nearly every file has them, and they say nothing that holds under physical lighting."""
_OPTION = re.compile(r"-(\w+)((?:\s+(?:on|off|[-+]?[\d.]+(?:[eE][-+]?\d+)?)(?=\s)){0,3})\s+")


def statements(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line's number, keyword and the rest. A backslash joins it to the next."""
    pending: list[str] = []
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        line = line.strip()
        if line.startswith("#"):
            continue
        if line.endswith("\\"):
            pending.append(line[:-1])
            continue
        if pending:
            line, pending = " ".join([*pending, line]), []
        if words := line.split(None, 1):
            yield number, words[0], words[1] if words[1:] else ""


class Library:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._materials: dict[str, dict[str, str]] = {}
        self._files: set[str] = set()

    def read(self, name: str) -> None:
        if name in self._files:
            return
        self._files.add(name)
        current: dict[str, str] = {}
        for _, keyword, rest in statements(text_of(self._file(name) or b"")):
            if keyword.lower() == "newmtl":
                current = self._materials[rest] = {}
            else:
                current[keyword.lower()] = rest

    def material(
        self, name: str, has_vertex_colors: bool
    ) -> tuple[Material, Callable[[Floats], Floats]]:
        """With the function that scales and shifts a mesh's uv for its maps."""
        if name and self._materials and name not in self._materials:
            self._folder.leave_out(f"the material {name!r}, which no .mtl file has")
        said = self._materials.get(name, {})
        material = Material(name or "default", {"two_sided": True})
        options = {
            role: self._add_map(material, role, said[k]) for k, role in _MAPS.items() if k in said
        }
        fields, maps = material.fields, material.maps

        def numbers(keyword: str, most: float, count: int = 1) -> list[float]:
            values = _numbers(said[keyword].partition("#")[0], f"{keyword} of {name!r}")
            if len(values) not in (1, count) or not all(0 <= each <= most for each in values):
                raise ModelError(f"{keyword} of {name!r} must be {count} from 0 to {most:g}")
            return (values * count)[:count]

        if "color" in maps or has_vertex_colors:  # exporters leave any Kd beside those
            fields["color"] = 1, 1, 1
        elif "kd" in said:
            fields["color"] = numbers("kd", 255, 3)
        if "ke" in said:
            fields["emission"] = numbers("ke", 1e6, 3)
        if "emission" in maps and not any(fields.get("emission", ())):
            fields["emission"] = 1, 1, 1
        if "ns" in said:  # Blinn's exponent, after Walter and others (2007)
            fields["roughness"] = (2 / (numbers("ns", 1e9)[0] + 2)) ** 0.25
        fields |= {field: numbers(key, 1)[0] for key, field in _SHARES.items() if key in said}
        fields |= {role: 1 for role in ("roughness", "metallic") if role in maps}
        # Tr is 1 - d, but MeshLab writes Tr 1 for what is opaque.
        alpha = (
            numbers("d", 1)[0]
            if "d" in said
            else 1 - numbers("tr", 1)[0] % 1
            if "tr" in said
            else 1
        )
        if alpha < 1:
            fields |= {"alpha": alpha, "blend": "alpha"}
        has_holes = "map_d" in said and said["map_d"] == said.get("map_kd")
        if has_holes and alpha == 1:
            fields["cutout"] = 0.5
        for keyword in sorted(
            said.keys() - _READ - _PHONG_TERMS - ({"map_d"} if has_holes else set())
        ):
            self._folder.leave_out(f"the material statement {keyword[:20]!r}")

        first = next(iter(options.values()), {})
        scale = [*_numbers(first.get("s", ""), f"-s of {name!r}"), 1, 1][:2]
        offset = [*_numbers(first.get("o", ""), f"-o of {name!r}"), 0, 0][:2]
        if any(each.get(key) != first.get(key) for each in options.values() for key in "so"):
            self._folder.leave_out(f"-s and -o on all but the first map of {name!r}")
        return material, lambda uvs: uvs * scale + offset

    def _add_map(self, material: Material, role: str, rest: str) -> dict[str, str]:
        """Gives its options."""
        options, start = {}, 0
        while option := _OPTION.match(rest, start):
            options[option[1]], start = option[2].strip(), option.end()
        for name in sorted(options.keys() - {"s", "o", "clamp"}):
            self._folder.leave_out(f"the map option -{name[:20]}")
        if (data := self._file(rest[start:])) is not None:
            is_clamped = options.get("clamp") == "on"
            material.maps[role] = Map(
                Image(rest[start:], data), "clamp" if is_clamped else "repeat"
            )
        return options

    def _file(self, name: str) -> bytes | None:
        """An OBJ is often passed on without its other files, and is still of use."""
        try:
            return self._folder.read(name.strip('"'))
        except MissingFileError:
            self._folder.leave_out(f"the missing file {name!r}")
            return None


def _numbers(text: str, what: str) -> list[float]:
    try:
        return [*map(float, text.split())]
    except ValueError:
        raise ModelError(f"{what} must be numbers, not {text[:40]!r}") from None
