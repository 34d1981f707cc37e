"""What stands on the sand."""

from array import array
from bisect import bisect

import microcosm64 as mc

from ..common.act import Act, Thing
from . import animals
from .story import BLOB, PREDATOR, view

PATH_POINTS, ACROSS, ALONG = 1200, 25, 115
SIGHT, LEAD = 23, 12
"""Along z, nothing shows further than SIGHT from a point that is LEAD ahead of the eye."""


class Seabed:
    def __init__(self, act: Act) -> None:
        paths = array("f")
        for story in (step * 0.26 for step in range(PATH_POINTS // 3)):
            paths.extend((*BLOB.at(story), 0.6, *view(story)[:3], 0.7, *PREDATOR.at(story), 1.3))
        act.set_sites(paths)
        cells = mc.Target((ACROSS, ALONG), "rgba32f")
        act.program(["sea/scatter.frag"]).draw(cells, **act.shared)
        found = cells.color.read()
        sites = [found[at : at + 4] for at in range(0, len(found), 4)]

        grid = mc.GpuMesh.grid
        self._kinds = []
        packed = array("f")
        for kind, (file, mesh, parts) in enumerate(
            (
                ("sea/boulder.glsl", grid(26, 15), 1),
                ("sea/weed.glsl", grid(1, 7), 20),
                ("sea/coral.glsl", grid(13, 7), 24),
                ("sea/crab.glsl", animals.crab(), 1),
            )
        ):
            # From the far end of the story to its start, so that those in sight are a range.
            own = [[x, y, z, w - 8 * kind] for x, y, z, w in sites if 0 < w - 8 * kind < 8]
            own.sort(key=lambda site: site[2])
            thing = Thing(act, file, mesh, len(own) * parts)
            self._kinds.append((thing, parts, len(packed) // 4, [site[2] for site in own]))
            for site in own:
                packed.extend(site)
        act.set_sites(packed)

    def in_sight(self, eye: mc.Vec3, target: mc.Vec3) -> list[Thing]:
        z = eye.z + LEAD * ((target - eye) * (1, 0, 1)).normalized().z
        for thing, parts, first, places in self._kinds:
            start, end = (parts * (first + bisect(places, z + way)) for way in (-SIGHT, SIGHT))
            thing.shown = range(start, end)
        return [kind[0] for kind in self._kinds]
