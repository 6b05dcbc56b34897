layout(location = 0) in vec3 position;  // Pixels from the top left.
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;

uniform vec3 size;

out vec2 pictureAt;
out vec4 shade;

void main() {
    pictureAt = uv;
    shade = vec4(color.rgb, 1.0) * clamp(color.a, 0.0, 1.0);
    gl_Position = vec4((position.xy / size.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
