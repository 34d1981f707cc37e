"""The OpenGL function table: `GL.Clear(GL.COLOR_BUFFER_BIT)`.

No GL library is linked. The window hands over its `GetProcAddress`, and each entry point is
looked up when it is first called. After that it is a plain attribute: a bare ctypes call.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from microcosm64.errors import GLError
from microcosm64.gl.constants import Constants

Lookup = Callable[[str], int | None]
"""Gives an entry point's address from its name."""

flag, sint, uint, real = ctypes.c_ubyte, ctypes.c_int, ctypes.c_uint, ctypes.c_float
span, ptr, text = ctypes.c_ssize_t, ctypes.c_void_p, ctypes.c_char_p


class _Entry:
    """One entry point: its name, result type, parameter types and first OpenGL version."""

    def __init__(self, name: str, *types: Any, since: tuple[int, int] = (3, 3)) -> None:
        self._name, self._types, self._since = name, types, since

    def __set_name__(self, owner: type, attribute: str) -> None:
        self._attribute = attribute

    def __get__(self, table: "Table", owner: type) -> Callable[..., Any]:
        function = table.resolve(self._name, *self._types, since=self._since)
        vars(table)[self._attribute] = function
        return function


class Table(Constants):
    """Entry points without their `gl`, and constants without their `GL_`."""

    _lookup: Lookup | None = None
    version = (3, 3)
    """The OpenGL version of the current context."""

    def attach(self, lookup: Lookup | None) -> None:
        """Forget every address, and take them from `lookup` from now on."""
        vars(self).clear()
        self._lookup = lookup
        if lookup:
            self.version = self.integer(self.MAJOR_VERSION), self.integer(self.MINOR_VERSION)

    def resolve(
        self, name: str, *types: Any, since: tuple[int, int] = (3, 3)
    ) -> Callable[..., Any]:
        """Any entry point, listed here or not. `types` are its result's, then its parameters'."""
        if not self._lookup:
            raise GLError(f"{name} was called with no OpenGL context: open a window first")
        # An address proves nothing: libglvnd hands out a stub for any name that starts with "gl".
        self.require(since, name)
        address = self._lookup(name)
        if not address:
            raise GLError(f"the OpenGL driver has no {name}: update the graphics driver")
        return ctypes.CFUNCTYPE(*types)(address)

    def require(self, version: tuple[int, int], feature: str) -> None:
        """Raise an error that names `feature` if the context is older than `version`."""
        if self.version < version:
            needed, found = (".".join(map(str, pair)) for pair in (version, self.version))
            raise GLError(f"{feature} needs OpenGL {needed}, but this driver has {found}")

    def integer(self, name: int) -> int:
        """One integer of the context's state, such as a limit."""
        return returned(self.GetIntegerv, name)

    # The context
    GetString = _Entry("glGetString", text, uint)
    GetStringi = _Entry("glGetStringi", text, uint, uint)
    GetIntegerv = _Entry("glGetIntegerv", None, uint, ptr)
    GetIntegeri_v = _Entry("glGetIntegeri_v", None, uint, uint, ptr)
    GetError = _Entry("glGetError", uint)
    Finish = _Entry("glFinish", None)
    DebugMessageCallback = _Entry("glDebugMessageCallback", None, ptr, ptr, since=(4, 3))

    # Drawing
    Enable = _Entry("glEnable", None, uint)
    Disable = _Entry("glDisable", None, uint)
    DepthFunc = _Entry("glDepthFunc", None, uint)
    DepthMask = _Entry("glDepthMask", None, flag)
    FrontFace = _Entry("glFrontFace", None, uint)
    CullFace = _Entry("glCullFace", None, uint)
    BlendFuncSeparate = _Entry("glBlendFuncSeparate", None, uint, uint, uint, uint)
    Viewport = _Entry("glViewport", None, sint, sint, sint, sint)
    Scissor = _Entry("glScissor", None, sint, sint, sint, sint)
    ClearColor = _Entry("glClearColor", None, real, real, real, real)
    Clear = _Entry("glClear", None, uint)
    DrawArrays = _Entry("glDrawArrays", None, uint, sint, sint)
    GenVertexArrays = _Entry("glGenVertexArrays", None, sint, ptr)
    BindVertexArray = _Entry("glBindVertexArray", None, uint)
    DeleteVertexArrays = _Entry("glDeleteVertexArrays", None, sint, ptr)
    EnableVertexAttribArray = _Entry("glEnableVertexAttribArray", None, uint)
    VertexAttribDivisor = _Entry("glVertexAttribDivisor", None, uint, uint)
    VertexAttribPointer = _Entry("glVertexAttribPointer", None, uint, sint, uint, flag, sint, ptr)
    DrawArraysInstanced = _Entry("glDrawArraysInstanced", None, uint, sint, sint, sint)
    DrawElementsInstanced = _Entry("glDrawElementsInstanced", None, uint, sint, uint, ptr, sint)
    ColorMaski = _Entry("glColorMaski", None, uint, flag, flag, flag, flag)
    ClearBufferfv = _Entry("glClearBufferfv", None, uint, sint, ptr)
    DispatchCompute = _Entry("glDispatchCompute", None, uint, uint, uint, since=(4, 3))
    MemoryBarrier = _Entry("glMemoryBarrier", None, uint, since=(4, 2))

    # Programs
    CreateShader = _Entry("glCreateShader", uint, uint)
    ShaderSource = _Entry("glShaderSource", None, uint, sint, ptr, ptr)
    CompileShader = _Entry("glCompileShader", None, uint)
    GetShaderiv = _Entry("glGetShaderiv", None, uint, uint, ptr)
    GetShaderInfoLog = _Entry("glGetShaderInfoLog", None, uint, sint, ptr, ptr)
    DeleteShader = _Entry("glDeleteShader", None, uint)
    CreateProgram = _Entry("glCreateProgram", uint)
    AttachShader = _Entry("glAttachShader", None, uint, uint)
    LinkProgram = _Entry("glLinkProgram", None, uint)
    GetProgramiv = _Entry("glGetProgramiv", None, uint, uint, ptr)
    GetProgramInfoLog = _Entry("glGetProgramInfoLog", None, uint, sint, ptr, ptr)
    GetFragDataLocation = _Entry("glGetFragDataLocation", sint, uint, text)
    UseProgram = _Entry("glUseProgram", None, uint)
    DeleteProgram = _Entry("glDeleteProgram", None, uint)

    # Uniforms
    GetActiveUniform = _Entry("glGetActiveUniform", None, uint, uint, sint, ptr, ptr, ptr, ptr)
    GetUniformLocation = _Entry("glGetUniformLocation", sint, uint, text)
    GetUniformfv = _Entry("glGetUniformfv", None, uint, sint, ptr)
    GetUniformiv = _Entry("glGetUniformiv", None, uint, sint, ptr)
    GetUniformuiv = _Entry("glGetUniformuiv", None, uint, sint, ptr)
    Uniform1fv = _Entry("glUniform1fv", None, sint, sint, ptr)
    Uniform2fv = _Entry("glUniform2fv", None, sint, sint, ptr)
    Uniform3fv = _Entry("glUniform3fv", None, sint, sint, ptr)
    Uniform4fv = _Entry("glUniform4fv", None, sint, sint, ptr)
    Uniform1iv = _Entry("glUniform1iv", None, sint, sint, ptr)
    Uniform2iv = _Entry("glUniform2iv", None, sint, sint, ptr)
    Uniform3iv = _Entry("glUniform3iv", None, sint, sint, ptr)
    Uniform4iv = _Entry("glUniform4iv", None, sint, sint, ptr)
    Uniform1uiv = _Entry("glUniform1uiv", None, sint, sint, ptr)
    Uniform2uiv = _Entry("glUniform2uiv", None, sint, sint, ptr)
    Uniform3uiv = _Entry("glUniform3uiv", None, sint, sint, ptr)
    Uniform4uiv = _Entry("glUniform4uiv", None, sint, sint, ptr)
    UniformMatrix2fv = _Entry("glUniformMatrix2fv", None, sint, sint, flag, ptr)
    UniformMatrix3fv = _Entry("glUniformMatrix3fv", None, sint, sint, flag, ptr)
    UniformMatrix4fv = _Entry("glUniformMatrix4fv", None, sint, sint, flag, ptr)
    GetUniformBlockIndex = _Entry("glGetUniformBlockIndex", uint, uint, text)
    UniformBlockBinding = _Entry("glUniformBlockBinding", None, uint, uint, uint)

    # Buffers
    GenBuffers = _Entry("glGenBuffers", None, sint, ptr)
    BindBuffer = _Entry("glBindBuffer", None, uint, uint)
    BindBufferBase = _Entry("glBindBufferBase", None, uint, uint, uint)
    BindBufferRange = _Entry("glBindBufferRange", None, uint, uint, uint, span, span)
    BufferData = _Entry("glBufferData", None, uint, span, ptr, uint)
    BufferSubData = _Entry("glBufferSubData", None, uint, span, span, ptr)
    GetBufferSubData = _Entry("glGetBufferSubData", None, uint, span, span, ptr)
    DeleteBuffers = _Entry("glDeleteBuffers", None, sint, ptr)

    # Textures and samplers
    GenTextures = _Entry("glGenTextures", None, sint, ptr)
    ActiveTexture = _Entry("glActiveTexture", None, uint)
    BindTexture = _Entry("glBindTexture", None, uint, uint)
    BindImageTexture = _Entry(
        "glBindImageTexture", None, uint, uint, sint, flag, sint, uint, uint, since=(4, 2)
    )
    TexImage1D = _Entry("glTexImage1D", None, uint, sint, sint, sint, sint, uint, uint, ptr)
    TexImage2D = _Entry("glTexImage2D", None, uint, sint, sint, sint, sint, sint, uint, uint, ptr)
    TexImage3D = _Entry("glTexImage3D", None, uint, *[sint] * 6, uint, uint, ptr)
    CopyTexSubImage2D = _Entry("glCopyTexSubImage2D", None, uint, *[sint] * 7)
    TexParameteri = _Entry("glTexParameteri", None, uint, uint, sint)
    GenerateMipmap = _Entry("glGenerateMipmap", None, uint)
    GetTexImage = _Entry("glGetTexImage", None, uint, sint, uint, uint, ptr)
    PixelStorei = _Entry("glPixelStorei", None, uint, sint)
    DeleteTextures = _Entry("glDeleteTextures", None, sint, ptr)
    GenSamplers = _Entry("glGenSamplers", None, sint, ptr)
    SamplerParameteri = _Entry("glSamplerParameteri", None, uint, uint, sint)
    BindSampler = _Entry("glBindSampler", None, uint, uint)
    DeleteSamplers = _Entry("glDeleteSamplers", None, sint, ptr)

    # Framebuffers
    GenFramebuffers = _Entry("glGenFramebuffers", None, sint, ptr)
    BindFramebuffer = _Entry("glBindFramebuffer", None, uint, uint)
    FramebufferTexture = _Entry("glFramebufferTexture", None, uint, uint, uint, sint)
    CheckFramebufferStatus = _Entry("glCheckFramebufferStatus", uint, uint)
    DrawBuffer = _Entry("glDrawBuffer", None, uint)
    DrawBuffers = _Entry("glDrawBuffers", None, sint, ptr)
    ReadBuffer = _Entry("glReadBuffer", None, uint)
    BlitFramebuffer = _Entry("glBlitFramebuffer", None, *[sint] * 8, uint, uint)
    ReadPixels = _Entry("glReadPixels", None, sint, sint, sint, sint, uint, uint, ptr)
    DeleteFramebuffers = _Entry("glDeleteFramebuffers", None, sint, ptr)


GL = Table()


def returned(function: Callable[..., Any], *arguments: Any) -> int:
    """Call a function whose last parameter points to its result, and give that result."""
    result = sint()
    function(*arguments, ctypes.byref(result))
    return result.value


def delete(function: Callable[..., Any], handle: int) -> None:
    """Call a `glDelete...s` function for one object."""
    function(1, ctypes.byref(uint(handle)))
