layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec3 color;
layout(location = 3) in vec2 lighting;
layout(location = 4) in vec3 outward;
layout(location = 5) in vec4 toEdges;

uniform vec3 eye;
uniform mat4 projection;
uniform sampler2D lights;  // A texel for each sector.
uniform float wallContrast;

out vec3 fromEye;
out vec2 pictureAt;
flat out vec4 shade;
out vec4 edgeDistances;

// A wall with clear texels is drawn again as sky, and must have the same depth both times.
invariant gl_Position;

void main() {
    fromEye = position - eye;
    // Walls grow by a small part of a pixel, which closes the pinholes where a corner meets the middle of an edge.
    fromEye += outward * length(fromEye) * 0.00005;
    int sector = int(lighting.x);
    int row = textureSize(lights, 0).x;
    vec3 light = texelFetch(lights, ivec2(sector % row, sector / row), 0).rgb + wallContrast * lighting.y;
    shade = vec4(color * max(light, 0.0) / 255.0, 1.0);
    pictureAt = uv;
    edgeDistances = toEdges;
    gl_Position = projection * vec4(fromEye, 1.0);
}
