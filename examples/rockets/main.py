"""A glTF model with its own textures and animation, and a light that follows one of its nodes."""

import microcosm64 as mc

ride = mc.Model("ride.glb", bits=12)
ride.materials["brass"].roughness = 0.2
TABLE = mc.Prop(mc.GpuMesh(mc.mesh.plane(60)), mc.Material((0.02, 0.07, 0.12), roughness=0.7))

key = mc.SpotLight(
    (-3.5, 5, 5), (105, 92, 75), target=(0, 0.8, 0), angle=0.5, radius=0.3, shadow=True
)
exhaust = mc.PointLight((0, 0, 0), (0.6, 0.2, 0.03))
world = mc.World([key, exhaust], environment=(0.3, 0.25, 0.28))


def draw(frame: mc.Frame) -> None:
    frame.look(mc.Camera((0, 3.4, 6.6), (0, 1.1, 0), fov_y=0.47, far=40))
    frame.post.occlusion, frame.post.occlusion_radius = 1, 0.4
    exhaust.position = ride.node("rocket 1", frame.time).point((0, -0.7, 0))
    world.draw(frame, [TABLE, *ride.props(frame.time)])


show = mc.Show(draw, duration=ride.duration)
