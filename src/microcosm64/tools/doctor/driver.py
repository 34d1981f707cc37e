"""What the open window's driver says of itself."""

import re

from microcosm64.gl.context import current_context
from microcosm64.gl.table import GL

NEEDS = {"3D": (4, 1), "compute": (4, 3)}
"""The OpenGL that each feature needs."""

_SOFTWARE = (
    "llvmpipe|softpipe|lavapipe|swrast|^SWR|SwiftShader|Software (Rasterizer|Renderer)"
    "|Basic Render Driver|GDI Generic"  # Windows with no graphics driver
)
_SHADING_LANGUAGE_VERSION = 0x8B8C
_LIMITS = {
    "a texture's side": GL.MAX_TEXTURE_SIZE,
    "a volume's": GL.MAX_3D_TEXTURE_SIZE,
    "a uniform block's bytes": GL.MAX_UNIFORM_BLOCK_SIZE,
    "fragment samplers": 0x8872,
    "vertex samplers": 0x8B4C,
    "vertex uniform components": 0x8B4A,
    "vertex output components": 0x9122,
    "subpixel bits": 0x0D50,
}


def is_software(renderer: str) -> bool:
    """Whether a driver of that name draws on the CPU."""
    return bool(re.search(_SOFTWARE, renderer, re.IGNORECASE))


def name() -> str:
    return "OpenGL {}.{} on {}".format(*GL.version, current_context().renderer)


def abilities() -> list[str]:
    notes = [
        f"{feature} is available"
        if GL.version >= version
        else "no {}, which needs {}.{}".format(feature, *version)
        for feature, version in NEEDS.items()
    ]
    if is_software(current_context().renderer):
        notes.append("no GPU is in use, so it is slow")
    return notes


def description() -> dict[str, str]:
    def text(key: int) -> str:
        return str(GL.GetString(key).decode(errors="replace"))

    return {
        "Driver": f"{name()}, by {text(GL.VENDOR)}",
        "Release": f"{text(GL.VERSION)}, with GLSL {text(_SHADING_LANGUAGE_VERSION)}",
        "Features": "; ".join(abilities()),
        "Limits": ", ".join(f"{what} {GL.integer(key)}" for what, key in _LIMITS.items()),
    }
