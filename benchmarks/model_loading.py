"""Whether ten times the triangles take ten times as long to load."""

import tempfile
import time
from pathlib import Path

import microcosm64 as mc

from harness import Row


def seconds(folder, kind, side):
    import trimesh

    file = Path(folder, f"{side}.{kind}")
    options = {"include_normals": True} if kind == "glb" else {}
    trimesh.creation.torus(3, 1, side, side).export(file, **options)
    start = time.thread_time()
    mc.Model(file)
    return time.thread_time() - start


def model_loading():
    with tempfile.TemporaryDirectory() as folder:
        seconds(folder, "glb", 4)  # for the imports
        for kind in "glb", "obj", "ply", "stl":
            times = (seconds(folder, kind, side) for side in (500, 158))
            yield Row(
                f"Loading 500,000 triangles of .{kind}, against 50,000", "s", *times, at_most=15
            )


if __name__ == "__main__":
    for row in model_loading():
        print(row)
