"""The libraries for live devices, which a plain install leaves out."""

from importlib import import_module
from typing import Any

from microcosm64.errors import SourceError
from microcosm64.lazy import from_extra


def library(name: str) -> Any:
    try:
        with from_extra("live", "live devices"):
            return import_module(name)
    except (AssertionError, OSError):  # which is how soundcard says so, as it is imported
        raise SourceError("there is no sound server: start PulseAudio or PipeWire") from None
