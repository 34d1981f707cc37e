"""A compute program places fireflies in a storage block, and a pass draws their light."""

import microcosm64 as mc

COUNT = 128

SWARM = mc.StorageBlock("Swarm", f"vec2 place[{COUNT}]; float size[{COUNT}]; vec3 light[{COUNT}];")
FLY = mc.ComputeProgram("fly.comp", blocks=[SWARM])
SHINE = mc.Program("shine.frag", blocks=[SWARM])


def draw(frame: mc.Frame) -> None:
    FLY.dispatch(COUNT // 32, time=frame.time)
    SHINE.draw(frame.target, aspect=frame.aspect)


show = mc.Show(draw, aspect=16 / 9)
