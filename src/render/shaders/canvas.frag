in vec2 pictureAt;
in vec4 shade;

uniform sampler2D picture;

out vec4 result;

void main() { result = texture(picture, pictureAt) * shade; }
