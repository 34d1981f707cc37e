"""A video file as a channel."""

from pathlib import Path

from microcosm64.formats.video import VideoFile
from microcosm64.gl.texture import Texture
from microcosm64.show.frame import Frame
from microcosm64.show.shader.channels import Channel


class Video(Channel):
    def __init__(self, file: Path, saved: object, is_upright: bool, is_srgb: bool) -> None:
        self._file, self._is_upright = VideoFile(file), is_upright
        super().__init__(
            Texture(self._file.size, "srgba8" if is_srgb else "rgba8", filter="mipmap")
        )

    def update(self, frame: Frame) -> None:
        self.time = frame.time % self._file.length_s
        if (rows := self._file.new_picture(frame.time)) is not None:
            self.texture.write(rows[:: -1 if self._is_upright else 1])
