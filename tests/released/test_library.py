"""Each released GLSL declaration compiles and links, and each pure function gives what it gave."""

import json

import microcosm64 as mc
import numpy as np
import pytest
from glsl_listing import name_of
from released import frozen
from released.glsl_calls import answers, program_using

INCLUDES = frozen.released_api().includes


@pytest.mark.parametrize("include", INCLUDES)
def test_a_shader_can_use_all_of_an_include(window, include):
    program = program_using(include, INCLUDES[include])
    uniforms = [name_of(each) for each in INCLUDES[include] if each.startswith("uniform")]
    assert [name for name in uniforms if name not in program] == []
    assert "test_seed" in program


@pytest.mark.parametrize(
    "declaration",
    ["float brightness(vec3)", "float luminance(vec2)", "vec3 luminance(vec3)", "uniform int gain"],
)
def test_what_an_include_lacks_does_not_build(window, declaration):
    with pytest.raises(mc.ShaderError):
        program_using("<color.glsl>", [declaration])


@pytest.mark.parametrize("include", frozen.PURE_INCLUDES)
def test_each_pure_function_gives_what_it_gave(window, include):
    wanted = json.loads(frozen.ANSWERS.read_text())
    for declaration, values in answers(include, INCLUDES[include]).items():
        # A GPU's texture filter has only eight bits.
        slack = 1 / 128 if "sampler" in declaration else 1e-4
        assert np.allclose(values, wanted[declaration], rtol=1e-3, atol=slack), declaration
