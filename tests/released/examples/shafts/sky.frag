#include <sky.glsl>
#include <view.glsl>

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(0.6 * sky_radiance(view_ray(uv)), 1.0);
    gl_FragDepth = 1.0;  // so it shows only where nothing else is
}
