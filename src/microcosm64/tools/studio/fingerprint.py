"""Tells whether a scene or a song that has been made again is the same as before."""

import hashlib
import pickle
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from microcosm64.gl.context import Resource
from microcosm64.kernels.kernel import Kernel

_LARGE_BYTES = 2**16


class Fingerprint:
    """An object's state at one moment. Code, GL objects and decoded media count by identity."""

    def __init__(self, value: object) -> None:
        self._held: list[object] = []  # so that no id is used again
        digest = hashlib.sha256()

        class Pickler(pickle.Pickler):
            persistent_id = self._identity

        pickler = Pickler(SimpleNamespace(write=digest.update))
        pickler.fast = True  # or equal strings would count as different unless they were shared
        try:
            pickler.dump(value)
            self._digest: bytes | None = digest.digest()
        except Exception:  # what cannot be compared is taken to have changed
            self._digest = None

    def matches(self, other: "Fingerprint") -> bool:
        return self._digest is not None and self._digest == other._digest

    def _identity(self, value: Any) -> int | None:
        if isinstance(value, memoryview):
            value = value.obj
        is_large = isinstance(value, bytes | bytearray) and len(value) > _LARGE_BYTES
        if is_large or isinstance(value, type | FunctionType | ModuleType | Resource | Kernel):
            self._held.append(value)
            return id(value)
        return None
