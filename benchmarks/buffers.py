"""A Shadertoy of four buffers, against a bare moderngl loop of the same passes, at 1280x720."""

import sys
import tempfile
from pathlib import Path

from film import FRAME_BYTES, HEIGHT, WIDTH, piped
from harness import Row, in_turns

FRAMES = 40
PASSES = "buffer_a", "buffer_b", "buffer_c", "buffer_d", "image"
CODE = """void mainImage(out vec4 color, in vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    color = 0.9 * texture(iChannel0, uv + 0.002 * sin(uv.yx * 9.0 + iTime)) + 0.1 * uv.xyxy;
}"""


def baseline():
    import moderngl

    context = moderngl.create_context(standalone=True, backend="egl", libgl="libGL.so.1")
    vertex = """#version 330
        void main() {gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1);}"""
    fragment = f"""#version 330
        uniform vec3 iResolution; uniform float iTime; uniform sampler2D iChannel0; out vec4 result;
        {CODE} void main() {{ mainImage(result, gl_FragCoord.xy); }}"""
    passes = []
    for name in PASSES:
        program = context.program(vertex_shader=vertex, fragment_shader=fragment)
        program["iResolution"] = WIDTH, HEIGHT, 1
        texture = context.texture((WIDTH, HEIGHT), 4, dtype="f1" if name == "image" else "f4")
        texture.repeat_x = texture.repeat_y = False
        passes.append((program, context.vertex_array(program, []), context.framebuffer(texture)))
        passes[-1][2].clear()
    pixels = bytearray(FRAME_BYTES)
    for frame in range(FRAMES):
        for index, (program, triangle, framebuffer) in enumerate(passes):
            framebuffer.use()
            passes[(index - 1) % 4][2].color_attachments[0].use(0)
            program["iTime"] = frame / 60
            triangle.render(vertices=3)
        framebuffer.read_into(pixels, components=4)
        sys.stdout.buffer.write(pixels)


def four_buffers():
    with tempfile.TemporaryDirectory() as folder:
        for index, name in enumerate(PASSES):
            wiring = f"#pragma microcosm channel0 {PASSES[(index - 1) % 4]}\n"
            Path(folder, f"{name}.frag").write_text(wiring + CODE)
        flags = f"-o - --size {WIDTH}x{HEIGHT} --frames {FRAMES}".split()
        ours = [sys.executable, "-m", "microcosm64", "render", folder, *flags]
        rates = in_turns(
            lambda command: piped(command, FRAMES)[1], (ours, [sys.executable, __file__])
        )
    yield Row("Four buffers, raw into a pipe", "fps", *rates, at_least=0.95)


if __name__ == "__main__":
    baseline()
