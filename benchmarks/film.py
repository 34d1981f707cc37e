"""The film path against the bare moderngl loop. Each side is a whole process, at 1280x720."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from microcosm64.tools.film.video import ENCODINGS

from harness import Row, in_turns

HERE = Path(__file__).parent
WIDTH, HEIGHT = 1280, 720
FRAME_BYTES = WIDTH * HEIGHT * 4
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def ours(shader, frames, output="-"):
    return [
        *(sys.executable, "-m", "microcosm64", "render", HERE / "shaders" / f"{shader}.frag"),
        *("-o", output, "--size", f"{WIDTH}x{HEIGHT}", "--frames", str(frames)),
    ]


def baseline(shader, frames):
    arguments = HERE / "shaders" / f"{shader}.frag", WIDTH, HEIGHT, frames
    return [sys.executable, HERE / "baseline.py", *map(str, arguments)]


def piped(command, frames):
    """Read a command's frames through a pipe: (seconds to the first, frames a second after it)."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        frame, arrivals = bytearray(FRAME_BYTES), []
        while process.stdout.readinto(frame) == FRAME_BYTES:
            arrivals.append(time.perf_counter())
    assert (process.returncode, len(arrivals)) == (0, frames), command
    return arrivals[0] - began, (frames - 1) / (arrivals[-1] - arrivals[0])


def discarded(command, frames):
    """Frames a second into the null device, start-up included."""
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return frames / (time.perf_counter() - began)


def encoded(command, frames, output, is_upside_down=True):
    """Frames a second of a command whose raw frames ffmpeg encodes as we do."""
    flip = "vflip," * is_upside_down
    encoding = ENCODINGS[".mp4"]
    ffmpeg = [
        *f"ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s {WIDTH}x{HEIGHT} -r 60 -i -".split(),
        *("-vf", f"{flip}scale=out_color_matrix=bt709:out_range=tv:flags=bilinear"),
        *(
            "-colorspace",
            "bt709",
            "-pix_fmt",
            "yuv420p",
            "-c:v",
            encoding.codec,
            "-crf",
            str(encoding.crf),
        ),
        *("-preset", encoding.options["preset"], "-movflags", "+faststart", output),
    ]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as drawing:
        subprocess.run(ffmpeg, stdin=drawing.stdout, check=True)
    assert drawing.returncode == 0
    return frames / (time.perf_counter() - began)


def peak_mib(command):
    """By way of a small process, since a child starts with its parent's peak as its own."""
    return int(subprocess.check_output([sys.executable, "-S", "-c", PEAK, *command])) / 1024


def raw():
    for shader, frames in ("light", 300), ("heavy", 30):
        commands = ours(shader, frames), baseline(shader, frames)
        rates = in_turns(lambda command, n=frames: piped(command, n)[1], commands)
        yield Row(f"Raw into a pipe, {shader} shader", "fps", *rates, at_least=0.95)
    commands = ours("light", 1000), baseline("light", 1000)
    rates = in_turns(lambda command: discarded(command, 1000), commands)
    yield Row("Raw into /dev/null with start-up, light shader", "fps", *rates, at_least=0.95)


def mp4():
    with tempfile.TemporaryDirectory() as folder:
        film = f"{folder}/film.mp4"
        for shader, frames in ("light", 300), ("heavy", 120):
            sides = (
                lambda s=shader, n=frames: discarded(ours(s, n, film), n),
                lambda s=shader, n=frames: encoded(baseline(s, n), n, film),
            )
            rates = in_turns(lambda side: side(), sides, rounds=5)
            yield Row(f"mp4, {shader} shader", "fps", *rates, at_least=0.95)


def start():
    commands = ours("light", 3), baseline("light", 3)
    seconds = in_turns(lambda command: piped(command, 3)[0], commands, rounds=9)
    yield Row("Process start to first frame", "s", *seconds, at_most=1.5)


def memory():
    with tempfile.TemporaryDirectory() as folder:
        for name, output in ("raw", "-"), ("mp4", f"{folder}/film.mp4"):
            peaks = (peak_mib(ours("light", frames, output)) for frames in (6000, 600))
            yield Row(f"Peak memory, 6,000 frames against 600, {name}", "MiB", *peaks, at_most=1.1)
