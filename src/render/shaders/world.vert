layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 outward;
layout(location = 4) in vec4 toEdges;

uniform mat4 placement;  // To world axes, with the eye at the origin.
uniform mat4 projection;
uniform vec4 tint;

out vec3 fromEye;
out vec2 pictureAt;
out vec4 shade;
out vec4 edgeDistances;

void main() {
    fromEye = (placement * vec4(position, 1.0)).xyz;
    // Walls grow by a small part of a pixel, which closes the pinholes where a corner meets the middle of an edge.
    fromEye += outward * length(fromEye) * 0.00005;
    pictureAt = uv;
    shade = color * tint;
    edgeDistances = toEdges;
    gl_Position = projection * vec4(fromEye, 1.0);
}
