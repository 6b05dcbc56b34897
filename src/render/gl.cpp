#include "gl.hpp"

#include <alcove/core/assert.hpp>
#include <alcove/core/files.hpp>

#include <algorithm>
#include <sstream>

namespace alcove {
std::span<const EmbeddedFile> shaderFiles();
}

namespace alcove::render {
namespace {

#ifdef __EMSCRIPTEN__
constexpr const char* shaderDialect =
    "#version 300 es\nprecision highp float; precision highp int; precision highp sampler2D;\n";
#else
constexpr const char* shaderDialect = "#version 330 core\n";
#endif

std::string sourceOf(const std::string& file, const std::string& options) {
    std::string source = shaderDialect;
    if (file.ends_with(".vert")) source += "#define VERTEX_SHADER\n";
    std::istringstream words(options);
    for (std::string word; words >> word;) source += "#define " + word + "\n";
    return source + shaderText(file);
}

void attach(GLuint program, GLenum stage, const std::string& source) {
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) throw ShaderError(log.data());
}

std::vector<assets::Pixel> premultiplied(std::vector<assets::Pixel> pixels) {
    for (assets::Pixel& pixel : pixels) pixel = assets::Pixel((glm::ivec3(pixel) * int{pixel.a} + 127) / 255, pixel.a);
    return pixels;
}

std::vector<assets::Pixel> solidOrClear(std::vector<assets::Pixel> pixels, float cutoff) {
    for (assets::Pixel& pixel : pixels) pixel.a = static_cast<float>(pixel.a) / 255 >= cutoff ? 255 : 0;
    return pixels;
}

std::pair<Vec2, Vec2> paintedPartOf(const assets::Image& image) {
    glm::ivec2 first(image.width, image.height);
    glm::ivec2 last(0);
    auto pixel = image.pixels.begin();
    for (glm::ivec2 at(0); at.y < image.height; ++at.y) {
        for (at.x = 0; at.x < image.width; ++at.x, ++pixel) {
            if (pixel->a == 0) continue;
            first = glm::min(first, at);
            last = glm::max(last, at + 1);
        }
    }
    return {Vec2(glm::min(first, last)), Vec2(last)};
}

}  // namespace

std::string shaderText(std::string_view file) {
    const auto found = std::ranges::find(shaderFiles(), file, &EmbeddedFile::path);
    ALCOVE_ASSERT(found != shaderFiles().end());
    std::string text(found->bytes);
    constexpr std::string_view directive = "#include \"";
    for (std::size_t at = text.find(directive); at != std::string::npos; at = text.find(directive, at)) {
        const std::size_t name = at + directive.size();
        const std::size_t end = text.find('"', name);
        text.replace(at, end + 1 - at, shaderText(text.substr(name, end - name)));
    }
    return text;
}

// Delegating has the destructor run if this throws.
Program::Program(const Sources& sources) : Program() {
    attach(name_, GL_VERTEX_SHADER, sources.vertex);
    attach(name_, GL_FRAGMENT_SHADER, sources.fragment);
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    std::array<char, 1024> log{};
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    if (linked == 0) throw ShaderError(log.data());
}

Program::Program(const std::string& vertexShader, const std::string& fragmentShader, const std::string& options) try
    : Program(Sources{sourceOf(vertexShader + ".vert", options), sourceOf(fragmentShader + ".frag", options)}) {
} catch (const ShaderError& error) {
    throw InputError("the graphics driver refused the shaders " + vertexShader + " and " + fragmentShader + ": " +
                     error.what());
}

Texture::Texture(const assets::Image& image, bool hasMipmaps, std::optional<float> cutoff)
    : size_(image.width, image.height),
      isOpaque_(cutoff == 0 || std::ranges::all_of(image.pixels, [](assets::Pixel pixel) { return pixel.a == 255; })),
      paintedPart_(isOpaque_ ? std::pair(Vec2(0), Vec2(size_)) : paintedPartOf(image)) {
    bind();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 premultiplied(cutoff ? solidOrClear(image.pixels, *cutoff) : image.pixels).data());
    hasMipmaps ? glGenerateMipmap(GL_TEXTURE_2D) : glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    // Seen from nearby, the edge of a cut-out is smoother with the alpha that it was painted with.
    if (cutoff && !isOpaque_) paste(image, 0, 0);
}

void Texture::bind(GLuint unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
}

void Texture::bindWithGlow() const {
    if (glow) glow->bind(glowUnit);
    bind();
}

void Texture::paste(const assets::Image& image, int x, int y) const {
    if (image.pixels.empty()) return;  // WebGL takes that for a mistake.
    bind();
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    premultiplied(image.pixels).data());
}

void Table::bind() const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLuint>(unit_));
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glBindSampler(static_cast<GLuint>(unit_), 0);
}

void Table::store(glm::ivec2 size, const void* texels) {
    const bool isWhole = format_ == GL_RGBA32UI;
    const GLenum channels = isWhole ? GL_RGBA_INTEGER : GL_RGBA;
    const GLenum type = isWhole ? GL_UNSIGNED_INT : GL_FLOAT;
    bind();
    if (std::exchange(size_, size) == size)
        return glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.x, size.y, channels, type, texels);
    glTexImage2D(GL_TEXTURE_2D, 0, format_, size.x, size.y, 0, channels, type, texels);
    sampleUnwrapped(GL_TEXTURE_2D, format_ == GL_RGBA16F ? GL_LINEAR : GL_NEAREST);
}

void sampleUnwrapped(GLenum target, GLint filter) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Sampler::Sampler(GLint wrapAcross, GLint wrapDown, bool isCrisp) {
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_WRAP_S, wrapAcross);
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_WRAP_T, wrapDown);
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_MAG_FILTER, isCrisp ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_MIN_FILTER,
                        isCrisp ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
}

void Triangles::add(const Texture& texture, std::span<const Vertex> corners) {
    if (runs.empty() || runs.back().texture != &texture)
        runs.push_back({&texture, static_cast<GLint>(vertices.size()), 0});
    runs.back().count += static_cast<GLsizei>(corners.size());
    vertices.insert(vertices.end(), corners.begin(), corners.end());
}

void Triangles::addQuad(const Texture& texture, const std::array<Vertex, 4>& corners) {
    add(texture, std::array{corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]});
}

Mesh::Mesh() {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    describeVertices<Vertex, 3, 2, 4, 3, 3>();
}

void Mesh::upload(const Triangles& triangles) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(triangles.vertices.size() * sizeof(Vertex)),
                 triangles.vertices.data(), GL_DYNAMIC_DRAW);
    runs_ = triangles.runs;
}

void Mesh::draw(const std::function<void(const Texture&)>& prepare) const {
    glBindVertexArray(array_.name());
    for (const Triangles::Run& run : runs_) {
        if (prepare) prepare(*run.texture);
        run.texture->bindWithGlow();
        glDrawArrays(GL_TRIANGLES, run.first, run.count);
    }
}

}  // namespace alcove::render
