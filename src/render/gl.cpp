#include "gl.hpp"

#include <alcove/core/diagnostics.hpp>
#include <alcove/core/files.hpp>

#include <algorithm>
#include <unordered_map>

namespace alcove {
std::span<const EmbeddedFile> shaderFiles();
}

namespace alcove::render {
namespace {

void attach(GLuint program, GLenum stage, const std::string& file) {
    const std::string source =
        "#version 330 core\n" + std::string(std::ranges::find(shaderFiles(), file, &EmbeddedFile::path)->bytes);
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
    if (compiled == 0) throw InputError("the graphics driver refused the shader " + file + ": " + log.data());
}

std::vector<assets::Pixel> premultiplied(std::vector<assets::Pixel> pixels) {
    for (assets::Pixel& pixel : pixels) pixel = assets::Pixel((glm::ivec3(pixel) * int{pixel.a} + 127) / 255, pixel.a);
    return pixels;
}

}  // namespace

Program::Program(const std::string& name) : name_(glCreateProgram()) {
    attach(name_, GL_VERTEX_SHADER, name + ".vert");
    attach(name_, GL_FRAGMENT_SHADER, name + ".frag");
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == 0) throw InputError("the graphics driver could not link the " + name + " shaders");
}

Texture::Texture(const assets::Image& image, bool hasMipmaps) {
    bind();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 premultiplied(image.pixels).data());
    hasMipmaps ? glGenerateMipmap(GL_TEXTURE_2D) : glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
}

void Texture::bind(GLuint unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
}

void Texture::paste(const assets::Image& image, int x, int y) const {
    bind();
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    premultiplied(image.pixels).data());
}

Sampler::Sampler(GLint wrapAcross, GLint wrapDown, bool isCrisp) {
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_WRAP_S, wrapAcross);
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_WRAP_T, wrapDown);
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_MAG_FILTER, isCrisp ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_MIN_FILTER,
                        isCrisp ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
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

void Triangles::groupByTexture() {
    // In order of first use, not of address, so that overlapping surfaces look the same in every run.
    std::unordered_map<const Texture*, std::size_t> ranks;
    for (const Run& run : runs) ranks.emplace(run.texture, ranks.size());
    std::ranges::stable_sort(runs, {}, [&](const Run& run) { return ranks[run.texture]; });
    Triangles grouped;
    for (const Run& run : runs)
        grouped.add(*run.texture, std::span(vertices).subspan(static_cast<std::size_t>(run.first),
                                                              static_cast<std::size_t>(run.count)));
    *this = std::move(grouped);
}

Mesh::Mesh() {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    const std::array<std::pair<GLint, std::size_t>, 5> attributes{{{3, offsetof(Vertex, position)},
                                                                   {2, offsetof(Vertex, uv)},
                                                                   {4, offsetof(Vertex, color)},
                                                                   {3, offsetof(Vertex, outward)},
                                                                   {4, offsetof(Vertex, toEdges)}}};
    for (GLuint location = 0; const auto& [size, offset] : attributes) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location++, size, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              reinterpret_cast<void*>(offset));  // NOLINT(performance-no-int-to-ptr)
    }
}

void Mesh::upload(const Triangles& triangles) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(triangles.vertices.size() * sizeof(Vertex)),
                 triangles.vertices.data(), GL_DYNAMIC_DRAW);
    runs_ = triangles.runs;
}

void Mesh::draw() const {
    glBindVertexArray(array_.name());
    for (const Triangles::Run& run : runs_) {
        run.texture->bind();
        glDrawArrays(GL_TRIANGLES, run.first, run.count);
    }
}

}  // namespace alcove::render
