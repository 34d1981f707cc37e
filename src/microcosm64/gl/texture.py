"""Textures, and samplers that read them in another way than their own."""

from math import prod
from typing import Any, Literal

from microcosm64 import checks
from microcosm64.errors import ArgumentError, GLError
from microcosm64.gl.context import Resource, allocating
from microcosm64.gl.conversion import Data, as_bytes, pointer, require_array
from microcosm64.gl.table import GL, delete, returned

Format = Literal["r8", "rgba8", "srgba8", "rgba16f", "rgba32f", "depth24"]
Filter = Literal["nearest", "linear", "mipmap"]
Wrap = Literal["clamp", "repeat", "mirror"]

# How the GPU stores each format, and how its data looks in Python: channels and their type.
_FORMATS = {
    "r8": (GL.R8, GL.RED, GL.UNSIGNED_BYTE),
    "rgba8": (GL.RGBA8, GL.RGBA, GL.UNSIGNED_BYTE),
    "srgba8": (GL.SRGB8_ALPHA8, GL.RGBA, GL.UNSIGNED_BYTE),
    "rgba16f": (GL.RGBA16F, GL.RGBA, GL.FLOAT),
    "rgba32f": (GL.RGBA32F, GL.RGBA, GL.FLOAT),
    "depth24": (GL.DEPTH_COMPONENT24, GL.DEPTH_COMPONENT, GL.FLOAT),
}
_FILTERS = {"nearest": GL.NEAREST, "linear": GL.LINEAR, "mipmap": GL.LINEAR_MIPMAP_LINEAR}
_WRAPS = {"clamp": GL.CLAMP_TO_EDGE, "repeat": GL.REPEAT, "mirror": GL.MIRRORED_REPEAT}

# Textures are edited on the last unit that every driver has, so that no program's are disturbed.
_EDITING_UNIT = 47


def _sampling(filter: Filter, wrap: Wrap) -> dict[int, int]:
    checks.choice("filter", filter, _FILTERS)
    checks.choice("wrap", wrap, _WRAPS)
    return {
        GL.TEXTURE_MIN_FILTER: _FILTERS[filter],
        GL.TEXTURE_MAG_FILTER: GL.NEAREST if filter == "nearest" else GL.LINEAR,
        GL.TEXTURE_WRAP_S: _WRAPS[wrap],
        GL.TEXTURE_WRAP_T: _WRAPS[wrap],
        GL.TEXTURE_WRAP_R: _WRAPS[wrap],
    }


class Sampler(Resource):
    """A way to read a texture. Give a program both: `shadow=(target.depth, sampler)`.

    With `compare`, a `sampler2DShadow` reads 1 where its depth is at most the texture's.
    """

    def __init__(
        self, *, filter: Filter = "linear", wrap: Wrap = "clamp", compare: bool = False
    ) -> None:
        self._parameters = _sampling(filter, wrap)
        if compare:
            self._parameters[GL.TEXTURE_COMPARE_MODE] = GL.COMPARE_REF_TO_TEXTURE
        super().__init__()

    def _create(self) -> int:
        handle = returned(GL.GenSamplers, 1)
        for name, value in self._parameters.items():
            GL.SamplerParameteri(handle, name, value)
        return handle

    def _delete(self, handle: int) -> None:
        delete(GL.DeleteSamplers, handle)


class Texture(Resource):
    """A picture of (width, height) texels, or a volume of (width, height, depth).

    Data is uint8 for the 8-bit formats and float32 for the others, in OpenGL's order: the bottom
    row comes first. With no data the texture is all zeros.
    """

    def __init__(
        self,
        size: tuple[int, ...],
        format: Format = "rgba8",
        data: Data | None = None,
        *,
        filter: Filter = "linear",
        wrap: Wrap = "clamp",
    ) -> None:
        checks.size(size, (2, 3))
        checks.choice("format", format, _FORMATS)
        self.size, self.format, self.filter, self.wrap = tuple(size), format, filter, wrap
        self._parameters = _sampling(filter, wrap)
        self._kind = self._kind_for(size)
        self._stored_as, self._channels, self._type = _FORMATS[format]
        self._code = "f" if self._type == GL.FLOAT else "B"
        self._initial = None if data is None else self._checked(data)
        super().__init__()

    @property
    def nbytes(self) -> int:
        """The length of the data that `write` takes and `read` gives."""
        channels = 4 if self._channels == GL.RGBA else 1
        return prod(self.size) * channels * (4 if self._code == "f" else 1)

    def write(self, data: Data) -> None:
        """Replace every texel."""
        view = self._checked(data)
        self._edit(self.handle)
        self._upload(pointer(view))

    def read(self) -> memoryview:
        """Every texel, flat, in the form that `write` takes."""
        texels = memoryview(bytearray(self.nbytes))
        self._edit(self.handle)
        GL.GetTexImage(self._kind, 0, self._channels, self._type, pointer(texels))
        numbers: memoryview = texels.cast(self._code)  # type: ignore[call-overload]
        return numbers

    def update_mipmaps(self) -> None:
        """Work out the smaller levels again, after a program has drawn into the texture."""
        self._edit(self.handle)
        GL.GenerateMipmap(self._kind)

    def bind(self, unit: int, sampler: Sampler | None = None) -> None:
        """Put the texture on a unit, for programs that name it with `layout(binding = unit)`."""
        checks.whole("unit", unit, 0, _EDITING_UNIT - 1)
        self._bind(unit, sampler)

    def _bind(self, unit: int, sampler: Sampler | None) -> None:
        handle = self._handle or self._build()
        GL.BindSampler(unit, sampler.handle if sampler else 0)
        GL.ActiveTexture(GL.TEXTURE0 + unit)
        GL.BindTexture(self._kind, handle)

    def _kind_for(self, size: tuple[int, ...]) -> int:
        return GL.TEXTURE_3D if len(size) == 3 else GL.TEXTURE_2D

    def _checked(self, data: Data) -> memoryview:
        if __debug__:
            self._check_data(data)
        return as_bytes(data)

    def _check_data(self, data: Data) -> None:
        """Any shape of the right size will do, unless it has the right sides in another order."""
        name = f"data for {self}"
        require_array(name, data, self._code)
        view, wanted = memoryview(data), self._shape
        shape = view.shape or ()
        sides, wanted_sides = ([side for side in each if side > 1] for each in (shape, wanted))
        is_reordered = sides != wanted_sides and sorted(sides) == sorted(wanted_sides)
        if view.nbytes == self.nbytes and not is_reordered:
            return
        if view.ndim < 2:
            raise ArgumentError(f"{name} must be {self.nbytes} bytes, not {view.nbytes}")
        axes = len(self.size)
        if axes == 3 and shape == self.size and shape[2] == 4 and self._channels == GL.RGBA:
            way = f"three sides make a volume, so give a picture's size as {shape[1::-1]}"
        elif shape[:axes] == self.size != self.size[::-1]:
            way = f"width and height are swapped, so give the size as {shape[:axes][::-1]}"
        elif is_reordered:
            way = "the height comes before the width, and the channels come last"
        elif shape[:axes] == wanted[:axes]:
            channels = "4 channels, with alpha" if self._channels == GL.RGBA else "1 channel"
            way = f"the format has {channels}"
        else:
            way = "the size is (width, height), and an array is (height, width, channels)"
        raise ArgumentError(f"{name} must be shaped {wanted}, not {shape}: {way}")

    @property
    def _shape(self) -> tuple[int, ...]:
        """That of its data as an array."""
        faces = (6,) if self._kind == GL.TEXTURE_CUBE_MAP else ()
        return *faces, *self.size[::-1], *((4,) if self._channels == GL.RGBA else ())

    def __str__(self) -> str:
        return f"a {'x'.join(map(str, self.size))} {self.format} texture"

    def _edit(self, handle: int) -> None:
        GL.ActiveTexture(GL.TEXTURE0 + _EDITING_UNIT)
        GL.BindTexture(self._kind, handle)

    def _upload(self, texels: Any) -> None:
        upload = GL.TexImage2D if self._kind == GL.TEXTURE_2D else GL.TexImage3D
        upload(self._kind, 0, self._stored_as, *self.size, 0, self._channels, self._type, texels)
        if self.filter == "mipmap":
            GL.GenerateMipmap(self._kind)

    def _first_texels(self) -> Any:
        return bytes(self.nbytes) if self._initial is None else pointer(self._initial)

    def _create(self) -> int:
        is_flat = self._kind != GL.TEXTURE_3D
        kind_of_limit = GL.MAX_TEXTURE_SIZE if is_flat else GL.MAX_3D_TEXTURE_SIZE
        if max(self.size) > (limit := GL.integer(kind_of_limit)):
            size = "x".join(map(str, self.size))
            raise GLError(f"a size of {size} is past this driver's limit of {limit} pixels a side")
        texels = self._first_texels()
        handle = returned(GL.GenTextures, 1)
        self._edit(handle)
        for name, value in self._parameters.items():
            GL.TexParameteri(self._kind, name, value)
        try:
            with allocating(str(self)):
                self._upload(texels)
        except GLError:
            self._delete(handle)
            raise
        if not self._declared:
            self._initial = None
        return handle

    def _delete(self, handle: int) -> None:
        delete(GL.DeleteTextures, handle)
