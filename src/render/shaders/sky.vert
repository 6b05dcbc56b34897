out vec2 screen;  // From -1 to 1, with y up.

void main() {
    // One triangle that covers the screen.
    screen = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    gl_Position = vec4(screen, 0.0, 1.0);
}
