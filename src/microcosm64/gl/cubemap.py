"""Six square pictures that are looked up by direction."""

from typing import Any

from microcosm64.gl.conversion import Data
from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface
from microcosm64.gl.texture import Filter, Format, Texture


class Cubemap(Texture):
    """For a `samplerCube`. Its data is the faces +x, -x, +y, -y, +z and -z, one after another."""

    def __init__(
        self,
        side: int,
        format: Format = "rgba8",
        data: Data | None = None,
        *,
        filter: Filter = "linear",
    ) -> None:
        super().__init__((side, side), format, data, filter=filter)

    @property
    def nbytes(self) -> int:
        return 6 * super().nbytes

    def copy_face(self, face: int, source: Surface) -> None:
        """Replace one face with the bottom left of `source`."""
        GL.BindFramebuffer(GL.READ_FRAMEBUFFER, source.handle)
        self._edit(self.handle)
        GL.CopyTexSubImage2D(GL.TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 0, 0, 0, 0, *self.size)

    def _kind_for(self, size: tuple[int, ...]) -> int:
        return GL.TEXTURE_CUBE_MAP

    def _upload(self, texels: Any) -> None:
        GL.Enable(GL.TEXTURE_CUBE_MAP_SEAMLESS)
        form, length = (self._channels, self._type), self.nbytes // 6
        for face in range(6):
            place = GL.TEXTURE_CUBE_MAP_POSITIVE_X + face
            part = texels[face * length : (face + 1) * length]
            GL.TexImage2D(place, 0, self._stored_as, *self.size, 0, *form, part)
        if self.filter == "mipmap":
            GL.GenerateMipmap(self._kind)
