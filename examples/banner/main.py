"""A picture as a texture, through `@baked`. For a file, return `tools.read_image("photo.jpg")`."""

import microcosm64 as mc


@mc.baked
def lettering() -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("L", (1024, 512))
    pen = ImageDraw.Draw(image)
    pen.rectangle((24, 24, 1000, 488), outline=255, width=10)
    pen.text((512, 256), "HELLO", 255, ImageFont.load_default(250), "mm", stroke_width=5)
    return image.tobytes("raw", "L", 0, -1)  # the bottom row first


CLOTH = mc.Material(roughness=0.55, two_sided=True, vertex="banner.vert", fragment="banner.frag")
CLOTH.translucency = 0.4
CLOTH.uniforms["lettering"] = mc.Texture((1024, 512), "r8", lettering(), filter="mipmap")
POLE = mc.mesh.cylinder(0.035, 8).append(mc.mesh.icosphere(0.08), mc.Mat4.translation((0, 4, 0)))
PROPS = [
    mc.Prop(mc.GpuMesh(mc.mesh.plane(1, subdivisions=80)), CLOTH),
    mc.Prop(
        mc.GpuMesh(POLE),
        mc.Material((1, 0.7, 0.3), metallic=1, roughness=0.3),
        mc.Mat4.translation((-1.62, -3.05, 0)),
    ),
]
DAY = mc.Daylight((-0.5, 0.45, -0.7), clouds=0.5, shadow=mc.SunShadow(2.5))


def draw(frame: mc.Frame) -> None:
    frame.look(mc.Camera(position=(0.8, -1.9, 3.8), target=(0, 0.05, 0), fov_y=0.62))
    CLOTH.uniforms["time"] = frame.time, frame.time - frame.delta
    DAY.draw(frame, PROPS)


show = mc.Show(draw, aspect=16 / 9)
