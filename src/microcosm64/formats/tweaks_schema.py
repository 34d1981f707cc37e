"""The form of tweaks.json. It is a module by itself since pydantic is slow to import."""

import json
from typing import Any

from pydantic import BaseModel, ValidationError

_WRONG_FORM = 'it is not of the form {"format": 1, "values": {FILE: {NAME: VALUE}}}'


class _Header(BaseModel, strict=True):
    """What every format has."""

    format: Any


class _Format1(_Header):
    values: dict[str, dict[str, Any]]
    """A value may be anything here. One of the wrong kind gets a warning when it is used."""


def parse(data: bytes) -> tuple[dict[str, dict[str, Any]], dict[str, Any]]:
    """The values, and the top-level keys that we do not know. A ValueError says what is wrong."""
    try:
        # Pydantic's own JSON reader refuses a byte order mark, UTF-16, and a lone surrogate,
        # which is how a file's name is stored if it is not UTF-8.
        stored = json.loads(data)
        if (format := _Header.model_validate(stored).format) != 1:
            raise ValueError(f"it is of format {format!r}, and this release reads 1")
        values = _Format1.model_validate(stored).values
    except (ValidationError, RecursionError):
        raise ValueError(_WRONG_FORM) from None
    return values, {key: each for key, each in stored.items() if key not in _Format1.model_fields}
