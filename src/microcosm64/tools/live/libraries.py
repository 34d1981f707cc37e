"""The libraries for live devices, which a plain install leaves out."""

from importlib import import_module
from typing import Any

from microcosm64.errors import SourceError


def library(name: str) -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError:
        raise SourceError('live devices need an extra: pip install "microcosm64[live]"') from None
    except (AssertionError, OSError):  # which is how soundcard says so, as it is imported
        raise SourceError("there is no sound server: start PulseAudio or PipeWire") from None
