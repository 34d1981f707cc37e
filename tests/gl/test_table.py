import re
from pathlib import Path

import pytest

import microcosm64 as mc
from microcosm64.gl import table
from microcosm64.gl.buffer import Buffer
from microcosm64.gl.constants import Constants

from support import evaluate, fragment

GL = mc.GL
HEADERS = "".join(Path("/usr/include/GL", name).read_text() for name in ("glcorearb.h", "glext.h"))


def test_constants_have_the_values_of_the_khronos_headers():
    ours = {name: value for name, value in vars(Constants).items() if name.isupper()}
    theirs = dict(re.findall(r"#define GL_(\w+) +(0x[0-9A-Fa-f]+|\d+)", HEADERS))
    assert ours == {name: int(theirs[name], 0) for name in ours}


def test_entry_points_have_the_signatures_of_the_khronos_headers():
    def ctype(declaration):
        if "*" in declaration or "PROC" in declaration:
            return table.ptr
        return {
            "void": None,
            "GLboolean": table.flag,
            "GLfloat": table.real,
            **dict.fromkeys(("GLint", "GLsizei"), table.sint),
            **dict.fromkeys(("GLuint", "GLenum", "GLbitfield"), table.uint),
            **dict.fromkeys(("GLintptr", "GLsizeiptr"), table.span),
        }[declaration.split()[0]]

    entries = {k: v for k, v in vars(table.Table).items() if isinstance(v, table._Entry)}
    assert len(entries) > 80
    for attribute, entry in entries.items():
        result, parameters = re.search(
            rf"GLAPI (.*)APIENTRY gl{attribute} \((.*)\);", HEADERS
        ).groups()
        expected = [ctype(result), *filter(None, map(ctype, parameters.split(",")))]
        assert entry._name == f"gl{attribute}"
        assert [table.ptr if kind is table.text else kind for kind in entry._types] == expected


def test_a_call_with_no_context_says_so():
    with pytest.raises(mc.GLError, match="glClear was called with no OpenGL context"):
        GL.Clear(0)


def test_an_entry_point_that_the_driver_lacks_is_named(window, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(GL, "_lookup", lambda name: None)
        with pytest.raises(mc.GLError, match="driver has no glGenerateMipmap"):
            GL.GenerateMipmap(GL.TEXTURE_2D)


def test_an_entry_point_newer_than_the_context_is_named(window):
    with pytest.raises(mc.GLError, match=r"glFuture needs OpenGL 9\.0, but this driver has 4\.\d"):
        GL.resolve("glFuture", None, since=(9, 0))


def test_debug_output_is_logged(window, gl_faults):
    GL.Enable(0x1234)
    assert "glEnable" in gl_faults.pop()


def test_a_declared_object_is_built_again_in_each_context():
    ramp = mc.Texture((1, 1), data=bytes([255, 0, 255, 0]))
    program = mc.Program(
        fragment("color = texture(ramp, uv) * gain;", "uniform sampler2D ramp; uniform float gain;")
    )
    program["gain"], program["ramp"] = 2.0, ramp
    for _ in range(3):
        with mc.HeadlessWindow((1, 1)):
            assert evaluate(program) == [2, 0, 2, 0]


def test_an_object_made_in_a_context_ends_with_it():
    with mc.HeadlessWindow((1, 1)):
        texture = mc.Texture((1, 1))
    with mc.HeadlessWindow((1, 1)), pytest.raises(mc.GLError, match="Texture was closed"):
        texture.read()


def test_a_declared_object_cannot_be_used_with_no_window():
    with pytest.raises(mc.GLError, match="open a window"):
        Buffer(4).read()
