// Dark corners and a little grain, as on old film. The player's PostEffect names this file.
vec4 effect(vec2 uv) {
    vec2 fromMiddle = uv - 0.5;
    float vignette = 1.0 - 1.3 * dot(fromMiddle, fromMiddle);
    float grain = fract(52.98 * fract(dot(uv * size, vec2(0.0671, 0.00584)) + 7.3 * fract(time))) - 0.5;
    return vec4(colorAt(uv).rgb * vignette + 0.02 * grain, 1.0);
}
