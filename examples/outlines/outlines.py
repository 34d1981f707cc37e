"""A post effect in one file: ink lines where the depth jumps or bends."""

import microcosm64 as mc

INK = mc.Program(
    mc.Glsl("""
    #include <post.glsl>
    uniform float reach_px;
    void main() {
        // Over a flat surface 1 / depth is linear, so it bends only at an edge or a crease.
        vec2 reach = reach_px / vec2(textureSize(depth_map, 0));
        vec2 x = vec2(reach.x, 0.0), y = vec2(0.0, reach.y);
        vec2 p = clamp(uv, 1.5 * reach, 1.0 - 1.5 * reach);
        vec4 around = vec4(depth_at(p - x), depth_at(p + x), depth_at(p - y), depth_at(p + y));
        float bend = abs(dot(depth_at(p) / around, vec4(0.25)) - 1.0) / reach.y;
        color = texture(color_map, uv) * (1.0 - 0.9 * smoothstep(0.12, 0.2, bend));
    }""")
)


class Outlines(mc.PostEffect):
    stage = "display"  # after the tone map, and before the TAA, which smooths the lines

    def draw(self, frame: mc.PostFrame, post: mc.Post) -> None:
        frame.apply(INK, reach_px=max(round(frame.color.size[1] / 400), 1))
