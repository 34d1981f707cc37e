"""Each released pragma does what it did, in a shader that is filmed as a user's would be."""

import subprocess

import microcosm64 as mc
import numpy as np
import pytest
from microcosm64.tools import Source, snapshot
from released import frozen

from support import main_image
from toys import png, volume

GREY, RED, GREEN, BLACK = (51, 51, 51), (255, 0, 0), (0, 255, 0), (0, 0, 0)
MIDDLE = "texture(iChannel0, vec2(0.5))"
LEVEL = "vec4(level) / 5.0"
IS_LOUD = "vec4(0, abs(texelFetch(iChannel0, ivec2(9, 1), 0).r - 0.75) < 0.02, 0, 0)"
ROCKET = """<sync rows="8"><tracks>
<track name="level"><key row="0" value="1" interpolation="0"/></track>
<track name="camera:x"><key row="0" value="2" interpolation="0"/></track>
</tracks></sync>"""


def corner(x, y, level=0.0):
    """corners.png has red and green above black and grey."""
    return f"textureLod(iChannel0, vec2({x}, {y}), {level})"


def has_size(size):
    return f"vec4(0, textureSize(iChannel0, 0) == {size}, 0, 0)"


USES = {
    "hdr": ("vec4(0.18)", (140, 140, 140)),  # through the ACES curve and gamma 2.2
    "tweak(level, 0.5)": ("vec4(level * 0.4)", GREY),
    "tweak(level, 1.5, 1, 2)": ("vec4(level - 1.3)", GREY),
    "tweak(level, 3, 1, 9)": ("vec4(level >> 1) / 5.0", GREY),
    "tweak(level, vec3(1, 0.6, 0.2))": ("vec4(level, 1)", (255, 153, 51)),
    "track(level)": (LEVEL, GREY),
    'track(level, "camera:x")': (LEVEL, (102, 102, 102)),
    **{f'channel{n} "grey.png"': (f"texture(iChannel{n}, vec2(0.5))", GREY) for n in range(4)},
    **{f"channel0 buffer_{b}": (MIDDLE, (51 * n, 0, 0)) for n, b in enumerate("abcd", 1)},
    "channel0 cube_a": ("texture(iChannel0, vec3(0, 1, 0))", GREEN),
    'channel0 "sky.png" cubemap': ("texture(iChannel0, vec3(0, 1, 0))", (0, 0, 102)),
    'channel0 "grey.bin"': ("texture(iChannel0, vec3(0.5)).rrrr", GREY),
    'channel0 "grey.mp4"': (MIDDLE, GREY),
    'channel0 "tone.wav"': (IS_LOUD, GREEN),
    "channel0 music": (IS_LOUD, GREEN),
    "channel0 keyboard": (has_size("ivec2(256, 3)"), GREEN),
    "channel0 microphone": (has_size("ivec2(512, 2)"), GREEN),
    "channel0 webcam": ("vec4(0, textureSize(iChannel0, 0).x > 1, 0, 0)", GREEN),
    'channel0 "corners.png" nearest': (corner(0.45, 0.75), RED),
    'channel0 "corners.png" linear': (corner(0.5, 0.75, 1.0), (128, 128, 0)),
    'channel0 "corners.png" mipmap': (corner(0.25, 0.75, 1.0), (77, 77, 13)),
    'channel0 "corners.png" clamp': (corner(1.25, 0.75), GREEN),
    'channel0 "corners.png" repeat': (corner(1.25, 0.75), RED),
    'channel0 "corners.png" noflip': (corner(0.25, 0.75), BLACK),
    'channel0 "corners.png" srgb': (corner(0.75, 0.25), (8, 8, 8)),
}
"""For each pragma, an expression that depends on it, and the colour that it shows."""


def ffmpeg(source, file):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, file], check=True)


def write_inputs(write, pragma):
    write("toy/grey.png", png([[GREY]]))
    write("toy/corners.png", png([[RED, GREEN], [BLACK, GREY]]))
    write("toy/grey.bin", volume([[[51]]]))
    for face in range(6):
        write(f"toy/sky{f'_{face}' if face else ''}.png", png([[(0, 0, 51 * face)]]))
    for number, letter in enumerate("abcd", 1) if "buffer" in pragma else ():
        write(f"toy/buffer_{letter}.frag", main_image(f"color = vec4({number} * 0.2, 0, 0, 1);"))
    if "cube_a" in pragma:
        parameters = "out vec4 color, vec2 pixel, vec3 origin, vec3 ray"
        write("toy/cube_a.frag", f"void mainCubemap({parameters}) {{ color = vec4(ray, 1); }}")
    if "mp4" in pragma:
        ffmpeg("color=0x333333:16x16:d=1", "toy/grey.mp4")
    if "wav" in pragma or "music" in pragma:
        ffmpeg("aevalsrc=0.5|0.5:d=1", "toy/tone.wav")


@pytest.mark.parametrize("line", sorted(frozen.released_api().pragmas))
def test_it_does_what_it_did(write, line):
    pragma = line.removeprefix("#pragma microcosm ")
    expression, color = USES[pragma]
    shader = write("toy/image.frag", main_image(f"color = {expression};", line))
    write_inputs(write, pragma)
    source = "toy"
    if pragma.startswith("track"):
        tracks = mc.Tracks(write("sync.rocket", ROCKET), bpm=120)
        source = mc.Show(mc.ShaderScene(shader), tracks=tracks)
    elif pragma.endswith("music"):
        source = Source("toy", music="toy/tone.wav")
    assert np.asarray(snapshot(source, 0.5, size=(4, 4)), int)[2, 2] == pytest.approx(color, abs=2)
