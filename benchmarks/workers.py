"""Films on Dask's workers, each with one llvmpipe thread."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import Row

SHADERS = Path(__file__).parent / "shaders"
CLIENT = """import re, sys
from microcosm64 import tools
shader, film, width, frames, workers = *sys.argv[1:3], *map(int, sys.argv[3:])
tools.render(shader, film, size=(width, width * 9 // 16), frames=frames, workers=workers)
print(int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) / 1024)"""


def filmed(shader, width, frames, workers, cores=2):
    """The whole run's seconds, and the client's peak memory in MiB."""
    with tempfile.TemporaryDirectory() as folder:
        job = SHADERS / f"{shader}.frag", f"{folder}/a.mp4", width, frames, workers
        began, environment = time.perf_counter(), os.environ | {"LP_NUM_THREADS": "1"}
        chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
        peak = subprocess.check_output(
            ["taskset", "-c", chosen, sys.executable, "-c", CLIENT, *map(str, job)], env=environment
        )
        return time.perf_counter() - began, float(peak)


def workers():
    def rate(count, cores):
        return 1440 / filmed("heavy", 640, 1440, count, cores)[0]

    two = rate(2, 2)
    yield Row("Two workers against one, with a core for each", "fps", two, rate(1, 1), at_least=1.7)
    yield Row("The same, if the one has both cores", "fps", two, rate(1, 2), at_least=1.7)
    peaks = (filmed("light", 320, frames, 2)[1] for frames in (6000, 600))
    yield Row("The client's peak memory, 6,000 frames against 600", "MiB", *peaks, at_most=1.1)
