"""Buffers: plain bytes on the GPU."""

from microcosm64 import checks
from microcosm64.errors import GLError
from microcosm64.gl.context import Resource, allocating
from microcosm64.gl.conversion import Data, as_bytes, pointer
from microcosm64.gl.table import GL, delete, returned

MAX_BUFFER_BYTES = 2**31 - 1


class Buffer(Resource):
    """`Buffer(1024)` is that many zero bytes, and `Buffer(array)` is a copy of the array's."""

    def __init__(self, data: int | Data) -> None:
        self._initial = None if isinstance(data, int) else as_bytes(data)
        self.nbytes: int = data if self._initial is None else self._initial.nbytes
        checks.whole("a buffer's size in bytes", self.nbytes, 1, MAX_BUFFER_BYTES)
        super().__init__()

    def write(self, data: Data, offset: int = 0) -> None:
        """Overwrite the bytes from `offset` on."""
        view = as_bytes(data)
        checks.whole("offset", offset, 0, self.nbytes)
        checks.whole("the data's length in bytes", view.nbytes, 0, self.nbytes - offset)
        self._write(view, offset)

    def _write(self, view: memoryview, offset: int) -> None:
        GL.BindBuffer(GL.COPY_WRITE_BUFFER, self.handle)
        GL.BufferSubData(GL.COPY_WRITE_BUFFER, offset, view.nbytes, pointer(view))

    def read(self, offset: int = 0, nbytes: int | None = None) -> bytearray:
        """The bytes from `offset` on, once the GPU has finished with them."""
        checks.whole("offset", offset, 0, self.nbytes)
        nbytes = self.nbytes - offset if nbytes is None else nbytes
        checks.whole("nbytes", nbytes, 0, self.nbytes - offset)
        result = bytearray(nbytes)
        GL.BindBuffer(GL.COPY_WRITE_BUFFER, self.handle)
        GL.GetBufferSubData(GL.COPY_WRITE_BUFFER, offset, nbytes, pointer(memoryview(result)))
        return result

    def _create(self) -> int:
        data = bytes(self.nbytes) if self._initial is None else pointer(self._initial)
        handle = returned(GL.GenBuffers, 1)
        # No draw reads this binding point, so editing through it disturbs nothing.
        GL.BindBuffer(GL.COPY_WRITE_BUFFER, handle)
        try:
            with allocating(f"a buffer of {self.nbytes} bytes"):
                GL.BufferData(GL.COPY_WRITE_BUFFER, self.nbytes, data, GL.DYNAMIC_DRAW)
        except GLError:
            self._delete(handle)
            raise
        if not self._declared:
            self._initial = None
        return handle

    def _delete(self, handle: int) -> None:
        delete(GL.DeleteBuffers, handle)
