"""Renders 0.1.0's soundtrack with whichever version is on the path, and prints its CPU seconds.

It renders three times, and takes the quickest of each stretch, since neighbours slow this machine.

Usage: soundtrack.py SONG.py SAMPLES.npy [packed]
"""

import importlib
import sys
import time
from pathlib import Path
from unittest import mock

import numpy as np

import microcosm64 as mc
from microcosm64.kernels.kernel import Kernel
from microcosm64.kernels.loader import MachineCode


def as_packed():
    """Kernels run as a packed file has them: built for size, with no checks."""
    is_release = not (Path(mc.__file__).parent / "compilers").exists()
    names = (
        "tools.compiler.cache tools.compiler.plan"
        if is_release
        else "compilers.kernels.cache kernels.frontend.planner"
    )
    cache, planner = (importlib.import_module(f"microcosm64.{name}") for name in names.split())
    built = {}

    def bind(kernel, *arguments):
        if kernel not in built:
            code = cache.machine_code(planner.plan_of(kernel.python), checked=False)
            built[kernel] = MachineCode(*code)
        return built[kernel].bind(*arguments)

    return mock.patch.object(Kernel, "bind", bind)


if __name__ == "__main__":
    if "packed" in sys.argv:
        as_packed().start()
    scope = {"__package__": "microcosm64.demos.hello_world"}
    exec(Path(sys.argv[1]).read_text(), scope)
    samples = np.ones((int(scope["SONG"].duration * mc.SAMPLE_RATE), 2), "f4")
    blocks, times = np.array_split(samples, 300), []
    for _ in range(3):
        stream = scope["SONG"].stream()
        for block in blocks:
            began = time.thread_time()
            stream(block)
            times.append(time.thread_time() - began)
    print(np.reshape(times, (3, -1)).min(axis=0).sum())
    np.save(sys.argv[2], samples)
