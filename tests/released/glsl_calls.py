"""Shaders that use every declaration of an include, written from its lines in api.txt."""

import re

import microcosm64 as mc
import numpy as np
from glsl_listing import name_of

from support import evaluate

VERTEX_INCLUDES = "<mesh.glsl>", "<prop.glsl>", "<sculpt.glsl>"
TRIALS = 0.23, 0.55, 0.81
_HELPERS = """
uniform float test_seed;
uniform sampler3D test_sampler3D;
uniform sampler2DShadow test_sampler2DShadow;
float test_number(int n) { return test_seed * (0.2 + fract(0.618 * float(n + 1))); }
"""


def preamble(include):
    """The lighting functions take directions, and promise nothing for other vectors."""
    vector = "normalize(v)" if include == "<lighting.glsl>" else "v"
    return f"#include {include}\n#define TEST_VECTOR(v) {vector}\n{_HELPERS}"


def argument(kind, place):
    """A value that the compiler cannot know."""
    numbers = [f"test_number({4 * place + part})" for part in range(4)]
    if kind.startswith("sampler"):
        return f"test_{kind}"
    if kind in ("int", "uint"):
        return f"{kind}(1.0 + 5.0 * {numbers[0]})"
    if size := re.fullmatch(r"vec(\d)", kind):
        return f"TEST_VECTOR({kind}({', '.join(numbers[: int(size[1])])}))"
    return f"{kind}({numbers[0]})"


def as_vec4(kind, value):
    if kind.startswith("mat"):
        return as_vec4(f"vec{kind[-1]}", f"{value} * vec{kind[-1]}(1.0)")
    if kind == "sampler2D":
        return f"textureLod({value}, vec2(0.5), 0.0)"
    if kind == "sampler2DShadow":
        return f"vec4(textureLod({value}, vec3(0.5), 0.0))"
    if kind in ("int", "uint"):  # a float would lose a hash's low bits
        return f"vec4(uvec4({value}) >> uvec4(0, 8, 16, 24) & 255u)"
    return f"vec4({value}{', 0' * (4 - int(kind[-1])) if 'vec' in kind else ''})"


def function_of(declaration):
    """Its result's type, its name and its parameters' types. None of a variable."""
    if found := re.fullmatch(r"(?:expects )?(\w+) (\w+)\((.*)\)", declaration):
        return found[1], found[2], re.findall(r"\w+", found[3])
    return None


def use(declaration):
    """A statement that adds to `test_sum` whatever the declaration gives."""
    if function := function_of(declaration):
        kind, name, parameters = function
        value = f"{name}({', '.join(argument(each, n) for n, each in enumerate(parameters))})"
    else:
        kind, value = declaration.split()[-2:]
    if kind == "void":
        return f"{value};"
    if kind.startswith("sampler"):
        return f"test_sum += {as_vec4(kind, value)};"
    return f"{{ {kind} test_value = {value}; test_sum += {as_vec4(kind, 'test_value')}; }}"


def definition(declaration, body):
    """Of a function that an include leaves to its user."""
    kind, name, parameters = function_of(declaration)
    listed = ", ".join(f"{each} test_{n}" for n, each in enumerate(parameters))
    return f"{kind} {name}({listed}) {{ {body} return {kind}(test_sum); }}"


def program_using(include, declarations):
    expected = [each for each in declarations if each.startswith("expects")]
    uses = "\n".join(use(each) for each in declarations if each not in (*expected, "void main()"))
    head = f"{preamble(include)}vec4 test_sum = vec4(0.0);\n"
    if "void main()" in declarations:
        return mc.Program(mc.Glsl(head + "\n".join(definition(each, uses) for each in expected)))
    head += "".join(definition(each, "test_sum.xyz += test_1;") + "\n" for each in expected)
    if include in VERTEX_INCLUDES:
        vertex = f"{head}void main() {{ {uses}\ngl_Position += test_sum; }}"
        fragment = "out vec4 color; void main() { color = vec4(1.0); }"
        return mc.Program(mc.Glsl(vertex), mc.Glsl(fragment))
    if "color" not in map(name_of, declarations):
        return mc.Program(
            mc.Glsl(f"{head}out vec4 color; void main() {{ {uses} color = test_sum; }}")
        )
    # A material's fragment shader takes its inputs from a prop's vertex shader.
    vertex = "#include <prop.glsl>\nvoid main() { place(vertex_position, vec3(0), vertex_normal); }"
    return mc.Program(
        mc.Glsl(vertex), mc.Glsl(f"{head}void main() {{ {uses} color += test_sum; }}")
    )


def answers(include, declarations):
    """What each function and constant gives in each of the trials."""
    cases = (f"if (test_case == {n}) {{ {use(each)} }}" for n, each in enumerate(declarations))
    code = f"""{preamble(include)}
    uniform int test_case;
    out vec4 test_sum;
    void main() {{ test_sum = vec4(0.0); {" ".join(cases)} }}"""
    with mc.Program(mc.Glsl(code)) as program, mc.noise_volume() as volume:
        if "test_sampler3D" in program:
            program["test_sampler3D"] = volume
        return {
            declaration: np.round(
                [evaluate(program, test_case=n, test_seed=seed) for seed in TRIALS], 6
            ).tolist()
            for n, declaration in enumerate(declarations)
        }
