"""What a Shadertoy pass reads."""

from random import Random
from typing import Any

from microcosm64.gl.conversion import Data
from microcosm64.gl.cubemap import Cubemap
from microcosm64.gl.texture import Format, Sampler, Texture
from microcosm64.show.frame import Frame

Input = tuple[Any, Any, Any, Any]
"""A channel's number or its sampler's name, its source, its filter and its wrap.

A source is a pass's place in the order, or else a function that makes a `Channel`, followed by its
arguments. So a packed file holds only the kinds of channel that its plan names.
"""

_KEY_CODES = {
    "tab": 9,
    "enter": 13,
    "shift": 16,
    "ctrl": 17,
    "escape": 27,
    "space": 32,
    "page_up": 33,
    "page_down": 34,
    "left": 37,
    "up": 38,
    "right": 39,
    "down": 40,
}


class Channel:
    """A texture, which a subclass changes from frame to frame."""

    time = 0.0
    """Its iChannelTime."""

    def __init__(self, texture: Texture) -> None:
        self.texture = texture

    def update(self, frame: Frame) -> None:
        """Called before any pass of that frame."""


class Keyboard(Channel):
    """A column for each of JavaScript's key codes.

    The rows are held, just pressed, toggled and, if there are four, just released.
    """

    def __init__(self, rows: int = 3) -> None:
        super().__init__(Texture((256, rows), "r8", filter="mipmap"))
        self._texels = bytearray(1024)

    def update(self, frame: Frame) -> None:
        before = self._texels
        texels = bytearray(512) + before[512:768] + before[:256]
        for name in frame.keys:
            if code := ord(name.upper()) if len(name) == 1 else _KEY_CODES.get(name):
                texels[code], texels[768 + code] = 255, 0
                if not before[code]:
                    texels[256 + code] = 255
                    texels[512 + code] ^= 255
        if texels != before:
            self._texels = texels
            self.texture.write(texels[: self.texture.nbytes])


class ChannelBinding:
    """A channel as one pass reads it."""

    def __init__(self, number: int | str, channel: Channel, filter: Any, wrap: Any) -> None:
        self._number, self._channel = number, channel
        self._sampler = Sampler(filter=filter, wrap=wrap)

    def add_to(self, uniforms: dict[str, Any]) -> None:
        texture = self._channel.texture
        name = self._number if isinstance(self._number, str) else f"iChannel{self._number}"
        uniforms[name] = texture, self._sampler
        uniforms[f"iChannelResolution[{self._number}]"] = (*texture.size, 1)[:3]
        uniforms[f"iChannelTime[{self._number}]"] = self._channel.time


def channel_of(source: Any) -> Channel:
    make, *arguments = source
    channel: Channel = make(*arguments)
    return channel


def picture(size: tuple[int, ...], format: Format, texels: Data) -> Channel:
    """Flat, or a volume."""
    return Channel(Texture(size, format, texels, filter="mipmap"))


def cubemap(size: tuple[int, ...], format: Format, texels: Data) -> Channel:
    return Channel(Cubemap(size[0], format, texels, filter="mipmap"))


def noise_picture() -> Channel:
    """Green is red moved by (37, 17), as in the site's own, so that one fetch gives 3D noise."""
    texels = bytearray(Random(0).randbytes(2**18))
    red = texels[::4]
    texels[1::4] = (red[(n - 37 & 255) + ((n >> 8) - 17 & 255) * 256] for n in range(2**16))
    return picture((256, 256), "rgba8", texels)


def noise_volume() -> Channel:
    return picture((32, 32, 32), "rgba8", Random(0).randbytes(2**17))


def noise_cubemap() -> Channel:
    return cubemap((4, 4), "rgba8", Random(0).randbytes(384))
