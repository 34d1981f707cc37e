"""Packed sizes, and the compressor's ratio and speed."""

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

from harness import Row

PACKAGE = Path(mc.__path__[0])
TIMED_SHARE = 10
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
        yield Row("plasma, packed", "B", tools.pack("plasma", out).size, 8192, at_most=1)
        tools.pack(TEMPLATE, out, quick=True)  # which fills the caches of kernels and shaders
        began = time.perf_counter()
        packed = tools.pack(TEMPLATE, out, quick=True)
        yield Row("--quick on the new production", "s", time.perf_counter() - began, 60, at_most=1)
    yield Row("The new production, packed with --quick", "B", packed.size, 32 * 1024, at_most=1)
    yield Row("The launcher with its decoder", "B", packed.shares[0].packed_bytes, 3500, at_most=1)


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
