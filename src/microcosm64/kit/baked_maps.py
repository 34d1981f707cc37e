"""A material's maps, from a GLSL function."""

from typing import Any

from microcosm64 import checks
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.paths import StrPath, beside, caller_file


def bake_maps(surface: StrPath, size: int = 512, /, **uniforms: Any) -> dict[str, Any]:
    """`color_map`, `normal_map` and `roughness_map` for a `Material`. Call it in a scene's `load`.

    `surface` names a file like a material's own, whose function is called for each `s.uv` from 0
    to 1. Its `color`, `alpha`, `roughness` and `bump` are kept, with the bump in units of uv.
    """
    checks.whole("size", size, 1, 8192)
    program = Program((beside(caller_file(), surface), "baked_maps.frag"))
    maps = {}
    for index, name in enumerate(("color_map", "normal_map", "roughness_map")):
        # Eight bits would band in dark linear colours.
        maps[name] = target = Target(
            (size, size),
            ("rgba16f", "rgba8", "r8")[index],
            filter="mipmap",
            wrap="repeat",
        )
        program.draw(target, mc_map=index, mc_texel=1 / size, **uniforms)
        target.color.update_mipmaps()
    program._free()
    return maps
