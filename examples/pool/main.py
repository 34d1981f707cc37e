"""Two passes: one draws the water's height into a target, and the next looks through it."""

import microcosm64 as mc


class Pool(mc.Scene):
    def load(self) -> None:
        self.heights = mc.Target((1, 1), "rgba32f")
        self.ripples = mc.Program("ripples.frag")
        self.tiles = mc.Program("tiles.frag")

    def draw(self, frame: mc.Frame) -> None:
        self.heights.resize(frame.size)
        self.ripples.draw(self.heights, time=frame.time, aspect=frame.aspect)
        self.tiles.draw(frame.target, heights=self.heights, aspect=frame.aspect)


show = mc.Show(Pool())
