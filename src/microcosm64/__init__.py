"""MICROCOSM for Python: real-time audiovisual work in Python and GLSL.

This package is the runtime, which needs only the standard library. The commands, as functions,
are in `microcosm64.tools`.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING or not __debug__:
    from microcosm64 import mesh, tiny
    from microcosm64.audio import dsp, effects, instruments
    from microcosm64.audio.arrange import Note
    from microcosm64.audio.curves import Curve, Lfo
    from microcosm64.audio.midi import Midi
    from microcosm64.audio.music import Music
    from microcosm64.audio.notation import pitch_of
    from microcosm64.audio.part import Bus, Part
    from microcosm64.audio.playback import Playback
    from microcosm64.audio.song import Song
    from microcosm64.audio.units import Effect, Instrument, Voice
    from microcosm64.baking import baked
    from microcosm64.errors import (
        ArgumentError,
        GLError,
        KernelError,
        MicrocosmError,
        OutputError,
        PackError,
        ShaderError,
        SourceError,
        WindowError,
    )
    from microcosm64.gl.blocks import StorageBlock, UniformBlock
    from microcosm64.gl.gpu_mesh import GpuMesh, Instance
    from microcosm64.gl.program import ComputeProgram, Program
    from microcosm64.gl.shader_code import Glsl
    from microcosm64.gl.state import DrawState
    from microcosm64.gl.table import GL
    from microcosm64.gl.target import Surface, Target
    from microcosm64.gl.texture import Sampler, Texture
    from microcosm64.kernels.kernel import kernel
    from microcosm64.kernels.types import Array, f32, i32, record, records, u8, u32
    from microcosm64.kit import sculpt
    from microcosm64.kit.baked_maps import bake_maps
    from microcosm64.kit.card import card
    from microcosm64.kit.daylight import Daylight
    from microcosm64.kit.distance_field import DistanceField
    from microcosm64.kit.material import Material, Prop
    from microcosm64.kit.model import Model
    from microcosm64.kit.particles import Particles
    from microcosm64.kit.procedural_mesh import ProceduralMesh
    from microcosm64.kit.rail import Rail, shake
    from microcosm64.kit.replay import Replay
    from microcosm64.kit.scatter import scatter
    from microcosm64.kit.shadow import SunShadow
    from microcosm64.kit.shafts import Shafts
    from microcosm64.kit.sky import sky_table
    from microcosm64.kit.text import text_cells
    from microcosm64.kit.textures import PictureCopy, noise_volume
    from microcosm64.kit.turntable import turntable
    from microcosm64.kit.world import World
    from microcosm64.math import ease
    from microcosm64.math.matrix import Mat4
    from microcosm64.math.noise import curl3, fbm2, fbm3, noise2, noise3
    from microcosm64.math.quaternion import Quat
    from microcosm64.math.random import Rng, hash2, hash_float, hash_u32
    from microcosm64.math.scalars import clamp, fract, lerp, remap, sign, smoothstep
    from microcosm64.math.splines import Spline, bezier, catmull_rom
    from microcosm64.math.vectors import Vec2, Vec3, Vec4
    from microcosm64.mesh.mesh import Mesh
    from microcosm64.platform.headless import HeadlessWindow
    from microcosm64.platform.sink import SAMPLE_RATE, Sink
    from microcosm64.platform.window import Mouse, Window
    from microcosm64.platform.x11 import X11Window
    from microcosm64.render.camera import Camera, Frustum
    from microcosm64.render.canvas.canvas import Canvas
    from microcosm64.render.canvas.drawing import Drawing, Element, Svg
    from microcosm64.render.canvas.font import Font
    from microcosm64.render.lighting.environment import Environment, Panorama, Sky
    from microcosm64.render.lighting.fog import Fog, ScreenBeams
    from microcosm64.render.lighting.gobo import Caustics, Gobo
    from microcosm64.render.lighting.irradiance_grid import IrradianceGrid
    from microcosm64.render.lighting.lights import PointLight, RectLight, SpotLight, Sun, TubeLight
    from microcosm64.render.lighting.reflection_probe import ReflectionProbe
    from microcosm64.render.lighting.reflections import Mirror, ScreenReflections
    from microcosm64.render.post.effect import PostEffect, PostFrame
    from microcosm64.render.post.stack import Post
    from microcosm64.render.renderer import Renderer
    from microcosm64.show.frame import Frame
    from microcosm64.show.player import Player
    from microcosm64.show.shader.bloom import Bloom
    from microcosm64.show.shader.scene import ShaderScene
    from microcosm64.show.shader.shadertoy import Shadertoy
    from microcosm64.show.show import Scene, Show
    from microcosm64.timing.beats import beat_pulse, beats, during, phase
    from microcosm64.timing.keyframes import Track
    from microcosm64.timing.rocket_tracks import Tracks
    from microcosm64.timing.score import Score
    from microcosm64.timing.span import Span
    from microcosm64.timing.story_clock import StoryClock
    from microcosm64.tweaks import tweak
else:
    from microcosm64.lazy import lazy_exports

    __getattr__, __dir__ = lazy_exports(globals())

__all__ = [
    "GL",
    "SAMPLE_RATE",
    "ArgumentError",
    "Array",
    "Bloom",
    "Bus",
    "Camera",
    "Canvas",
    "Caustics",
    "ComputeProgram",
    "Curve",
    "Daylight",
    "DistanceField",
    "DrawState",
    "Drawing",
    "Effect",
    "Element",
    "Environment",
    "Fog",
    "Font",
    "Frame",
    "Frustum",
    "GLError",
    "Glsl",
    "Gobo",
    "GpuMesh",
    "HeadlessWindow",
    "Instance",
    "Instrument",
    "IrradianceGrid",
    "KernelError",
    "Lfo",
    "Mat4",
    "Material",
    "Mesh",
    "MicrocosmError",
    "Midi",
    "Mirror",
    "Model",
    "Mouse",
    "Music",
    "Note",
    "OutputError",
    "PackError",
    "Panorama",
    "Part",
    "Particles",
    "PictureCopy",
    "Playback",
    "Player",
    "PointLight",
    "Post",
    "PostEffect",
    "PostFrame",
    "ProceduralMesh",
    "Program",
    "Prop",
    "Quat",
    "Rail",
    "RectLight",
    "ReflectionProbe",
    "Renderer",
    "Replay",
    "Rng",
    "Sampler",
    "Scene",
    "Score",
    "ScreenBeams",
    "ScreenReflections",
    "ShaderError",
    "ShaderScene",
    "Shadertoy",
    "Shafts",
    "Show",
    "Sink",
    "Sky",
    "Song",
    "SourceError",
    "Span",
    "Spline",
    "SpotLight",
    "StorageBlock",
    "StoryClock",
    "Sun",
    "SunShadow",
    "Surface",
    "Svg",
    "Target",
    "Texture",
    "Track",
    "Tracks",
    "TubeLight",
    "UniformBlock",
    "Vec2",
    "Vec3",
    "Vec4",
    "Voice",
    "Window",
    "WindowError",
    "World",
    "X11Window",
    "bake_maps",
    "baked",
    "beat_pulse",
    "beats",
    "bezier",
    "card",
    "catmull_rom",
    "clamp",
    "curl3",
    "dsp",
    "during",
    "ease",
    "effects",
    "f32",
    "fbm2",
    "fbm3",
    "fract",
    "hash2",
    "hash_float",
    "hash_u32",
    "i32",
    "instruments",
    "kernel",
    "lerp",
    "mesh",
    "noise2",
    "noise3",
    "noise_volume",
    "phase",
    "pitch_of",
    "record",
    "records",
    "remap",
    "scatter",
    "sculpt",
    "shake",
    "sign",
    "sky_table",
    "smoothstep",
    "text_cells",
    "tiny",
    "turntable",
    "tweak",
    "u8",
    "u32",
]
