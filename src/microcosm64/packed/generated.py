"""What the packer fills in."""

from typing import Any

show: Any = None
"""The production's."""
PAYLOAD: list[bytes] = []
"""Its Python, its GLSL and its binary data, from the launcher."""
PROGRAMS: dict[int, list[int]] = {}
"""By key: the numbers of the programs that are not given theirs outright."""
HAS_MANY_PROGRAMS = False
"""Whether building them ahead is worth its bytes."""
RECORDED: dict[object, list[Any]] = {}
"""By name: what `baked_data` gave in the rehearsal, where that varied."""
TYPES: dict[str, tuple[Any, ...]] = {}
"""The result and parameters of each OpenGL entry point for which ctypes's guesses will not do."""
