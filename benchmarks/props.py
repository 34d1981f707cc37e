"""A thousand moving boxes over a floor, in a sun. Usage: props.py FRAMES [WIDTH HEIGHT]

As a script it draws them with pygfx, in the environment that `make bench` sets up for that, and
writes raw RGBA. pygfx has its cheapest settings: one geometry and one material for all the boxes,
no sorting, no supersampling and no anti-aliasing.
"""

import sys
from math import atan, cos, degrees, pi, sin, sqrt, tan

SIZE, COUNT = (64, 36), 1000
EYE, FOV_Y, FAR = (0, 8, 11), 0.8, 60
SUN, SUNLIGHT, SKYLIGHT = (-0.6, 0.7, 0.4), 1.0, 0.1
BOX_HALF, BOX_COLOR = 0.1, (0.8, 0.2, 0.05)
FLOOR_SIDE, FLOOR_COLOR = 60, (0.5, 0.5, 0.5)
SHADOW_RADIUS, SHADOW_PX = 8, 1024  # pygfx's map has no other size


def places(time):
    for n in range(COUNT):
        angle, radius = n * 2.4 + time * (0.3 + n / 2000), 6 * sqrt(n / COUNT)
        yield radius * cos(angle), 0.9 + 0.6 * sin(n + time), radius * sin(angle)


def draw_with_pygfx(frames, size):
    import pygfx as gfx
    from rendercanvas.offscreen import RenderCanvas

    def material(color):
        srgb = gfx.Color.from_physical(*color)
        return gfx.MeshStandardMaterial(color=srgb, roughness=0.5, side="front")

    geometry, paint = gfx.box_geometry(*[2 * BOX_HALF] * 3), material(BOX_COLOR)
    boxes = [gfx.Mesh(geometry, paint) for _ in range(COUNT)]
    floor = gfx.Mesh(gfx.plane_geometry(FLOOR_SIDE, FLOOR_SIDE), material(FLOOR_COLOR))
    floor.local.euler_x, floor.receive_shadow = -pi / 2, True
    for box in boxes:
        box.cast_shadow = box.receive_shadow = True
    sun = gfx.DirectionalLight(intensity=pi * SUNLIGHT, cast_shadow=True)
    sun.local.position = SUN
    sun.shadow.camera.width = sun.shadow.camera.height = 2 * SHADOW_RADIUS
    sun.shadow.camera.depth_range = -3 * SHADOW_RADIUS, 3 * SHADOW_RADIUS
    scene = gfx.Scene().add(floor, *boxes, sun, gfx.AmbientLight(intensity=pi * SKYLIGHT))

    # Its field of view spans the mean of the picture's width and height.
    aspect = size[0] / size[1]
    fov = 2 * atan(tan(FOV_Y / 2) * (1 + aspect) / 2)
    camera = gfx.PerspectiveCamera(degrees(fov), aspect, depth_range=(0.05, FAR))
    camera.local.position = EYE
    camera.look_at((0, 0, 0))
    canvas = RenderCanvas(size=size, pixel_ratio=1)
    options = {"pixel_ratio": 1, "pixel_filter": "nearest", "ppaa": "none", "sort_objects": False}
    renderer = gfx.WgpuRenderer(canvas, **options)
    canvas.request_draw(lambda: renderer.render(scene, camera))
    for frame in range(frames):
        for box, place in zip(boxes, places(frame / 60), strict=True):
            box.local.position = place
        sys.stdout.buffer.write(canvas.draw().tobytes())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    frames, *size = map(int, sys.argv[1:])
    draw_with_pygfx(frames, size or SIZE)
