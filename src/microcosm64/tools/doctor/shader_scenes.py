"""Scenes that each try one part of how a Shadertoy is drawn and filmed."""

import numpy as np

import microcosm64 as mc
from microcosm64.tools.doctor.trial import Picture, Trial, channels, film, pixel_centres

SIDE = 64
X, Y = pixel_centres(SIDE)
U, V = X / SIDE, Y / SIDE


def dialect(trial: Trial) -> None:
    """What WebGL defines and OpenGL does not: variables start at zero, and `pow` takes x < 0."""
    code = """void mainImage(out vec4 color, in vec2 pixel) {
        float x = 2.0 * pixel.x / iResolution.x - 1.0, sum;
        for (float n; n < 4.0; n++) sum += 0.125;
        color = vec4(pow(x, 2.0), 0.5 + 0.5 * pow(x, 3.0), sum, 1.0);
    }"""
    x = 2 * U - 1
    found = film(mc.ShaderScene(mc.Glsl(code)), SIDE)
    trial.compare("pow and unset variables", found, channels(x**2, 0.5 + 0.5 * x**3, 0.5), 0.001)


def buffers(trial: Trial) -> None:
    """A buffer that reads its own last frame."""
    found = film(mc.Shadertoy("toys/feedback"), SIDE, frames=9)
    trial.compare("the ninth frame", found, channels(np.roll(U, 8, axis=1), V, 9 / 16), 0.02)


def cubemap(trial: Trial) -> None:
    """Each texel holds its own direction, so a face that is misplaced or turned shows."""
    around, up = 2 * np.pi * (U - 0.5), np.pi * (V - 0.5)
    direction = channels(np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up))
    trial.compare("directions", film(mc.Shadertoy("toys/cube"), SIDE), 0.5 + 0.5 * direction, 0.005)


def bloom(trial: Trial) -> None:
    """The glow of a bright half of the picture, then the tone map and gamma."""
    code = """void mainImage(out vec4 color, in vec2 pixel) {
        color = vec4(pixel.x < 32.0 ? 2.0 : 0.1);
    }"""
    bloom = mc.Bloom(strength=0.5, threshold=1, rounds=2)
    found = film(mc.ShaderScene(mc.Glsl(code), hdr=True, bloom=bloom), SIDE)
    weights = np.array([66, 220, 495, 792, 924, 792, 495, 220, 66]) / 4070
    glow = (np.arange(SIDE // 2) < SIDE // 4) / 1.5  # 1 over the threshold, through the knee
    for _ in range(bloom.rounds):
        glow = np.convolve(np.pad(glow, 4, "edge"), weights, "valid")
    glow = np.interp(X, np.arange(1, SIDE, 2), glow)
    wanted = aces(np.where(X < 32, 2, 0.1) + bloom.strength * glow) ** (1 / 2.2)
    # The first round filters before its threshold, which dims the texels at the very edge.
    trial.compare("light and glow", found, wanted, 0.03)

    code = """void mainImage(out vec4 color, in vec2 pixel) {
        color = vec4(pixel.x < 32.0 ? uintBitsToFloat(0x7F800000u) : 0.0);
    }"""
    found = film(mc.ShaderScene(mc.Glsl(code), hdr=True, bloom=bloom), SIDE)
    trial.expect("infinite light, and its glow 4 pixels off", found[32, [16, 36], 0], (1, 1), 0.005)


def samples(trial: Trial) -> None:
    """With `--samples`, a pixel is the share of it that is covered."""
    code = """void mainImage(out vec4 color, in vec2 pixel) {
        color = vec4(lessThan(pixel, vec2(20.25, 40.75)), 0.5, 1.0);
    }"""
    found = film(mc.ShaderScene(mc.Glsl(code)), SIDE, samples=16)
    covered = np.clip(channels(20.25 - X, 40.75 - Y, 0) + 0.5, 0, 1)
    trial.compare("coverage", found, covered, 0.002)


def aces(light: Picture) -> Picture:
    """Narkowicz's fit of the ACES curve."""
    return np.minimum(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 1)
