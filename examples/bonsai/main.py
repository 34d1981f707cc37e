"""A red tree in a bowl. Every shape and texture is made from a few numbers."""

from math import cos, sin, tau

import microcosm64 as mc
from microcosm64 import mesh

FOOT = [(0, 0), (0.5, 0), (0.5, 0), (0.5, 0.06)]
BOWL = [*FOOT, (0.5, 0.06), (0.88, 0.2), (1, 0.42), (0.95, 0.44), (0.8, 0.3)]
RING = [mc.Vec3(cos(n / 16 * tau), sin(n / 16 * tau), 0) for n in range(16)]
SLAB = [(2.3 * x, 1.4 * y) for x, y, _ in RING[1::2]]
LAID_FLAT = mc.Mat4.rotation((1, 0, 0), tau / 4)

LEAF = mc.Material((0.6, 0.06, 0.01), roughness=0.6, translucency=0.5, two_sided=True)
MOSS = mc.Material((0.045, 0.08, 0.01), roughness=1)
BRASS = mc.Material((0.9, 0.6, 0.25), roughness=0.3, metallic=1)
SLATE = mc.Material((0.02, 0.022, 0.025), roughness=0.35)

KEY = mc.SpotLight((-4, 6, 4), (110, 92, 70), target=(0, 1, 0), angle=0.5, shadow=True)
RIM = mc.SpotLight((3, 5, -4), (130, 110, 90), target=(0, 1, 0), angle=0.5, shadow=True)
WORLD = mc.World([KEY, RIM], (0.03, 0.045, 0.06), mc.Fog(0.02))


def prop(shape: mc.Mesh, material: mc.Material, *place: float) -> mc.Prop:
    return mc.Prop(mc.GpuMesh(shape), material, mc.Mat4.translation(place))


class Bonsai(mc.Scene):
    def load(self) -> None:
        furrows = mc.bake_maps("grain.glsl", 256, plates=(14, 5), crack=0.4, depth=0.01)
        crackle = mc.bake_maps("grain.glsl", 256, plates=(9, 9), crack=0.06, depth=0.0005)
        bark = mc.Material((0.17, 0.11, 0.07), roughness=1, **furrows)
        glaze = mc.Material((0.08, 0.3, 0.28), clearcoat=1, triplanar=True, **crackle)
        stone = mc.Material((0.16, 0.16, 0.17), roughness=1, triplanar=True, map_scale=2, **crackle)

        wood, leaves = mesh.tree(
            1.35, (7, 6, 5), seed=5, radius=0.15, bare=0.4, reach=0.85, angle=1.3, lift=0.1,
            gnarl=0.9, taper=0.8, leaves=18, leaf_size=0.08,
        )  # fmt: skip
        mound = mesh.cone(1.35, 0.4, 8).smooth(3).displace(0.05, 4)
        rock = mc.DistanceField("rock.glsl", (0.5, 0.65, 0.5)).to_mesh(0.02)
        slab = mesh.extrude([SLAB], 0.16, bevel=0.04).transform(LAID_FLAT)
        hoop = mesh.sweep(mc.Spline([1.8 * point for point in RING], loop=True), 0.025)
        tufts = mc.GpuMesh(mesh.cone(0.012, 0.07, 3))
        tufts.set_instances(mc.scatter(mound, 5000, size=(0.4, 1), density=lambda _, n: n.y))
        self.props = [
            prop(wood, bark, -0.3, 0.42, 0),
            prop(leaves, LEAF, -0.3, 0.42, 0),
            prop(mesh.lathe(BOWL, steps=6), glaze, -0.3, 0, 0),
            prop(mound, MOSS, -0.3, 0.5, 0),
            prop(rock, stone, 1.35, 0.65, 0.3),
            prop(hoop, BRASS, 0, 1.6, -0.9),
            prop(slab, SLATE, 0, -0.08, 0),
            prop(mesh.plane(200), SLATE, 0, -0.16, 0),
            mc.Prop(tufts, MOSS, mc.Mat4.translation((-0.3, 0.5, 0))),
        ]

    def draw(self, frame: mc.Frame) -> None:
        turn = 0.4 * sin(0.2 * frame.time)
        frame.look(mc.Camera((8 * sin(turn), 1.9, 8 * cos(turn)), (0, 1.45, 0), fov_y=0.5))
        frame.post.occlusion = 1.0
        WORLD.draw(frame, self.props)


show = mc.Show(Bonsai(), aspect=16 / 9)
