"""A linked program's uniforms. Each learns its type from the driver, so one setter serves all."""

import ctypes
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import count
from math import inf
from typing import Any

from microcosm64.errors import ArgumentError, brief
from microcosm64.gl.array_lengths import declared_length
from microcosm64.gl.conversion import pack
from microcosm64.gl.table import GL, returned, sint, uint
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Sampler, Texture
from microcosm64.packing import baked_constant

_TEXTURE_KINDS = {
    GL.SAMPLER_1D: GL.TEXTURE_1D,
    GL.SAMPLER_2D: GL.TEXTURE_2D,
    GL.SAMPLER_2D_SHADOW: GL.TEXTURE_2D,
    GL.IMAGE_2D: GL.TEXTURE_2D,
    GL.SAMPLER_CUBE: GL.TEXTURE_CUBE_MAP,
    GL.SAMPLER_3D: GL.TEXTURE_3D,
    GL.IMAGE_3D: GL.TEXTURE_3D,
}
_KIND_NAMES = {
    GL.TEXTURE_1D: "a 1D texture",
    GL.TEXTURE_2D: "a 2D texture",
    GL.TEXTURE_3D: "a 3D texture",
    GL.TEXTURE_CUBE_MAP: "a cubemap",
}
_NOTHING = object()


class Uniform(ABC):
    """A uniform of the program that is in use."""

    name: str

    @abstractmethod
    def set(self, value: Any) -> None: ...

    @abstractmethod
    def get(self) -> Any:
        """The present value, in a form that `set` takes."""


class Numbers(Uniform):
    """A scalar, vector or matrix, or an array of them at `locations`. Matrices go by columns."""

    def __init__(self, program: int, name: str, kind: int, locations: Sequence[int]) -> None:
        self.name, self._program, self._locations = name, program, locations
        self._code, self._width, self._upload = _numeric_type(kind)
        self._last: object = _NOTHING
        self._is_element = False
        if __debug__:
            self._source, self._index = "", 0

    def set(self, value: Any) -> None:
        if value is self._last or (type(value) is tuple and value and self._is_last(value)):
            return
        if not self._width:
            raise ArgumentError(f"{self.name} is of a type that the engine cannot set")
        data = pack(self.name, self._code, value)
        elements, left_over = divmod(len(data) // 4, self._width)
        if __debug__ and (left_over or not 0 < elements <= len(self._locations)):
            self._check_count(len(data) // 4)
        self._upload(self._locations[0], elements, data)
        # Most values are the very same in every frame. Only a flat tuple is sure not to change.
        is_fixed = isinstance(value, (float, int)) or (
            isinstance(value, tuple) and len(value) * 4 == len(data)
        )
        self._last = value if is_fixed and not self._is_element else _NOTHING

    def _check_count(self, numbers: int) -> None:
        """The driver cuts an array short after the last element in use, and ignores the rest."""
        most: float = 1
        if self._source:
            length = declared_length(self._source, re.sub(r"\[\d+\]$", "", self.name))
            most = max(length - self._index, len(self._locations)) if length else inf
        if numbers % self._width or not 0 < numbers <= most * self._width:
            times = "" if most == 1 else "rows of " if most == inf else f"up to {most} x "
            raise ArgumentError(
                f"{self.name} takes {times}{self._width} number(s), but was given {numbers}"
            )

    def _is_last(self, value: tuple[Any, ...]) -> bool:
        return type(self._last) is tuple and type(value[0]) in (float, int) and value == self._last

    def get(self) -> list[Any]:
        getter = {"f": GL.GetUniformfv, "i": GL.GetUniformiv, "I": GL.GetUniformuiv}[self._code]
        elements = []
        for location in self._locations:
            data = ctypes.create_string_buffer(128)  # room for the largest type of all, a dmat4
            getter(self._program, location, data)
            numbers = memoryview(data.raw).cast(self._code)  # type: ignore[call-overload]
            elements.append(numbers[: self._width].tolist())
        return elements


def _numeric_type(kind: int) -> tuple[str, int, Callable[..., None]]:
    """A type's struct code, how many numbers it holds (0 if it is not known), and its setter."""
    floats = GL.Uniform1fv, GL.Uniform2fv, GL.Uniform3fv, GL.Uniform4fv
    ints = GL.Uniform1iv, GL.Uniform2iv, GL.Uniform3iv, GL.Uniform4iv
    uints = GL.Uniform1uiv, GL.Uniform2uiv, GL.Uniform3uiv, GL.Uniform4uiv
    # The constants for a type's vec2, vec3 and vec4 follow one another, as do mat2 to mat4.
    for code, scalar, vec2, setters in (
        ("f", GL.FLOAT, GL.FLOAT_VEC2, floats),
        ("i", GL.INT, GL.INT_VEC2, ints),
        ("i", GL.BOOL, GL.BOOL_VEC2, ints),
        ("I", GL.UNSIGNED_INT, GL.UNSIGNED_INT_VEC2, uints),
    ):
        width = 1 if kind == scalar else kind - vec2 + 2 if vec2 <= kind <= vec2 + 2 else 0
        if width:
            return code, width, setters[width - 1]
    side = kind - GL.FLOAT_MAT2 + 2
    if not 2 <= side <= 4:
        return "f", 0, floats[0]
    setter = (GL.UniformMatrix2fv, GL.UniformMatrix3fv, GL.UniformMatrix4fv)[side - 2]
    return "f", side * side, lambda at, elements, data: setter(at, elements, False, data)


class TextureSlot(Uniform):
    """A sampler or an image. It holds its texture, and binds it for each draw."""

    def __init__(
        self, name: str, kind: int, location: int, unit: int | None, is_image: bool
    ) -> None:
        self.name, self.location, self.is_image = name, location, is_image
        self.is_shared = unit is not None
        """Whether the GLSL chose the unit. Given no texture, such a slot reads what is there."""
        self.unit = unit or 0
        self.texture: Texture | None = None
        self._sampler: Sampler | None = None
        self._given: object = None
        self._kind = _TEXTURE_KINDS[kind]

    def set(self, value: Any) -> None:
        if value is self._given:
            return
        texture, sampler = value if type(value) is tuple and len(value) == 2 else (value, None)
        if isinstance(texture, Target):
            texture = texture._drawn
        is_texture = texture is None or isinstance(texture, Texture)
        if not is_texture or not (sampler is None or isinstance(sampler, Sampler)):
            kinds = "a Texture, a Target, (texture, Sampler) or None"
            raise ArgumentError(f"{self.name} takes {kinds}, not {brief(value)}")
        if texture and texture._kind != self._kind:
            raise ArgumentError(f"{self.name} takes {_KIND_NAMES[self._kind]}, not {texture}")
        self.texture, self._sampler, self._given = texture, sampler, value

    def get(self) -> tuple[Texture | None, Sampler | None]:
        return self.texture, self._sampler

    def bind(self) -> None:
        texture = self.texture
        if self.is_shared and not texture:
            return
        if self.is_image:
            handle, format = (texture.handle, texture._stored_as) if texture else (0, GL.R8)
            GL.BindImageTexture(self.unit, handle, 0, True, 0, GL.READ_WRITE, format)
        elif texture:
            texture._bind(self.unit, self._sampler)
        else:
            GL.ActiveTexture(GL.TEXTURE0 + self.unit)
            GL.BindTexture(self._kind, 0)


class Uniforms:
    """The active uniforms of the program that is in use, whose GLSL is `source`."""

    def __init__(self, program: int, source: str) -> None:
        self.by_key: dict[str | int, Uniform] = {}
        """Each uniform under its name and under its location, and so each element of an array."""
        self.slots: list[TextureSlot] = []
        if __debug__:
            self.were_checked = False
        for index in range(returned(GL.GetProgramiv, program, GL.ACTIVE_UNIFORMS)):
            length, kind, buffer = sint(), uint(), ctypes.create_string_buffer(1024)
            results = ctypes.byref(length), ctypes.byref(kind), buffer
            GL.GetActiveUniform(program, index, len(buffer), None, *results)
            self._add(program, source, buffer.value.decode(), kind.value, length.value)
        taken = {(slot.is_image, slot.unit) for slot in self.slots if slot.is_shared}
        for slot in self.slots:
            if not slot.is_shared:
                slot.unit = next(unit for unit in count() if (slot.is_image, unit) not in taken)
                taken.add((slot.is_image, slot.unit))
                GL.Uniform1iv(slot.location, 1, pack(slot.name, "i", slot.unit))

    def _add(self, program: int, source: str, first: str, kind: int, length: int) -> None:
        base = first.removesuffix("[0]")
        names = [f"{base}[{index}]" for index in range(length)] if base != first else [base]
        locations = [GL.GetUniformLocation(program, name.encode()) for name in names]
        if locations[0] < 0:
            return  # a member of a block
        for index, (name, location) in enumerate(zip(names, locations, strict=True)):
            uniform: Uniform
            is_image = kind in (GL.IMAGE_2D, GL.IMAGE_3D)
            uses_gl_4_2 = baked_constant(
                is_image or (kind in _TEXTURE_KINDS and "binding" in source)
            )
            if kind in _TEXTURE_KINDS:
                # The driver cannot tell layout(binding = 0) from no binding, but the GLSL can.
                is_fixed = uses_gl_4_2 and re.search(
                    rf"\bbinding\s*=[^;{{]*\b{re.escape(base)}\b", source
                )
                unit = returned(GL.GetUniformiv, program, location) if is_fixed else None
                uniform = TextureSlot(name, kind, location, unit, uses_gl_4_2 and is_image)
                self.slots.append(uniform)
            else:
                uniform = Numbers(program, name if index else base, kind, locations[index:])
                uniform._is_element = length > 1  # and so may be set through another
                if __debug__ and base != first:
                    uniform._source, uniform._index = source, index
            self.by_key[name] = self.by_key[location] = uniform
        self.by_key[base] = self.by_key[locations[0]]
