"""Writes groove.mid, as a composer's own program would: python make_midi.py"""

from math import pi, sin
from pathlib import Path

from mido import Message, MetaMessage, MidiFile, MidiTrack

STEP, BARS = 120, 8  # a sixteenth's ticks
CHORDS = [(40, (55, 59, 62, 66)), (45, (55, 59, 61, 66))] * 3  # Em9, A13
CHORDS += [(36, (55, 59, 62, 64)), (35, (54, 57, 62, 63))]  # Cmaj9, B7#9
BASS = (0, 3, 0, 120), (3, 1, 12, 70), (6, 2, 7, 100), (8, 1, 10, 90), (10, 3, 12, 110)
TUNE = (64, 6, 71), (70, 2, 74), (72, 6, 76), (82, 2, 74), (84, 2, 71), (86, 8, 69)
TUNE += (96, 4, 67), (100, 2, 71), (102, 8, 74), (112, 4, 75), (116, 4, 71), (128, 12, 76)
DRUMS = {
    36: "X..x..x...X.....",
    38: "....X..o.o..X..o",
    42: "XoxoXoxoXoxoXo..",
    46: "." * 14 + "x.",
}


def track(name, channel, program, notes, controls=()):
    """Notes are (step, length, key, velocity), and controls are (step, message)."""
    events = [(0, Message("program_change", program=program)), *controls]
    for step, length, key, velocity in notes:
        step += 0.14 * (step % 2)  # swing
        events.append((step, Message("note_on", note=key, velocity=velocity)))
        events.append((step + 0.9 * length, Message("note_off", note=key)))
    made, last = MidiTrack([MetaMessage("track_name", name=name)]), 0
    for step, message in sorted(events, key=lambda event: event[0]):
        made.append(message.copy(channel=channel, time=round(step * STEP) - last))
        last = round(step * STEP)
    return made


def control(step, number, value):
    return step, Message("control_change", control=number, value=round(value))


bars = [(16 * bar, *chord) for bar, chord in enumerate(CHORDS)]
keys = [
    (start + step, length, key, velocity)
    for start, _, chord in bars
    for step, length, velocity in ((0, 3, 100), (6, 1, 70), (11, 4, 90))
    for key in chord
] + [(128, 12, key, 100) for key in CHORDS[0][1]]
bass = [(start + s, n, root + up, v) for start, root, _ in bars for s, n, up, v in BASS]
drums = [
    (16 * bar + step, 1, key, {"X": 120, "x": 90, "o": 45}[hit])
    for bar in range(BARS)
    for key, pattern in DRUMS.items()
    for step, hit in enumerate(pattern)
    if hit != "."
] + [(step, 1, key, 110) for step in (64, 128) for key in (36, 49)[step < 128 :]]
brightness = [
    control(step, 74, 70 - 55 * sin(pi / 2 + step * pi / 32)) for step in range(0, 128, 2)
]
scoops = [
    (step + n / 4, Message("pitchwheel", pitch=-2048 * (4 - n)))
    for step in (72, 102, 128)
    for n in range(5)
]

file = MidiFile(ticks_per_beat=4 * STEP)
file.tracks += [
    MidiTrack(
        [
            MetaMessage("set_tempo", tempo=600_000),
            MetaMessage("marker", text="verse"),
            MetaMessage("marker", text="tune", time=64 * STEP),
        ]
    ),
    track("Keys", 0, 4, keys, [control(0, 10, 44), *brightness]),
    track("Bass", 1, 33, [*bass, (128, 12, 40, 120)], [control(0, 91, 0)]),
    track("Sax", 2, 65, [(*note, 110) for note in TUNE], [control(0, 10, 80), *scoops]),
    track("Drums", 9, 0, drums, [control(0, 91, 12)]),
]
file.save(Path(__file__).with_name("groove.mid"))
