// Options: CUT_OUT or BLENDED, EDGE_SHADOWS, and EVEN_SHADE for triangles of one colour.
// A shader that may discard is slower even where it does not.

in vec3 fromEye;
in vec2 pictureAt;
#ifdef EVEN_SHADE
flat
#endif
in vec4 shade;
#ifdef EDGE_SHADOWS
in vec4 edgeDistances;
#endif

uniform sampler2D picture;
uniform vec3 fade;  // The start, one over the length, and the brightness at the end.
uniform float edgeShadow;

out vec4 result;

const float cutOutBelow = 0.1;
const float edgeShadowReach = 12.0;

void main() {
    float light = mix(1.0, fade.z, smoothstep(0.0, 1.0, (length(fromEye) - fade.x) * fade.y));
#ifdef EDGE_SHADOWS
    float nearestEdge = min(min(edgeDistances.x, edgeDistances.y), min(edgeDistances.z, edgeDistances.w));
    light *= mix(1.0 - edgeShadow, 1.0, smoothstep(0.0, edgeShadowReach, nearestEdge));
#endif

    // Pictures are stored multiplied by their alpha.
    vec4 texel = texture(picture, pictureAt);
    vec3 lit = texel.rgb * shade.rgb * light;
#if defined(BLENDED)
    result = vec4(lit, texel.a) * clamp(shade.a, 0.0, 1.0);
#elif defined(CUT_OUT)
    if (texel.a < cutOutBelow) discard;
    result = vec4(lit / texel.a, 1.0);
#else
    result = vec4(lit, 1.0);
#endif
}
