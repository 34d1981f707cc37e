"""Helpers that tests share."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import numpy as np

import microcosm64 as mc
from microcosm64.gl import program_source
from microcosm64.tools import snapshot

ROOT = Path(__file__).parent.parent
EXAMPLES = [each for each in sorted((ROOT / "examples").glob("[a-z]*")) if each.name != "own_loop"]
PATIENCE_S = 30
ENGINES_THREADS = {
    "alsa",
    "playback",
    "prerender",
    "sound request",
    "watchdog",
    "watcher",
    "writer",
}
SUFFIXES = {
    mc.GL.VERTEX_SHADER: "vert",
    mc.GL.FRAGMENT_SHADER: "frag",
    mc.GL.COMPUTE_SHADER: "comp",
}
ES_GLOBALS = "#extension GL_EXT_shader_non_constant_global_initializers : enable\n"
ES_PRECISIONS = "".join(
    f"precision highp {kind};\n"
    for kind in "float int sampler2D sampler3D samplerCube sampler2DShadow image2D".split()
)
AS_A_MAC = {
    "MESA_GL_VERSION_OVERRIDE": "4.1",
    "MESA_GLSL_VERSION_OVERRIDE": "410",
    "MESA_EXTENSION_OVERRIDE": " ".join(
        f"-GL_{name}"
        for name in (
            "ARB_compute_shader ARB_shader_storage_buffer_object ARB_shader_image_load_store "
            "ARB_shading_language_420pack ARB_explicit_uniform_location ARB_arrays_of_arrays "
            "ARB_shading_language_packing ARB_enhanced_layouts ARB_direct_state_access "
            "ARB_base_instance ARB_clip_control ARB_robustness KHR_robustness KHR_debug"
        ).split()
    ),
}
"""Mesa, held to OpenGL 4.1 and without the newer extensions that would hide a slip."""


def pixels(surface):
    """A surface's or a window's picture, as rows from the top."""
    width, height = surface.size
    return np.frombuffer(surface.read(), np.uint8).reshape(height, width, 4)


def fragment(body, declarations=""):
    """A full-screen pass whose `main` is `body`, which sets `color`."""
    return mc.Glsl(f"in vec2 uv; out vec4 color;\n{declarations}\nvoid main() {{ {body} }}")


def evaluate(program, **uniforms):
    """The four floats that a pass writes."""
    with mc.Target((1, 1), "rgba32f") as target:
        program.draw(target, **uniforms)
        return target.color.read().tolist()


def main_image(body, before=""):
    return f"{before}\nvoid mainImage(out vec4 color, in vec2 pixel) {{ {body} }}\n"


def shader_picture(code, size=(4, 4), at=0.0, samples=1, **options):
    """A mainImage shader's frame, as RGB rows from the top."""
    scene = mc.ShaderScene(mc.Glsl(code), **options)
    return np.asarray(snapshot(scene, at, size=size, samples=samples)).astype(int)


@contextmanager
def linked_shaders():
    """Gives a set of (suffix, text), which gains each shader that is built, however briefly."""
    shaders, link = set(), program_source.link

    def keeping(stages, *arguments):
        for kind, lines in stages.items():
            shaders.add((SUFFIXES[kind], "\n".join(line.text for line in lines)))
        return link(stages, *arguments)

    with mock.patch.object(program_source, "link", keeping):
        yield shaders


def assert_glslang_takes(shaders, folder):
    """At a Mac's 4.10, and as GLSL ES, which converts nothing by itself. Compute needs 4.30."""
    files = []
    for number, (suffix, text) in enumerate(shaders):
        body = text.partition("\n")[2]
        assert "\\" not in body, "GLSL 4.10 has no backslash"
        samplers = re.findall(r"\buniform\s+\w*sampler\w+([^;]+)", body)
        assert len(set(re.findall(r"\w+", ",".join(samplers)))) <= 16, "a Mac has 16 samplers"
        desktop = "430" if suffix == "comp" or "std430" in body else "410"
        for version, more in (f"{desktop} core", ""), ("320 es", ES_GLOBALS + ES_PRECISIONS):
            files.append(folder / f"{number}-{version[:3]}.{suffix}")
            files[-1].write_text(f"#version {version}\n{more}{body}")
    result = subprocess.run(["glslangValidator", *files], capture_output=True, text=True)
    faults = []
    for line in result.stdout.splitlines():
        if line.startswith(str(folder)):
            lines = Path(line).read_text().splitlines()
        elif found := re.match(r"ERROR: 0:(\d+): (?!'' : compilation terminated)(.*)", line):
            faults.append(f"{lines[0]}: {found[2]}: {lines[int(found[1]) - 1].strip()}")
    assert result.returncode == 0, "\n".join(dict.fromkeys(faults)) or result.stdout


def command(name):
    return str(Path(sys.executable).with_name(name))


def run(name, *arguments, env=None, **options):
    """Run an installed command with no display, unless `env` gives one."""
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    options = {"stdout": subprocess.PIPE, "timeout": 300} | options
    result = subprocess.run(
        [command(name), *map(str, arguments)],
        env=environment | (env or {}),
        stderr=subprocess.PIPE,
        **options,
    )
    result.stderr = result.stderr.decode()
    return result


def probe(film):
    """What ffprobe says of a film's video stream."""
    flags = ["-v", "error", "-count_frames", "-show_streams", "-of", "json"]
    return json.loads(subprocess.check_output(["ffprobe", *flags, film]))["streams"][0]


def decode(film):
    """A film's frames in RGB, as the system's ffmpeg reads them."""
    stream = probe(film)
    flags = "-fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo".split()
    raw = subprocess.check_output(
        ["ffmpeg", "-v", "error", "-i", film, *flags, "-pix_fmt", "rgb24", "-"]
    )
    return (
        np.frombuffer(raw, np.uint8).reshape(-1, stream["height"], stream["width"], 3).astype(int)
    )


def rendered(music, seconds=None, start=0.0):
    """Music as frames of (left, right)."""
    frames = np.zeros((round((seconds or music.duration) * mc.SAMPLE_RATE), 2), np.float32)
    music.stream(start)(frames)
    return frames


def clicks(times):
    """A song of short, sharp pips."""
    pip = mc.instruments.TONE.replace(release_s=0.002, level=0.8)
    return mc.Song(None, {"pip": mc.Part(pip, notes=[(time, 0.004, "A6", 1) for time in times])})


def onsets(samples, rate=mc.SAMPLE_RATE):
    """The seconds at which it gets loud after 50 ms of quiet."""
    loud = np.flatnonzero(abs(samples) > 0.2)
    return loud[np.diff(loud, prepend=-rate) > rate / 20] / rate


def decode_sound(file):
    """A file's left channel, as the system's ffmpeg reads it."""
    flags = "-f f32le -ar 44100 -ac 2 -".split()
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", file, *flags])
    return np.frombuffer(raw, np.float32)[::2]


def wait_until(condition, what="the condition"):
    """Give the condition's first true value. The wait is long: it guards, and times nothing."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result
