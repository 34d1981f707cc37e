"""Prints the table in docs/performance.md. Usage: run.py [BENCHMARK...]"""

import compileall
import os
import sys
from concurrent.futures import ProcessPoolExecutor

import microcosm64 as mc

import buffers
import film
import lighting
import live
import model_loading
import packing
import particles
import peers
import procedural
import rack
import scene
import show
import sound
import stage
import workers

BENCHMARKS = {
    each.__name__: each
    for each in (
        film.raw,
        film.mp4,
        peers.peer_films,
        film.start,
        film.memory,
        workers.workers,
        buffers.four_buffers,
        live.reload,
        live.show_reload,
        live.hidden_overlay,
        stage.delays,
        stage.flood,
        stage.an_hour,
        scene.post,
        scene.python,
        scene.mesh,
        scene.leaks,
        lighting.many_props,
        lighting.many_lamps,
        lighting.released_knot,
        procedural.procedural_field,
        procedural.procedural_host,
        model_loading.model_loading,
        particles.particles_python,
        sound.synth,
        sound.released_soundtrack,
        rack.rack,
        sound.playback,
        packing.sizes,
        packing.codec,
        show.frames,
        show.released_frames,
        show.packed,
    )
}


def rows_of(name):
    return list(BENCHMARKS[name]())


if __name__ == "__main__":
    compileall.compile_dir(mc.__path__[0], quiet=1)  # as installing it does, and did for moderngl
    with mc.HeadlessWindow((1, 1)) as window:
        print(f"{window.context.renderer}, {os.cpu_count()} cores\n")
    print("| What | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    missed = 0
    # Each in a fresh process, so that none is measured with another's memory.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in sys.argv[1:] or BENCHMARKS:
            for row in pool.submit(rows_of, name).result():
                print(row, flush=True)
                missed += not row.is_met
    sys.exit(missed)
