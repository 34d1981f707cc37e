"""A pendulum wave at dusk: each lantern sounds its own note as it skims the lake."""

from itertools import pairwise
from math import cos, pi, sin

import microcosm64 as mc
from microcosm64 import effects, instruments

COUNT, CYCLE_S = 15, 32  # The lanterns are back in step after one cycle.
GAPS_S = [CYCLE_S / (14 + n) for n in range(COUNT)]  # A lantern skims the water once in each gap.
LENGTHS = [9.81 * (gap / pi) ** 2 for gap in GAPS_S]
PIVOTS = [mc.Vec3(0.6 * (n - 7), length + 0.2, 0) for n, length in enumerate(LENGTHS)]
COLORS = [mc.Vec3(1, 0.07 + 0.5 * (n / COUNT) ** 1.5, 0.03 + 0.004 * n) for n in range(COUNT)]


def chime(n: int) -> mc.Part:
    pitch = 57 + 12 * (n // 5) + (0, 2, 5, 7, 9)[n % 5]  # A pentatonic scale, from A3 up.
    notes = [mc.Note(k * GAPS_S[n], 1.5, pitch, 0.7 - 0.02 * n) for k in range(15 + n)]
    return mc.Part(instruments.KALIMBA, notes=notes, pan=(n - 7) / 9, reverb=0.5)


parts = {f"lantern {n}": chime(n) for n in range(COUNT)}
parts["pad"] = mc.Part(instruments.STRINGS, {"swing": "*"}, pitch="D3", gain_db=-10, reverb=0.6)
parts["bass"] = mc.Part(instruments.SUB, {"swing": "r"}, pitch="D2", gain_db=-14)
song = mc.Song(
    mc.Score(bpm=60, sections={"swing": 8, "rest": 1}),
    parts,
    chords={"swing": "D D Bm7 Bm7 Gmaj7 Gmaj7 Asus4 Asus4"},
    reverb=effects.HALL.replace(decay_s=4),
)

BALL, ROD = mc.GpuMesh(mc.mesh.icosphere(0.2)), mc.GpuMesh(mc.mesh.cylinder(1, 1))
BRASS = mc.Material((0.5, 0.3, 0.12), roughness=0.35, metallic=1)
PAPERS = [mc.Material(color, surface="paper.glsl") for color in COLORS]
WATER = mc.Material((0, 0.004, 0.01), roughness=0.04, reflections=mc.Mirror(), surface="lake.glsl")
LAKE = mc.Prop(mc.GpuMesh(mc.mesh.plane(2000)), WATER)
world = mc.World([], mc.Sky((-0.5, -0.011, -1)))


def rod(start: mc.Vec3, end: mc.Vec3, radius: float) -> mc.Prop:
    turn, size = mc.Quat.between((0, 1, 0), end - start), (radius, start.distance(end), radius)
    return mc.Prop(ROD, BRASS, mc.Mat4.trs(start.lerp(end, 0.5), turn, size))


BEAM = [mc.Vec3(-5.6, -0.1, 0), *PIVOTS, mc.Vec3(4.8, 1.42, 0), mc.Vec3(5, -0.1, 0)]
FRAME = [rod(start, end, 0.035) for start, end in pairwise(BEAM)]


def draw(frame: mc.Frame) -> None:
    orbit = 1.1 - 0.9 * mc.ease.in_out_sine(frame.phase)
    eye = 0.8 + 8 * sin(orbit), 1.8, 10.5 * cos(orbit) - 0.5
    frame.look(mc.Camera(eye, (0.5, 1.3, 0), fov_y=0.78, far=900))
    ages = [min(song.since(f"lantern {n}", frame.time), 9) for n in range(COUNT)]
    WATER.uniforms.update(ages=ages, colors=COLORS, time=frame.time)
    props = [LAKE, *FRAME]
    for n, pivot in enumerate(PIVOTS):
        reach = 1.2 * mc.smoothstep(CYCLE_S + 1, CYCLE_S - 3, frame.time) / LENGTHS[n] ** 0.7
        angle = reach * sin(pi * frame.time / GAPS_S[n])
        bob = pivot + mc.Vec3(0, -cos(angle), sin(angle)) * LENGTHS[n]
        PAPERS[n].emission = COLORS[n] * (2 + 16 * frame.pulse(f"lantern {n}", 1.5))
        props += [mc.Prop(BALL, PAPERS[n], mc.Mat4.translation(bob)), rod(bob, pivot, 0.011)]
    frame.post.bloom, frame.post.fade = 0.25, mc.smoothstep(36, 33.5, frame.time)
    world.draw(frame, props)


show = mc.Show(draw, music=song, aspect=16 / 9)
