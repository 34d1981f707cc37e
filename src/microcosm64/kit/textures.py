"""Textures that many scenes want."""

from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.math.random import hash2
from microcosm64.show.frame import Frame


def noise_volume(seed: int = 0) -> Texture:
    """32 x 32 x 32 random bytes that repeat, for `volume_noise` in `<noise.glsl>`."""
    words = (hash2(index, seed).to_bytes(4, "little") for index in range(32**3 // 4))
    return Texture((32, 32, 32), "r8", b"".join(words), wrap="repeat")


class PictureCopy:
    """The picture so far, for glass to look through. A target cannot be read while it is drawn."""

    def __init__(self) -> None:
        self._copy = Target((1, 1), "rgba16f", wrap="mirror")

    def take(self, frame: Frame) -> Texture:
        """Copy the whole of `frame.target`, which stays bound."""
        self._copy.resize(frame.size)
        frame.target.copy_to(self._copy)
        frame.target.bind()
        return self._copy.color
