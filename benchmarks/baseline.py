"""The bare moderngl loop: draw, read back, write. Usage: baseline.py SHADER WIDTH HEIGHT FRAMES

It is given every advantage: one buffer for all frames, and no turning the rows the right way up.
"""

import sys

import moderngl

shader, (width, height, frames) = sys.argv[1], map(int, sys.argv[2:])
context = moderngl.create_context(standalone=True, backend="egl", libgl="libGL.so.1")
with open(shader) as file:
    program = context.program(
        vertex_shader="""#version 330
            void main() {
                gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1);
            }""",
        fragment_shader=f"""#version 330
            uniform vec3 iResolution; uniform float iTime; out vec4 result;
            {file.read()}
            void main() {{ mainImage(result, gl_FragCoord.xy); }}""",
    )
triangle = context.vertex_array(program, [])
framebuffer = context.framebuffer(context.texture((width, height), 4))
framebuffer.use()
program["iResolution"] = width, height, 1
pixels = bytearray(width * height * 4)
for frame in range(frames):
    program["iTime"] = frame / 60
    triangle.render(vertices=3)
    framebuffer.read_into(pixels, components=4)
    sys.stdout.buffer.write(pixels)
