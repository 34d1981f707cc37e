"""The part of the model that is fitted to a payload, and the small file that keeps it."""

import json
import struct
from pathlib import Path
from typing import NamedTuple

from microcosm64.errors import PackError
from microcosm64.paths import shown
from microcosm64.tools.packer.codec.model import CONTEXTS, FEATURES, RATES

FORMAT = 1
MAX_FILE_BYTES = 2**16


class Settings(NamedTuple):
    masks: tuple[int, ...]
    rates: tuple[int, ...]

    def __bytes__(self) -> bytes:
        """As a Model begins."""
        return struct.pack(f"<{CONTEXTS}I{RATES}B", *self.masks, *self.rates)

    def as_json(self) -> str:
        return json.dumps({"format": FORMAT, **self._asdict()}) + "\n"


def read_settings(file: Path) -> Settings:
    def are_within(numbers: tuple[object, ...], count: int, least: int, limit: int) -> bool:
        return len(numbers) == count and all(type(n) is int and least <= n < limit for n in numbers)

    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"it is over {MAX_FILE_BYTES} bytes")
        stored = json.loads(file.read_bytes())
        if stored["format"] != FORMAT:
            raise ValueError(
                f"it is of format {stored['format']!r}, and this version reads {FORMAT}"
            )
        masks, rates = tuple(stored["masks"]), tuple(stored["rates"])
        if not (are_within(masks, CONTEXTS, 0, 2**FEATURES) and are_within(rates, RATES, 1, 256)):
            raise ValueError("its numbers are out of range")
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise PackError(
            f"{shown(file)} is not a model ({error}): delete it to start anew"
        ) from None
    return Settings(masks, rates)


def built_in() -> Settings:
    """What the search found for our own productions."""
    return read_settings(Path(__file__).with_name("built_in.json"))
