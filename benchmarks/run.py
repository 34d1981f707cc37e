"""Prints the table in docs/performance.md. Usage: run.py [BENCHMARK...]"""

import compileall
import os
import sys

import microcosm64 as mc

import buffers
import film
import live
import packing
import scene
import show
import sound
import workers

BENCHMARKS = {
    each.__name__: each
    for each in (
        film.raw,
        film.mp4,
        film.start,
        film.memory,
        workers.workers,
        buffers.four_buffers,
        live.reload,
        live.show_reload,
        live.hidden_overlay,
        scene.post,
        scene.python,
        scene.mesh,
        scene.leaks,
        sound.synth,
        sound.playback,
        packing.sizes,
        packing.codec,
        show.frames,
        show.packed,
    )
}

if __name__ == "__main__":
    compileall.compile_dir(mc.__path__[0], quiet=1)  # as installing it does, and did for moderngl
    with mc.HeadlessWindow((1, 1)) as window:
        print(f"{window.context.renderer}, {os.cpu_count()} cores\n")
    print("| What | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    missed = 0
    for name in sys.argv[1:] or BENCHMARKS:
        for row in BENCHMARKS[name]():
            print(row, flush=True)
            missed += not getattr(row, "is_met", True)
    sys.exit(missed)
