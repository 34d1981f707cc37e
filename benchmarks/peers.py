"""A shader's mp4 against the libraries that a Python user might pick instead. Whole processes."""

import subprocess
import sys
import tempfile

import numpy as np

from microcosm64.tools.film.video import ENCODINGS

from film import HEIGHT, HERE, WIDTH, discarded, encoded, ours
from harness import ROOT, Row, in_turns

MOST_DIFFERENCE = 4
"""From our frame, in mean levels of 255. Their frame of 0.1 s later must differ by more."""


def peer(name, shader, frames):
    arguments = name, HERE / "shaders" / f"{shader}.frag", WIDTH, HEIGHT, frames
    return [ROOT / "build" / name / "bin" / "python", HERE / "peer_films.py", *map(str, arguments)]


def wgpu_shadertoy(shader, frames, film):
    """It has no encoder, so its frames are piped into ffmpeg."""
    return encoded(peer("wgpu-shadertoy", shader, frames), frames, film, is_upside_down=False)


def shaderflow(shader, frames, film):
    encoding = ENCODINGS[".mp4"]
    settings = film, encoding.options["preset"], str(encoding.crf)
    return discarded([*peer("shaderflow", shader, frames), *settings], frames)


def frame_of(film, index):
    select = "-vf", rf"select=eq(n\,{index})", *"-frames:v 1 -f rawvideo -pix_fmt rgb24 -".split()
    pixels = subprocess.check_output(["ffmpeg", "-v", "error", "-i", film, *select])
    return np.frombuffer(pixels, np.uint8).astype(int)


def peer_films():
    if not (ROOT / "build" / "shaderflow").exists():
        print("There are no peers to compare with: `make bench` installs them.", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as folder:
        films = f"{folder}/ours.mp4", f"{folder}/theirs.mp4"
        for name, theirs in ("wgpu-shadertoy", wgpu_shadertoy), ("ShaderFlow", shaderflow):
            for shader, frames in ("light", 300), ("heavy", 120):
                sides = (
                    lambda s=shader, n=frames: discarded(ours(s, n, films[0]), n),
                    lambda s=shader, n=frames, side=theirs: side(s, n, films[1]),
                )
                rates = in_turns(lambda side: side(), sides, rounds=3)
                mine = frame_of(films[0], 60)
                same, later = (abs(mine - frame_of(films[1], n)).mean() for n in (60, 66))
                print(
                    f"{name} differs by {same:.1f} levels, and {later:.1f} later", file=sys.stderr
                )
                assert same < min(MOST_DIFFERENCE, later)
                yield Row(f"mp4, {shader} shader, against {name}", "fps", *rates)
