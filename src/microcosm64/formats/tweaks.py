"""The values behind `mc.tweak` and the `tweak` pragma, and the file that keeps them."""

import ast
import json
import logging
import os
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, SourceError, brief, suggestion
from microcosm64.files import reads
from microcosm64.files.staging import write_whole
from microcosm64.paths import shown

log = logging.getLogger(__name__)

FILE_NAME, FORMAT = "tweaks.json", 1
KNOBS_KEY = "midi"
MAX_FILE_BYTES = 2**20
_ANY_NAME = "(?s:.*)"
_TWEAK_DEPTH = 3
"""The objects around a tweak's value: the document, its "values", and a file's."""

Value = int | float | tuple[float, ...]
Overrides = dict[tuple[Path, str], Value]
"""By the file that declares a tweak, and its name."""


class TweakFile:
    """One folder's tweaks.json: the values, by the file that declares each and by its name."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._stamp: reads.Stamp = None
        self._values: dict[str, dict[str, Any]] = {}
        self._other_keys: dict[str, Any] = {}
        """Those beside "format" and "values", such as a note. A save keeps them."""
        self._warned: set[str] = set()
        self._compared: dict[Path, reads.Stamp] = {}

    def of(self, file: Path) -> dict[str, Any]:
        """As they are stored, to read or to change. They are read again after a save."""
        if (stamp := reads.stamp(self.path)) != self._stamp:
            self._values, self._other_keys = self._read() if stamp else ({}, {})
            self._stamp, self._warned, self._compared = stamp, set(), {}
        return self._values.setdefault(file.name, {})

    def knobs_of(self, file: Path) -> dict[str, Any]:
        """By a tweak's name, the MIDI [channel, controller] of each of its numbers."""
        self.of(file)
        knobs = self._other_keys.setdefault(KNOBS_KEY, {})
        if not isinstance(knobs, dict) or not isinstance(knobs.setdefault(file.name, {}), dict):
            self.warn(
                f'"{KNOBS_KEY}" is not of the form {{FILE: {{NAME: KNOBS}}}}, so it is ignored'
            )
            return {}
        own: dict[str, Any] = knobs[file.name]
        return own

    def warn(self, problem: str) -> None:
        """Once, until the file is saved again."""
        if problem not in self._warned:
            self._warned.add(problem)
            log.warning("%s: %s", shown(self.path), problem)

    def warn_of_unknown_names(self, file: Path, name: str) -> None:
        """Of the values for `file`, which declares `name`. They stay in the file all the same."""
        stored = self.of(file)
        for other, values in self._values.items() if not stored else ():
            is_there = Path(other).name == other and (file.parent / other).is_file()
            if name in values and other[:1] != "<" and not is_there:
                problem = f"{name!r} is ignored, since it is under {other!r}"
                self.warn(f"{problem}, which names no file here: rename that key to {file.name!r}")
        if stored and (stamp := reads.stamp(file)) != self._compared.get(file):
            self._compared[file] = stamp
            with reads.listening(lambda _: None):  # whoever declares the tweak has read it
                patterns = names_in(file) or {_ANY_NAME}
            for each in stored:
                if each != name and not any(re.fullmatch(p, each) for p in patterns):
                    hint = suggestion(each, (p for p in patterns if p.isidentifier()))
                    self.warn(f"{file.name} has no tweak {each!r}{hint}")

    def save(self) -> None:
        used = {file: values for file, values in self._values.items() if values}
        document = {**self._other_keys, "format": FORMAT, "values": used}
        if isinstance(knobs := document.get(KNOBS_KEY), dict):
            document[KNOBS_KEY] = {file: own for file, own in knobs.items() if own}
            if not document[KNOBS_KEY]:
                del document[KNOBS_KEY]
        write_whole(self.path, (_as_json(document) + "\n").encode())
        self._stamp = reads.stamp(self.path)

    def _read(self) -> tuple[dict[str, dict[str, Any]], dict[str, Any]]:
        from microcosm64.formats.tweaks_schema import parse

        try:
            if self.path.stat().st_size > MAX_FILE_BYTES:
                raise ValueError(f"it is past {MAX_FILE_BYTES >> 20} MiB")
            return parse(self.path.read_bytes())
        except (OSError, ValueError) as error:
            raise SourceError(f"cannot read {shown(self.path)}: {error}") from None


def _as_json(value: Any, depth: int = 0) -> str:
    """Sorted, and with each tweak on one line, so that a diff shows which one moved."""
    if not isinstance(value, dict) or depth == _TWEAK_DEPTH:
        return json.dumps(value)
    indent = "  " * depth
    lines = (
        f"{indent}  {json.dumps(key)}: {_as_json(value[key], depth + 1)}" for key in sorted(value)
    )
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def names_in(file: Path) -> set[str]:
    """A regular expression for each name that a file may declare.

    A tweak is met only once its line runs, which may be minutes into a show. So the text is read.
    """
    try:
        text = file.read_text(encoding="utf-8-sig", errors="replace")
        tree = ast.parse(text if file.suffix.lower() == ".py" else "")
    except (OSError, SyntaxError, ValueError):
        return {_ANY_NAME}
    patterns = set(re.findall(r"(?i)#\s*pragma\s+microcosm\s+tweak\s*\(\s*(\w+)", text))
    patterns |= {name for (each, name), tweak in declared.items() if each == file and tweak.uniform}
    calls = {node.func: node.args for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        match node:
            case ast.Name("tweak") | ast.Attribute(attr="tweak") | ast.alias("tweak", str()):
                arguments = calls.get(node) if isinstance(node, ast.expr) else None
                patterns.add(_pattern_of(arguments[0]) if arguments else _ANY_NAME)
    return patterns


def _pattern_of(name: ast.expr) -> str:
    match name:
        case ast.Constant(str(text)):
            return re.escape(text)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern_of, parts))
    return _ANY_NAME


@cache
def _store_in(folder: Path) -> TweakFile:
    return TweakFile(Path(os.path.abspath(folder)))


@dataclass(frozen=True)
class Tweak:
    file: Path
    name: str
    default: Value
    low: float
    high: float
    form: str = ""
    """"switch", "event", "vector" for numbers that are no colour, or a transition's "progress"."""
    menu: tuple[tuple[int, str], ...] = ()
    uniform: str = ""
    """Its name in GLSL, if a dialect gives it another there."""
    controller: int | None = None
    """The MIDI controller that moves it, until it is given another."""

    @property
    def tracks(self) -> list[str]:
        """In a recorded performance, one for each of its numbers."""
        name = f"{self.file.name}:{self.name}".encode(errors="replace").decode()
        if isinstance(self.default, tuple):
            return [f"{name}.{axis}" for axis in "xyzw"[: len(self.default)]]
        return [name]

    @property
    def is_replayed(self) -> bool:
        is_recorded = _recorded and _recorded.issuperset(self.tracks)
        return bool(is_recorded) and _key_of(self.file, self.name) not in _overrides

    @property
    def store(self) -> TweakFile:
        return _store_in(self.file.parent)

    @property
    def value(self) -> Any:
        """The default, unless one of its kind has been set or chosen."""
        if self.is_replayed and track_now:
            numbers = tuple(map(track_now, self.tracks))
            return numbers if numbers[1:] else type(self.default)(numbers[0])  # type: ignore[arg-type]
        given = _overrides.get(_key_of(self.file, self.name))
        stored = self.store.of(self.file) if given is None else {self.name: given}
        if self.name not in stored:
            return self.default
        chosen, kind = as_value(stored[self.name]), type(self.default)
        if isinstance(chosen, int | float) and kind in (int, float) and kind(chosen) == chosen:
            return kind(chosen)
        count = len(self.tracks)
        if isinstance(chosen, tuple) and len(chosen) == count:
            return chosen
        wanted = ("a number", "two numbers", "three numbers", "four numbers")[count - 1]
        wanted = "a whole number" if kind is int else wanted
        problem = f"must be {wanted}, not {json.dumps(stored[self.name]):.60}"
        if given is not None:
            raise ArgumentError(f"the tweak {self.name!r} of {self.file.name} {problem}")
        self.store.warn(f"{self.name!r} of {self.file.name} {problem}, so it is {self.default}")
        return self.default

    def choose(self, value: Value | None) -> None:
        """None goes back to the default. It lasts once its `store` is saved."""
        values = self.store.of(self.file)
        values.pop(self.name, None)
        _overrides.pop(_key_of(self.file, self.name), None)
        if value is not None:
            values[self.name] = value


declared: dict[tuple[Path, str], Tweak] = {}
"""Every tweak that has been met, for the overlay."""
are_live = False
"""Whether GLSL's are uniforms, which a slider can move, rather than constants."""
track_now: Callable[[str], float] | None = None
"""Gives a track's value in the frame that is being drawn."""
_overrides: Overrides = {}
_recorded: frozenset[str] = frozenset()


def override(values: Overrides, recorded: frozenset[str] = frozenset()) -> None:
    """From now on these come before tweaks.json. One that a slider moves is taken out of them.

    `recorded` are a performance's tracks, which come next.
    """
    global _overrides, _recorded
    _overrides, _recorded = values, recorded


def value_with_track(track: str, otherwise: float) -> float:
    """The present value of the tweak that has that track's name."""
    found = (each.value for each in declared.values() if each.uniform and each.tracks == [track])
    return float(next(found, otherwise))


def _key_of(file: Path, name: str) -> tuple[Path, str]:
    """In the overrides, which may reach that file by another path."""
    same = (key for key in _overrides if key[1] == name and _is_same(key[0], file))
    return next(same, (file, name))


def _is_same(one: Path, other: Path) -> bool:
    return one == other or os.path.realpath(one) == os.path.realpath(other)


def declare(file: Path, name: str, default: Value, low: float, high: float) -> Tweak:
    checks.kind("a tweak's name", name, str)
    if isinstance(default, list | tuple) and type(default) is not tuple:
        kind = type(default).__name__
        raise ArgumentError(f"the tweak {name!r} takes a number or a plain tuple, not a {kind}")
    if as_value(default) is None or (isinstance(default, tuple) and len(default) != 3):
        raise ArgumentError(f"the tweak {name!r} is a number or three, not {brief(default)}")
    if not isinstance(default, tuple):
        checks.vector(f"the range of the tweak {name!r}", (low, high), 2)
        checks.number(f"the tweak {name!r}", default, low, high)
    register([tweak := Tweak(file, name, default, low, high)])
    return tweak


def register(tweaks: Sequence[Tweak]) -> None:
    declared.update({(each.file, each.name): each for each in tweaks})
    for each in tweaks:
        each.store.warn_of_unknown_names(each.file, each.name)


def from_python(file: Path, name: str, default: Value, low: float, high: float) -> Any:
    tweak = declare(file, name, default, low, high)
    reads.note(tweak.store.path)  # so that one that is read at load reloads when it changes
    return tweak.value


def forget(files: Collection[Path]) -> None:
    for key in [key for key in declared if key[0] in files]:
        del declared[key]


def chosen_in(file: Path) -> dict[str, Value]:
    """For the packer."""
    given = {name: v for (each, name), v in _overrides.items() if _is_same(each, file)}
    stored = _store_in(file.parent).of(file) | given
    values = {
        name: declared[file, name].value if (file, name) in declared else as_value(value)
        for name, value in stored.items()
    }
    return {name: value for name, value in values.items() if value is not None}


def as_value(value: Any) -> Value | None:
    """None unless it is a number, or two to four."""
    is_vector = isinstance(value, list | tuple) and 2 <= len(value) <= 4
    for number in value if is_vector else [value]:
        is_number = isinstance(number, int | float) and not isinstance(number, bool)
        if not is_number or not abs(number) < 2**31:  # which NaN is not
            return None
    checked: Value = tuple(map(float, value)) if is_vector else value
    return checked
