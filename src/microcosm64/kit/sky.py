"""A clear sky."""

from collections.abc import Sequence

from microcosm64 import checks
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target


def sky_table(sun_direction: Sequence[float], haze: float = 0.1) -> Target:
    """64 x 32 texels of radiance for `<sky.glsl>`. Call it in a scene's `load`.

    White paper under the high sun reads about 1. `haze` is from 0 to 1.
    """
    checks.vector("sun_direction", sun_direction)
    checks.number("haze", haze, 0, 1)
    table = Target((64, 32), "rgba16f", wrap="repeat")
    program = Program("sky_table.frag")
    program.draw(table, sun=sun_direction, haze=haze)
    program._free()
    return table
