layout(location = 0) in vec2 place_px;  // from the top left
layout(location = 1) in vec2 place_uv;
layout(location = 2) in vec4 paint;

uniform vec2 size_px;

out vec2 uv;
out vec4 tint;

void main() {
    uv = place_uv;
    tint = paint;
    gl_Position = vec4((place_px / size_px - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
