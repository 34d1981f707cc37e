"""Films on Dask's workers, each with one llvmpipe thread."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import Row

SHADERS = Path(__file__).parent / "shaders"
CLIENT = """import resource, sys
from microcosm64 import tools
shader, film, width, frames, workers = *sys.argv[1:3], *map(int, sys.argv[3:])
tools.render(shader, film, size=(width, width * 9 // 16), frames=frames, workers=workers)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)"""


def filmed(shader, width, frames, workers):
    """The whole run's seconds, and the client's peak memory in MiB."""
    with tempfile.TemporaryDirectory() as folder:
        job = SHADERS / f"{shader}.frag", f"{folder}/a.mp4", width, frames, workers
        began, environment = time.perf_counter(), os.environ | {"LP_NUM_THREADS": "1"}
        peak = subprocess.check_output(
            [sys.executable, "-c", CLIENT, *map(str, job)], env=environment
        )
        return time.perf_counter() - began, float(peak)


def workers():
    rates = (1440 / filmed("heavy", 640, 1440, count)[0] for count in (2, 1))
    yield Row("Two workers against one, start-up included", "fps", *rates, at_least=1.7)
    peaks = (filmed("light", 320, frames, 2)[1] for frames in (6000, 600))
    yield Row("The client's peak memory, 6,000 frames against 600", "MiB", *peaks, at_most=1.1)
