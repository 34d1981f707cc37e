"""A plain view of the score: its notes scroll past a line, and light up as they sound."""

import colorsys
from array import array

import microcosm64 as mc

DRUM_LANES = "kick", "snare", "clap", "hat", "open_hat", "crash", "shaker", "splash"
UNSEEN = "riser", "insects", "surf", "snort"


class Overview(mc.Scene):
    def __init__(self, song: mc.Song) -> None:
        self.song = song

    def load(self) -> None:
        score, notes = self.song.score, array("f")
        assert score
        for number, part in enumerate(self.song.parts):
            color = colorsys.hsv_to_rgb(number * 0.382 % 1, 0.65, 1)
            for time, length, pitch, velocity in () if part in UNSEEN else self.song.notes(part):
                if part in DRUM_LANES:
                    pitch, length = 10 + 2 * DRUM_LANES.index(part), 0.08
                notes.extend((time, length, pitch, velocity, *color, 0))
        block = mc.StorageBlock("Notes", f"vec4 notes[{len(notes) // 4}];")
        block["notes"] = notes
        self.bars = mc.GpuMesh.procedural(len(notes) // 8 * 6)
        self.ink = mc.Program("note.vert", "note.frag", blocks=[block])
        self.paper = mc.Program("paper.frag", defines=score.defines)

    def draw(self, frame: mc.Frame) -> None:
        self.paper.draw(frame.target, time=frame.time, kick=frame.pulse("kick"))
        self.bars.draw(self.ink, mc.DrawState(blend="add"), time=frame.time)
