"""What the packer fills in."""

from typing import Any

show: Any = None
"""The production's."""
PAYLOAD: list[bytes] = []
"""Its Python, its GLSL and its binary data, from the launcher."""
RECORDED: list[Any] = []
"""What each call of `recorded` gave in the rehearsal, in order."""
TYPES: dict[str, tuple[Any, ...]] = {}
"""The result and parameters of each OpenGL entry point for which ctypes's guesses will not do."""
