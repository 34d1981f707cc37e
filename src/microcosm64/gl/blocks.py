"""Uniform and storage blocks, whose GLSL and whose layout in bytes come from one declaration.

The layout rules are std140 and std430, from section 7.6.2.2 of the OpenGL 4.5 specification.
"""

import re
from typing import Any, NamedTuple

from microcosm64 import checks
from microcosm64.errors import ArgumentError, GLError, brief
from microcosm64.gl.buffer import Buffer
from microcosm64.gl.conversion import as_bytes, holds, pack
from microcosm64.gl.table import GL

_FIELD = r"(float|int|uint|[iu]?vec[234]|mat[234])\s+([A-Za-z_]\w*)\s*(?:\[\s*([1-9]\d*)\s*\])?"


class _Field(NamedTuple):
    """A field as a run of vectors: a matrix is its columns, and a scalar a vector of one."""

    code: str
    offset: int
    vectors: int
    vector_bytes: int
    stride: int


def _round_up(value: int, step: int) -> int:
    return -(-value // step) * step


def _lay_out(fields: str, array_alignment: int) -> tuple[dict[str, _Field], int]:
    """Each field's place, and the block's size in bytes."""
    layout: dict[str, _Field] = {}
    end = 0
    for declaration in filter(None, map(str.strip, fields.split(";"))):
        match = re.fullmatch(_FIELD, declaration)
        if not match or match[2] in layout:
            raise ArgumentError(
                f"cannot use the field {declaration!r}: write each as 'type name;' or "
                "'type name[length];', of float, int, uint, a vector or a matN, and named once"
            )
        kind, name, length = match.groups()
        rows = int(kind[-1]) if kind[-1].isdigit() else 1
        columns = rows if kind.startswith("mat") else 1
        alignment = 16 if rows == 3 else 4 * rows
        stride = 4 * rows
        if length or columns > 1:
            stride = alignment = max(alignment, array_alignment)
        code = {"i": "i", "u": "I"}.get(kind[0], "f")
        vectors = columns * int(length or 1)
        layout[name] = _Field(code, _round_up(end, alignment), vectors, 4 * rows, stride)
        end = layout[name].offset + vectors * stride
    return layout, _round_up(end, 16)


class Block(Buffer):
    """Named fields in a buffer. A program that lists it in `blocks` can use them by name."""

    _array_alignment: int
    _size_limit: int

    def __init__(self, name: str, fields: str) -> None:
        checks.kind('a block\'s fields, such as "vec3 tint; float power;",', fields, str)
        if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise ArgumentError(f"a block's name must be a GLSL identifier, not {brief(name)}")
        self.name = name
        fields = re.sub(r"//.*", "", fields)
        self._fields, nbytes = _lay_out(fields, self._array_alignment)
        self._body = " ".join(fields.split()).rstrip("; ") + ";"
        self._early: dict[str, Any] = {}
        super().__init__(nbytes)

    def update(self, /, **values: Any) -> None:
        """Set several fields: `block.update(time=2.0, tint=(1, 0, 0))`."""
        for name, value in values.items():
            self[name] = value

    def __setitem__(self, name: str, value: Any) -> None:
        """Set a field from numbers, or from an array of its own type, with no padding.

        An array field may be given fewer elements than it holds. The rest stay as they are.
        """
        field = self._field(name)
        is_raw = not isinstance(value, (float, int, tuple)) and holds(value, field.code)
        view = as_bytes(value if is_raw else pack(name, field.code, value))
        vectors, left_over = divmod(view.nbytes, field.vector_bytes)
        if left_over or not 0 < vectors <= field.vectors:
            raise ArgumentError(
                f"{self.name}.{name} holds {field.vectors} x {field.vector_bytes // 4} numbers, "
                f"but was given {view.nbytes / 4:g}"
            )
        if self._declared and not self._handle:
            self._early[name] = bytes(view)
        elif field.stride == field.vector_bytes:
            self._write(view, field.offset)
        else:
            padded = memoryview(bytearray(vectors * field.stride))
            _restride(view, field.vector_bytes, padded, field.stride)
            self.write(padded, field.offset)

    def __getitem__(self, name: str) -> memoryview:
        """Read a field back, as a flat view of its numbers with no padding."""
        field = self._field(name)
        padded = memoryview(self.read(field.offset, field.vectors * field.stride))
        tight = memoryview(bytearray(field.vectors * field.vector_bytes))
        _restride(padded, field.stride, tight, field.vector_bytes)
        numbers: memoryview = tight.cast(field.code)  # type: ignore[call-overload]
        return numbers

    def _field(self, name: str) -> _Field:
        if name not in self._fields:
            checks.choice(f"a field of {self.name}", name, self._fields)
        return self._fields[name]

    def _create(self) -> int:
        if 0 < (limit := GL.integer(self._size_limit)) < self.nbytes:
            raise GLError(f"{self.name} takes {self.nbytes} bytes, past the driver's {limit}")
        return super()._create()

    def _adopt(self, handle: int) -> None:
        super()._adopt(handle)
        self.update(**self._early)

    def _glsl(self, binding: int, is_sized: bool = True) -> str:
        raise NotImplementedError

    def _link(self, program: int, binding: int) -> None:
        """Tell a program that has just been linked where to find the block."""

    def _bind(self, binding: int) -> None:
        raise NotImplementedError


def _restride(source: memoryview, source_stride: int, into: memoryview, stride: int) -> None:
    """Copy vectors from one spacing to another, a component at a time."""
    words, into_words = source.cast("I"), into.cast("I")
    for component in range(min(source_stride, stride) // 4):
        into_words[component :: stride // 4] = words[component :: source_stride // 4]


class UniformBlock(Block):
    """Small data that many programs read: `UniformBlock("Sun", "vec3 direction; float power;")`."""

    _array_alignment = 16
    _size_limit = GL.MAX_UNIFORM_BLOCK_SIZE

    def _glsl(self, binding: int, is_sized: bool = True) -> str:
        return f"layout(std140) uniform {self.name} {{ {self._body} }};"

    def _link(self, program: int, binding: int) -> None:
        # GLSL 3.30 has no layout(binding).
        index = GL.GetUniformBlockIndex(program, self.name.encode())
        if index != GL.INVALID_INDEX:
            GL.UniformBlockBinding(program, index, binding)

    def _bind(self, binding: int) -> None:
        GL.BindBufferBase(GL.UNIFORM_BUFFER, binding, self.handle)


class StorageBlock(Block):
    """Bulk data that programs may write too: `StorageBlock("Swarm", "vec4 birds[4096];")`."""

    _array_alignment = 4
    _size_limit = GL.MAX_SHADER_STORAGE_BLOCK_SIZE

    def _create(self) -> int:
        GL.require((4, 3), "a StorageBlock")
        return super()._create()

    def _glsl(self, binding: int, is_sized: bool = True) -> str:
        body = self._body if is_sized else re.sub(r"\[[^[]*\];$", "[];", self._body)
        return f"layout(std430, binding = {binding}) buffer {self.name} {{ {body} }};"

    def _bind(self, binding: int) -> None:
        # An unsized array is as long as what is bound, so the padding after it is left out.
        *_, last = self._fields.values()
        end = last.offset + last.vectors * last.stride
        nbytes = end if self._body.endswith("];") else self.nbytes
        GL.BindBufferRange(GL.SHADER_STORAGE_BUFFER, binding, self.handle, 0, nbytes)


class StorageView(StorageBlock):
    """A storage block in a buffer that belongs to something else."""

    def __init__(self, name: str, fields: str, buffer: Buffer) -> None:
        self._buffer = buffer
        super().__init__(name, fields)

    def _create(self) -> int:
        return self._buffer.handle

    def _delete(self, handle: int) -> None:
        """That is for its owner to do."""
