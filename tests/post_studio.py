"""A renderer with plain boxes and painted walls, for pictures whose right answer is known."""

import microcosm64 as mc

from support import fragment, pixels

AHEAD = mc.Camera((0, 0, 5), fov_y=1.0)
ABOVE = mc.Camera((0, 2, 4), fov_y=0.8)
WRITES_DEPTH = mc.DrawState(depth_write=True)
SOLID = """#include <mesh.glsl>
    uniform mat4 model, before; out vec3 here, there;
    void main() {
        here = (model * vec4(vertex_position, 1)).xyz;
        there = (before * vec4(vertex_position, 1)).xyz;
        gl_Position = view_projection * vec4(here, 1);
    }"""
FLAT = """#include <view.glsl>
    uniform vec4 light; uniform float dimmable; in vec3 here, there;
    layout(location = 0) out vec4 color; layout(location = 1) out vec4 motion;
    void main() { color = light; motion = motion_of(here, there); motion.a *= dimmable; }"""


class Studio:
    def __init__(self, size=(128, 96), scale=100):
        self.renderer, self.output = mc.Renderer(size, scale), mc.Target(size)
        self._flat, self._box = (
            mc.Program(mc.Glsl(SOLID), mc.Glsl(FLAT)),
            mc.GpuMesh(mc.mesh.box(1)),
        )

    def shoot(self, draw, time=0.0, camera=AHEAD, begin=None, **settings):
        """Only the effects that are named are on."""
        post = mc.Post.off()
        for name, value in settings.items():
            setattr(post, name, value)
        self.renderer.begin(time, camera, **(begin or {}))
        draw()
        self.renderer.end(self.output, post)
        return pixels(self.output)[..., :3].astype(int)

    def box(self, place, half, light=(0.5, 0.5, 0.5, 1), before=None, turn=0.0, dimmable=1.0):
        model, earlier = (
            mc.Mat4.trs(p, mc.Quat.euler(0, 0, turn), half) for p in (place, before or place)
        )
        self._box.draw(self._flat, model=model, before=earlier, light=light, dimmable=dimmable)

    def painter(self, light, distance="5.0"):
        """Draws GLSL expressions of `p`, the pixel."""
        depth = f"gl_FragDepth = 200.0 * (1.0 - 0.05 / ({distance})) / 199.95;"
        program = mc.Program(
            fragment(f"ivec2 p = ivec2(gl_FragCoord.xy); color = vec4(vec3({light}), 1); {depth}")
        )
        return lambda: program.draw(self.renderer.scene, WRITES_DEPTH)


def light_of(picture):
    """Its red, as linear light."""
    return (picture[..., 0] / 255) ** 2.2
