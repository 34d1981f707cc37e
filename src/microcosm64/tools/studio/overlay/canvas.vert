layout(location = 0) in vec2 position_px;  // from the top left
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;

uniform vec2 size_px;

out vec2 uv;
out vec4 tint;

void main() {
    uv = vertex_uv;
    tint = vertex_color;
    gl_Position = vec4((position_px / size_px - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
