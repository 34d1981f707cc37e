"""`--set`: values for a source's tweaks, which come before those in tweaks.json."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief, suggestion
from microcosm64.formats.tweaks import Overrides, as_value, names_in

_CODE_SUFFIXES = ".py .json .txt .glsl .frag .fs .fsh .vert .comp .inc .h".split()


def parse_settings(texts: Iterable[str]) -> dict[str, Any]:
    """From NAME=VALUE, where a value is a number, or up to four with commas. The last one holds."""
    values: dict[str, Any] = {}
    for text in texts:
        name, _, value = text.rpartition("=")
        try:
            numbers = [float(part) for part in value.split(",")]
        except ValueError:
            numbers = []
        if not name or not 1 <= len(numbers) <= 4:
            forms = "NAME=VALUE, such as glow=0.8 or tint=1,0.5,0"
            raise ArgumentError(f"--set takes {forms}, not {brief(text)}")
        values[name] = tuple(numbers) if numbers[1:] else numbers[0]
    return values


def overrides_for(values: Mapping[str, Any], files: Iterable[Path], source_name: str) -> Overrides:
    """Each value goes to all of `files` that may declare its name, and there must be one."""
    checks.kind("tweaks", values, Mapping)
    patterns = {file: names_in(file) for file in files if file.suffix.lower() in _CODE_SUFFIXES}
    overrides: Overrides = {}
    for name, given in values.items():
        checks.kind("a tweak's name", name, str)
        value = as_value(given.tolist() if hasattr(given, "tolist") else given)
        if value is None:
            forms = "a number or three (for some inputs, two or four)"
            raise ArgumentError(f"the tweak {name!r} is {forms}, not {brief(given)}")
        found = [f for f, names in patterns.items() if any(re.fullmatch(p, name) for p in names)]
        if not found:
            known = sorted({p for names in patterns.values() for p in names if p.isidentifier()})
            hint = suggestion(name, known) or f": it has {', '.join(known) or 'none'}"
            raise ArgumentError(f"{source_name} has no tweak {name!r}{hint}")
        overrides |= {(file, name): value for file in found}
    return overrides
