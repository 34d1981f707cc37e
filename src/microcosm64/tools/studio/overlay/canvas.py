"""Draws Dear ImGui's triangles with the engine's own objects, and so needs no second GL binding."""

import ctypes
from itertools import count

from slimgui import imgui

from microcosm64.gl.buffer import Buffer
from microcosm64.gl.context import Resource
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.table import GL, delete, returned
from microcosm64.gl.target import Surface
from microcosm64.gl.texture import Texture

_OVER = DrawState(blend="alpha")
_ATTRIBUTES = (
    (2, GL.FLOAT, imgui.VERTEX_BUFFER_POS_OFFSET),
    (2, GL.FLOAT, imgui.VERTEX_BUFFER_UV_OFFSET),
    (4, GL.UNSIGNED_BYTE, imgui.VERTEX_BUFFER_COL_OFFSET),
)


class Canvas(Resource):
    """Draws what ImGui has laid out. Its own GL object is a vertex array."""

    def __init__(self) -> None:
        self._program = Program("canvas.vert", "canvas.frag")
        self._vertices, self._indices = Buffer(1), Buffer(1)
        self._textures: dict[int, Texture] = {}
        self._ids = count(1)
        super().__init__()

    def id_for(self, texture: Texture) -> int:
        """A new id, by which ImGui can ask for `texture`."""
        self._textures[number := next(self._ids)] = texture
        return number

    def draw(self, data: imgui.DrawData, output: Surface) -> None:
        for each in data.textures or ():
            self._update_texture(each)
        GL.BindVertexArray(self.handle)
        GL.Enable(GL.SCISSOR_TEST)
        index_type = GL.UNSIGNED_SHORT if imgui.INDEX_SIZE == 2 else GL.UNSIGNED_INT
        for draw_list in data.commands_lists:
            self._upload(draw_list)
            for command in draw_list.commands:
                left, top, right, bottom = map(int, command.clip_rect)
                GL.Scissor(
                    left, output.size[1] - bottom, max(right - left, 0), max(bottom - top, 0)
                )
                picture = self._textures[command.tex_ref.get_tex_id()]
                self._program._begin_draw(
                    output, _OVER, {"picture": picture, "size_px": output.size}
                )
                first = command.idx_offset * imgui.INDEX_SIZE
                GL.DrawElementsInstanced(GL.TRIANGLES, command.elem_count, index_type, first, 1)
        GL.Disable(GL.SCISSOR_TEST)

    def _upload(self, draw_list: imgui.DrawList) -> None:
        vertices = draw_list.vtx_buffer_size * imgui.VERTEX_SIZE, draw_list.vtx_buffer_data
        indices = draw_list.idx_buffer_size * imgui.INDEX_SIZE, draw_list.idx_buffer_data
        for binding, buffer, (nbytes, address) in (
            (GL.ARRAY_BUFFER, self._vertices, vertices),
            (GL.ELEMENT_ARRAY_BUFFER, self._indices, indices),
        ):
            GL.BindBuffer(binding, buffer.handle)
            GL.BufferData(binding, nbytes, ctypes.c_void_p(address), GL.DYNAMIC_DRAW)

    def _update_texture(self, wanted: imgui.TextureData) -> None:
        """The font's atlas grows as new letters are met."""
        status = imgui.TextureStatus
        if wanted.status == status.WANT_CREATE:
            wanted.set_tex_id(self.id_for(Texture((wanted.width, wanted.height))))
        if wanted.status in (status.WANT_CREATE, status.WANT_UPDATES):
            self._textures[wanted.get_tex_id()].write(bytes(wanted.get_pixels()))
            wanted.set_status(status.OK)
        elif wanted.status == status.WANT_DESTROY and wanted.unused_frames:
            self._textures.pop(wanted.get_tex_id()).close()
            wanted.set_tex_id(0)
            wanted.set_status(status.DESTROYED)

    def _create(self) -> int:
        handle = returned(GL.GenVertexArrays, 1)
        GL.BindVertexArray(handle)
        GL.BindBuffer(GL.ARRAY_BUFFER, self._vertices.handle)
        for location, (width, kind, offset) in enumerate(_ATTRIBUTES):
            GL.EnableVertexAttribArray(location)
            GL.VertexAttribPointer(
                location, width, kind, kind != GL.FLOAT, imgui.VERTEX_SIZE, offset
            )
        return handle

    def _delete(self, handle: int) -> None:
        delete(GL.DeleteVertexArrays, handle)
