"""MICROCOSM for Python: real-time audiovisual work in Python and GLSL.

This package is the runtime, which needs only the standard library. The commands, as functions,
are in `microcosm64.tools`.
"""

from microcosm64 import tiny
from microcosm64.errors import (
    ArgumentError,
    GLError,
    MicrocosmError,
    OutputError,
    ShaderError,
    SourceError,
    WindowError,
)
from microcosm64.gl.blocks import StorageBlock, UniformBlock
from microcosm64.gl.buffer import Buffer
from microcosm64.gl.code import Glsl
from microcosm64.gl.program import ComputeProgram, Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface, Target
from microcosm64.gl.texture import Sampler, Texture
from microcosm64.platform.headless import HeadlessWindow
from microcosm64.platform.window import Mouse, Window
from microcosm64.platform.x11 import X11Window
from microcosm64.show.frame import Frame
from microcosm64.show.player import Player
from microcosm64.show.shader.bloom import Bloom
from microcosm64.show.shader.scene import ShaderScene
from microcosm64.show.show import Scene, Show, Span

__all__ = [
    "GL",
    "ArgumentError",
    "Bloom",
    "Buffer",
    "ComputeProgram",
    "DrawState",
    "Frame",
    "GLError",
    "Glsl",
    "HeadlessWindow",
    "MicrocosmError",
    "Mouse",
    "OutputError",
    "Player",
    "Program",
    "Sampler",
    "Scene",
    "ShaderError",
    "ShaderScene",
    "Show",
    "SourceError",
    "Span",
    "StorageBlock",
    "Surface",
    "Target",
    "Texture",
    "UniformBlock",
    "Window",
    "WindowError",
    "X11Window",
    "tiny",
]
