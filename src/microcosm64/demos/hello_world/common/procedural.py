"""The show's one kind of object: a procedural mesh with its material."""

from collections.abc import Sequence
from typing import Any

import microcosm64 as mc

SHARED: dict[str, Any] = {}
"""The uniforms of common.glsl, which the stage keeps up to date."""
UNMOVED = mc.Mat4()


def facing(place: Sequence[float], ahead: Sequence[float] = (0, 0, 1), scale: Any = 1) -> mc.Mat4:
    """A model matrix for something upright whose front is +z."""
    return mc.Mat4.look_at(place, mc.Vec3(*place) - ahead).inverse() @ mc.Mat4.scaling(scale)


class Procedural:
    """`count` copies of what a GLSL `file` makes of `base`, which is a grid's size or a mesh."""

    def __init__(
        self,
        file: str,
        base: tuple[int, int] | mc.GpuMesh,
        count: int = 1,
        variants: int = 1,
        cell_px: float = 16,
        **material: Any,
    ) -> None:
        start: Any = {"grid" if isinstance(base, tuple) else "mesh": base}
        self.mesh = mc.ProceduralMesh(
            f"../{file}.glsl", count=count, variants=variants, cell_px=cell_px, **start
        )
        self._material = mc.Material((1, 1, 1), **material)

    def prop(self, model: mc.Mat4 = UNMOVED, shadow: bool = True, **uniforms: Any) -> mc.Prop:
        self.mesh.uniforms = SHARED | uniforms
        return mc.Prop(self.mesh, self._material, model, shadow)
