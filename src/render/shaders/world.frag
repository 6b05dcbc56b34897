in vec3 fromEye;
in vec2 pictureAt;
in vec4 shade;
in vec4 edgeDistances;

uniform sampler2D picture;
uniform vec3 fade;  // Start, end, and the brightness at the end.
uniform bool blends;

out vec4 result;

const float cutOutBelow = 0.1;
const float edgeShadowReach = 12.0;
const float edgeShadowDepth = 0.28;

void main() {
    vec4 texel = texture(picture, pictureAt);
    if (texel.a < (blends ? 0.002 : cutOutBelow)) discard;

    float nearestEdge = min(min(edgeDistances.x, edgeDistances.y), min(edgeDistances.z, edgeDistances.w));
    float light = mix(1.0 - edgeShadowDepth, 1.0, smoothstep(0.0, edgeShadowReach, nearestEdge));
    light *= mix(1.0, fade.z, smoothstep(fade.x, fade.y, length(fromEye)));

    // Pictures are stored multiplied by their alpha.
    vec3 lit = texel.rgb * shade.rgb * light;
    result = blends ? vec4(lit, texel.a) * clamp(shade.a, 0.0, 1.0) : vec4(lit / texel.a, 1.0);
}
