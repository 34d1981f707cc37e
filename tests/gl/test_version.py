"""OpenGL 4.1 core is enough. What belongs to which version is read from Khronos's header."""

import re
from pathlib import Path

import numpy as np
from PIL import Image

from microcosm64.gl import table
from microcosm64.tools import snapshot

from support import AS_A_MAC, ROOT, run

PACKAGE = ROOT / "src" / "microcosm64"
SECTIONS = re.findall(
    r"#ifndef GL_VERSION_(\d)_(\d)\n(.*?)#endif /\* GL_VERSION",
    Path("/usr/include/GL/glcorearb.h").read_text(),
    re.DOTALL,
)
SINCE = {
    name: (int(major), int(minor))
    for major, minor, text in reversed(SECTIONS)
    for name in re.findall(r"(?:APIENTRY gl|#define GL_)(\w+)", text)
}
"""By the name of a function or a constant."""
NEWER = {
    "gl/blocks.py": "SHADER_STORAGE_BUFFER MAX_SHADER_STORAGE_BLOCK_SIZE",
    "gl/context.py": "DebugMessageCallback DEBUG_OUTPUT DEBUG_OUTPUT_SYNCHRONOUS "
    "DEBUG_SOURCE_SHADER_COMPILER DEBUG_TYPE_ERROR DEBUG_TYPE_UNDEFINED_BEHAVIOR",
    "gl/program.py": "DispatchCompute MemoryBarrier ALL_BARRIER_BITS MAX_COMPUTE_WORK_GROUP_COUNT",
    "gl/target.py": "PACK_INVERT_MESA",
    "gl/uniforms.py": "BindImageTexture IMAGE_2D IMAGE_3D",
    "gl/program_source.py": "COMPUTE_SHADER",
    "show/shader/bonzomatic.py": "BindImageTexture MemoryBarrier ALL_BARRIER_BITS",
    "packed/program_source.py": "COMPUTE_SHADER",
}
"""Each is behind a check of the version or the extension, or serves a user's own newer GLSL."""


def test_each_entry_point_states_its_version_so_that_an_older_context_refuses_it():
    entries = {k: v for k, v in vars(table.Table).items() if isinstance(v, table._Entry)}
    assert SINCE["DispatchCompute"] == (4, 3)
    assert {k: v._since for k, v in entries.items()} == {k: max(SINCE[k], (3, 3)) for k in entries}


def test_the_engine_uses_nothing_else_that_is_newer_than_4_1():
    found = {}
    for file in PACKAGE.rglob("*.py"):
        used = set(re.findall(r"\bGL\.([A-Z]\w+)", file.read_text()))
        if newer := {name for name in used if SINCE.get(name, (9, 9)) > (4, 1)}:
            found[file.relative_to(PACKAGE).as_posix()] = newer
    assert found == {file: set(names.split()) for file, names in NEWER.items()}


def test_a_sculpture_in_daylight_is_the_same_at_4_1(tmp_path):
    source, file = ROOT / "examples" / "creature", tmp_path / "a.png"
    flags = "--size", "96x54", "--start", 2, "--frames", 1
    result = run("microcosm", "render", source, "-o", file, *flags, env=AS_A_MAC)
    assert result.returncode == 0, result.stderr
    assert "OpenGL 4.1" in run("microcosm", "doctor", env=AS_A_MAC).stdout.decode()
    wanted = np.asarray(snapshot(source, 2, size=(96, 54)), int)
    assert wanted.std() > 15
    assert abs(np.asarray(Image.open(file))[..., :3] - wanted).max() <= 1
