"""The values behind `mc.tweak` and the `tweak` pragma, and the file that keeps them."""

import json
import math
import os
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, SourceError
from microcosm64.paths import shown
from microcosm64.tools import reads
from microcosm64.tools.staging import write_whole

FILE_NAME, FORMAT = "tweaks.json", 1
MAX_FILE_BYTES = 2**20

Value = int | float | tuple[float, ...]


class Sheet:
    """One folder's tweaks.json: the values, by the file that declares each and by its name."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._stamp: reads.Stamp = None
        self._values: dict[str, dict[str, Value]] = {}

    def of(self, file: Path) -> dict[str, Value]:
        """To read or to change. They are read again if the file has been saved."""
        if (stamp := reads.stamp(self.path)) != self._stamp:
            self._values, self._stamp = self._read() if stamp else {}, stamp
        return self._values.setdefault(file.name, {})

    def save(self) -> None:
        def lines(values: dict[str, Any], indent: str) -> str:
            items = (
                f"{indent}  {json.dumps(name)}: "
                + (lines(value, indent + "  ") if isinstance(value, dict) else json.dumps(value))
                for name, value in sorted(values.items())
            )
            return "{\n" + ",\n".join(items) + f"\n{indent}}}"

        used = {file: values for file, values in self._values.items() if values}
        write_whole(self.path, (lines({"format": FORMAT, "values": used}, "") + "\n").encode())
        self._stamp = reads.stamp(self.path)

    def _read(self) -> dict[str, dict[str, Value]]:
        try:
            if self.path.stat().st_size > MAX_FILE_BYTES:
                raise ValueError(f"it is past {MAX_FILE_BYTES >> 20} MiB")
            stored = json.loads(self.path.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError(f"it is of format {stored['format']!r}, and this release reads 1")
            return {
                file: {name: _checked(name, value) for name, value in values.items()}
                for file, values in stored["values"].items()
            }
        except (KeyError, TypeError, AttributeError, RecursionError):
            problem = 'it is not of the form {"format": 1, "values": {FILE: {NAME: VALUE}}}'
        except (OSError, ValueError) as error:
            problem = str(error)
        raise SourceError(f"cannot read {shown(self.path)}: {problem}")


@cache
def _sheet_in(folder: Path) -> Sheet:
    return Sheet(Path(os.path.abspath(folder)))


@dataclass(frozen=True)
class Tweak:
    file: Path
    name: str
    default: Value
    low: float
    high: float

    @property
    def sheet(self) -> Sheet:
        return _sheet_in(self.file.parent)

    @property
    def value(self) -> Any:
        """A value that was chosen when it was of another kind does not count."""
        chosen = self.sheet.of(self.file).get(self.name)
        if type(self.default) is float and type(chosen) is int:
            return float(chosen)
        return chosen if type(chosen) is type(self.default) else self.default

    def choose(self, value: Value | None) -> None:
        """None goes back to the default. It lasts once the sheet is saved."""
        values = self.sheet.of(self.file)
        values.pop(self.name, None)
        if value is not None:
            values[self.name] = value


declared: dict[tuple[Path, str], Tweak] = {}
"""Every tweak that has been met, for the overlay."""
are_live = False
"""Whether GLSL's are uniforms, which a slider can move, rather than constants."""


def declare(file: Path, name: str, default: Value, low: float, high: float) -> Tweak:
    checks.kind("a tweak's name", name, str)
    if not isinstance(default, int | float) and type(default) is not tuple:
        raise ArgumentError(f"the tweak {name!r} takes a number or a plain tuple, not {default!r}")
    _checked(name, default)
    if not isinstance(default, tuple):
        checks.vector(f"the range of the tweak {name!r}", (low, high), 2)
        checks.number(f"the tweak {name!r}", default, low, high)
    tweak = declared[file, name] = Tweak(file, name, default, low, high)
    return tweak


def from_python(file: Path, name: str, default: Value, low: float, high: float) -> Any:
    tweak = declare(file, name, default, low, high)
    reads.note(tweak.sheet.path)  # so that one that is read at load reloads when it changes
    return tweak.value


def forget(files: Collection[Path]) -> None:
    for key in [key for key in declared if key[0] in files]:
        del declared[key]


def chosen_in(file: Path) -> dict[str, Value]:
    """For the packer."""
    stored = _sheet_in(file.parent).of(file)
    return {n: declared[file, n].value if (file, n) in declared else v for n, v in stored.items()}


def _checked(name: str, value: Any) -> Value:
    is_color = isinstance(value, list | tuple) and len(value) == 3
    for number in value if is_color else [value]:
        is_number = isinstance(number, int | float) and not isinstance(number, bool)
        if not is_number or not abs(number) < 2**31 or not math.isfinite(number):
            raise ArgumentError(f"the tweak {name!r} is a number or three, not {value!r:.60}")
    checked: Value = tuple(map(float, value)) if is_color else value
    return checked
