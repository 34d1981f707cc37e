"""Randomness and noise, and the GLSL library against Python."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import microcosm64 as mc

from support import evaluate, fragment

PLACES = st.tuples(*[st.floats(-50, 50)] * 3)


def test_the_generator_is_marsaglias_and_even():
    rng = mc.Rng()
    rng.state = 2463534242  # the seed of his paper
    assert rng.next() == 723471715
    rng = mc.Rng(0)
    assert np.histogram([rng.uniform(2, 4) for _ in range(8000)], 4, (2, 4))[0] == approx(
        2000, abs=150
    )
    directions = np.array([rng.direction() for _ in range(4000)])
    assert np.linalg.norm(directions, axis=1) == approx(1)
    assert (directions**2).mean(axis=0) == approx(1 / 3, abs=0.02)
    assert mc.Rng(7).next() == mc.Rng(7).next() != mc.Rng(8).next()


def test_one_changed_bit_changes_half_of_a_hash():
    flips = [
        (mc.hash_u32(x) ^ mc.hash_u32(x ^ 1 << bit)).bit_count()
        for x in range(99)
        for bit in range(32)
    ]
    assert np.mean(flips) == approx(16, abs=0.3)


@given(PLACES)
def test_noise_is_bounded_and_continuous(place):
    for noise, count in (mc.noise2, 2), (mc.noise3, 3), (mc.fbm2, 2), (mc.fbm3, 3):
        value = noise(*place[:count])
        assert -1 <= value <= 1
        assert value == approx(noise(*(x - 1e-7 for x in place[:count])), abs=1e-5)


@given(PLACES)
def test_curl_has_no_divergence(place):
    axes = [mc.Vec3(*row) * 0.01 for row in np.eye(3)]
    flux = [(mc.curl3(axis + place) - mc.curl3(-axis + place)).dot(axis) for axis in axes]
    assert abs(sum(flux)) < 1e-12


def glsl(library, expression, declarations="", **uniforms):
    with mc.Program(
        fragment(f"color = vec4({expression});", f"#include <{library}>\n{declarations}")
    ) as program:
        return evaluate(program, **uniforms)


def test_glsl_has_the_same_hash_and_noise(window):
    declarations = "#include <noise.glsl>\nuniform vec3 p; uniform ivec2 n;"
    noises = mc.Program(
        fragment(
            "color.xy = vec2(value_noise(p.xy, n.x), value_noise(p, n.x));"
            "color.zw = vec2(fbm(p.xy, 5, n.x), fbm(p, 5, n.x));",
            declarations,
        )
    )
    hashes = mc.Program(
        fragment(
            "uint h = hash_u32(n.y); color = vec4(h >> 16, h & 65535u, hash_float(n.x, n.y), 0);",
            declarations,
        )
    )
    rng, seen = np.random.default_rng(1), []
    for _ in range(100):
        (x, y, z), (seed, big) = (
            rng.uniform(-20, 20, 3).astype("f4").tolist(),
            (int(rng.integers(-9, 9)), int(rng.integers(-(2**31), 2**31))),
        )
        seen += (
            expected := [
                mc.noise2(x, y, seed),
                mc.noise3(x, y, z, seed),
                mc.fbm2(x, y, seed=seed),
                mc.fbm3(x, y, z, seed=seed),
            ]
        )
        assert evaluate(noises, p=(x, y, z), n=(seed, big)) == approx(expected, abs=2e-5)
        assert evaluate(hashes, n=(seed, big)) == [
            *divmod(mc.hash_u32(big), 65536),
            mc.hash_float(seed, big),
            0,
        ]
    assert np.std(seen) > 0.25


def test_the_noise_volume_is_its_bytes_at_whole_places_and_repeats(window):
    volume = mc.noise_volume(3)
    texels = np.reshape(volume.read(), (32, 32, 32))
    read = glsl(
        "noise.glsl",
        "volume_noise(v, vec3(1, 2, 3)), volume_noise(v, vec3(33, -30, 3)), 0, 0",
        "uniform sampler3D v;",
        v=volume,
    )
    assert read[:2] == approx([texels[3, 2, 1] / 255] * 2, abs=1e-3)
    assert texels.std() == approx(74, abs=2)


@pytest.mark.parametrize(
    ("library", "expression", "expected"),
    [
        ("distance", "sphere_distance(vec3(0, 3, 4), 1.0)", 4),
        ("distance", "box_distance(vec3(4, 5, 0), vec3(1))", 5),
        ("distance", "box_distance(vec3(0.5, 0, 0), vec3(1))", -0.5),
        ("distance", "torus_distance(vec3(2, 1, 0), 2.0, 0.25)", 0.75),
        ("distance", "cylinder_distance(vec3(4, 5, 0), 1.0, 2.0)", 5),
        ("distance", "capsule_distance(vec3(1, 2, 0), vec3(0), vec3(3, 0, 0), 0.5)", 1.5),
        ("distance", "smooth_union(1.0, 1.0, 0.4) + smooth_union(1.0, 2.0, 0.4)", 1.9),
        (
            "lighting",
            "ggx_light(vec3(0, 0, 1), vec3(0, 0, 1), vec3(0, 0, 1), vec3(0.5), vec3(0.04), 1.0).r",
            0.51,
        ),
        ("color", "tonemap_neutral(vec3(0.5, 0.3, 0.2)).r", 0.46),
        ("color", "tonemap_agx(vec3(0.18)).g", 0.215),
        ("color", "tonemap_filmic(vec3(0.18)).g", 0.267),
    ],
)
def test_the_library_gives_known_answers(window, library, expression, expected):
    assert glsl(f"{library}.glsl", expression)[0] == approx(expected, abs=0.003)
