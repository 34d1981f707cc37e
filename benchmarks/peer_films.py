"""A shader's film from another library, in the environment that `make bench` sets up for it.

Usage: peer_films.py wgpu-shadertoy SHADER WIDTH HEIGHT FRAMES, which writes raw frames, or
peer_films.py shaderflow SHADER WIDTH HEIGHT FRAMES FILM PRESET CRF.
"""

import os
import sys
from pathlib import Path


def with_wgpu_shadertoy(code, width, height, frames):
    os.environ["WGPU_FORCE_OFFSCREEN"] = "1"
    from wgpu_shadertoy import Shadertoy

    toy = Shadertoy(code, resolution=(width, height), shader_type="glsl", offscreen=True)
    for frame in range(frames):
        sys.stdout.buffer.write(toy.snapshot(frame / 60))


def with_shaderflow(code, width, height, frames, film, preset, crf):
    """With no subsampling, which is its quickest."""
    os.environ["WINDOW_BACKEND"] = "headless"
    from shaderflow.scene import ShaderScene

    class Film(ShaderScene):
        def build(self):
            self.shader.fragment = code + "void main() { mainImage(fragColor, gl_FragCoord.xy); }"

    scene = Film()
    scene.ffmpeg.h264(preset=preset, crf=int(crf))
    scene.main(width=width, height=height, output=film, time=frames / 60, subsample=1)


if __name__ == "__main__":
    peer, shader, *rest = sys.argv[1:]
    draw = {"wgpu-shadertoy": with_wgpu_shadertoy, "shaderflow": with_shaderflow}[peer]
    draw(Path(shader).read_text(), *map(int, rest[:3]), *rest[3:])
