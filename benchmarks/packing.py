"""Packed sizes, and the compressor's ratio and speed."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import python_minifier

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.tools.minify import minify_file
from microcosm64.tools.packer import launcher
from microcosm64.tools.packer.codec.search import search
from microcosm64.tools.packer.codec.settings import built_in
from microcosm64.tools.sources.template import TEMPLATE

from harness import ROOT, Row, released_sources

PACKAGE = Path(mc.__path__[0])
TIMED_SHARE = 10
ONE_LINE = "void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy, sin(iTime), 1); }"
PEAK = b"import resource;print(resource.getrusage(0).ru_maxrss)\0"


def corpus(length):
    """All of the project's GLSL that stands alone, and its Python for the rest, each minified."""
    shaders = "".join(map(minify_file, sorted((PACKAGE / "demos" / "shaders").glob("*.frag"))))
    shaders += "".join(map(minify_file, sorted(PACKAGE.glob("render/post/*.frag"))))
    options = {"remove_literal_statements": True, "hoist_literals": False}
    modules = sorted(PACKAGE.rglob("*.py"))
    python = "\n".join(python_minifier.minify(each.read_text(), **options) for each in modules)
    return (shaders + python).encode()[:length]


def sizes():
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out")
        one_line = Path(folder, "one.frag")
        one_line.write_text(ONE_LINE)
        for name, source, most in (
            ("A one-line shader", one_line, 1536),
            ("plasma, with its bloom", "plasma", 4096),
            ("tunnel, with a tune", ROOT / "examples" / "tunnel_intro", 4096),
        ):
            yield Row(f"{name}, packed", "B", tools.pack(source, out).size, most, at_most=1)
        size = tools.pack("plasma", out, full_player=True).size
        yield Row("plasma on the full player", "B", size, 8192, at_most=1)
        with released_sources() as released:
            sizes = [_first_song_bytes(root, out) for root in (ROOT, released)]
        yield Row("first_song.py with --quick, against 0.1.0", "B", *sizes, at_most=0.67)
        tools.pack(TEMPLATE, out, quick=True)  # which fills the caches of kernels and shaders
        began = time.perf_counter()
        packed = tools.pack(TEMPLATE, out, quick=True)
        yield Row("--quick on the new production", "s", time.perf_counter() - began, 60, at_most=1)
    yield Row("The new production, packed with --quick", "B", packed.size, 32 * 1024, at_most=1)
    yield Row("The launcher with its decoder", "B", packed.shares[0].packed_bytes, 3500, at_most=1)


def _first_song_bytes(root, out):
    command = sys.executable, "-m", "microcosm64", "pack", "examples/first_song.py", "--quick", "-o"
    environment = os.environ | {"PYTHONPATH": f"{root}/src"}
    subprocess.run([*command, out], cwd=root, env=environment, capture_output=True, check=True)
    return out.stat().st_size


def codec():
    text = corpus(250_000)
    began = time.perf_counter()
    found = search(text, built_in(), 1 / TIMED_SHARE, lambda: None)
    took_s = TIMED_SHARE * (time.perf_counter() - began)
    yield Row(
        "The default search on 250 KB, from a tenth of its steps", "s", took_s, 600, at_most=1
    )
    ours = launcher.with_model(text[:200_000], found).stream_bytes
    theirs = len(launcher.tuned_lzma(text[:200_000]))
    yield Row("200 KB coded, against tuned raw LZMA", "B", ours, theirs, at_most=0.72)
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(launcher.with_model(PEAK + text, found).file)
        times = []
        for _ in range(5):
            began = time.perf_counter()
            # By way of a shell, or it would inherit this process's peak.
            command = "sh", "-c", '"$@"; exit', "sh", sys.executable, "-I", "-S", file.name
            peak_kib = int(subprocess.check_output(command))
            times.append(time.perf_counter() - began)
    yield Row("Decoding 250 KB, median of 5", "s", sorted(times)[2], 3, at_most=1)
    yield Row("Its peak memory", "MiB", peak_kib / 1024, 256, at_most=1)
