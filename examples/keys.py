"""A picture that reads its song: a ball lands on each key as it is played, and lights it up."""

from itertools import pairwise
from math import cos, exp

import microcosm64 as mc
from microcosm64 import instruments as kit

SCALE = [mc.pitch_of(name) for name in "C4 D4 E4 G4 A4 C5 D5 E5 G5".split()]
TUNE = (
    "C4 E4 G4 C5 - A4 G4 E4 | A4 C5 E5 - D5 C5 A4 - | G4 A4 C5 D5 G5 - E5 D5 | C5 G4 D4 - E4 D4 - ."
)
song = mc.Song(
    mc.Score(bpm=96, sections={"round": 8}),
    chords={"round": "C Am F G"},
    parts={
        "tune": mc.Part(kit.KALIMBA, {"round": TUNE}, reverb=0.3, delay=0.2, gain_db=5),
        "harp": mc.Part(kit.HARP, {"round": "r.v?R"}, pitch="F2", reverb=0.3),
    },
)

KEY, BALL = mc.GpuMesh(mc.mesh.rounded_box((0.2, 0.07, 1), 0.5)), mc.GpuMesh(mc.mesh.icosphere(0.2))
POLISH = mc.Material((0.1, 0.11, 0.15), roughness=0.2, reflections=mc.Mirror())
FLOOR = mc.Prop(mc.GpuMesh(mc.mesh.plane(200)), POLISH)
PEARL = mc.Material((0.9, 0.85, 0.8), roughness=0.15)
SPOT = mc.SpotLight((-3, 5, -1), (26, 21, 15), angle=0.45, softness=0.6, shadow=True, radius=0.3)
LAMPS = [mc.PointLight((0.5 * n - 2, 0.5, 0.5), (0, 0, 0), radius=0.3) for n in range(len(SCALE))]
STAGE = mc.World([SPOT, *LAMPS], environment=(0.01, 0.012, 0.03))


def across(pitch: float) -> float:
    return 0.5 * SCALE.index(pitch) - 2


def draw(frame: mc.Frame) -> None:
    frame.look(mc.Camera((2.2 * cos(0.2 * frame.time), 2.4, 4.6), (0, 0.35, 0), fov_y=0.62))
    frame.post.occlusion, frame.post.bloom, now, props = 1.0, 0.2, frame.show_time, [FLOOR]
    notes = song.notes("tune")
    for index, pitch in enumerate(SCALE):
        ring = sum(exp(3 * (n.time - now)) for n in notes if n.pitch == pitch and n.time <= now)
        color = mc.Vec3(*(0.42 + 0.4 * cos(0.7 * index + shift) for shift in (0, 4.2, 2.1)))
        paint = mc.Material(color * 0.7, roughness=0.25, emission=color * 2 * ring)
        LAMPS[index].color = color * 0.4 * ring
        place = mc.Mat4.trs((across(pitch), 0.2 - 0.08 * ring, 0), scale=(1, 1, 1.1 - index / 16))
        props.append(mc.Prop(KEY, paint, place))
    # The song is data, so the ball knows where its next note is.
    last, coming = next((pair for pair in pairwise(notes) if now < pair[1].time), notes[-2:])
    flight = mc.phase(now, last.time, coming.time - last.time)
    height = 0.45 + 8 * (coming.time - last.time) * flight * (1 - flight)
    place = mc.lerp(across(last.pitch), across(coming.pitch), flight), height, 0
    STAGE.draw(frame, [*props, mc.Prop(BALL, PEARL, mc.Mat4.translation(place))])


show = mc.Show(draw, music=song, aspect=16 / 9)
