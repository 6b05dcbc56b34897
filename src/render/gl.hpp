#pragma once

// Owners for the few OpenGL objects that the renderer uses. It keeps to what WebGL 2 also has.

#include <alcove/assets/image.hpp>
#include <alcove/core/diagnostics.hpp>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif
#include <glm/mat4x4.hpp>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace alcove::render {

class Object {
public:
    /// From the pair of functions that make and delete a list of them.
    Object(void (*make)(GLsizei, GLuint*), void (*destroy)(GLsizei, const GLuint*)) : destroy_(destroy) {
        make(1, &name_);
    }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Object() { destroy_(1, &name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
    void (*destroy_)(GLsizei, const GLuint*);
};

/// A shader does not compile or link. The text is the driver's.
struct ShaderError : InputError {
    using InputError::InputError;
};

/// A file in shaders/, with the text of each file that it names on an `#include "FILE"` line.
std::string shaderText(std::string_view file);

class Program {
public:
    struct Sources {
        std::string vertex;
        std::string fragment;
    };

    /// Throws `ShaderError`.
    explicit Program(const Sources& sources);
    /// The first two name files in shaders/, less their extensions. Each word of `options` is defined as a macro.
    Program(const std::string& vertexShader, const std::string& fragmentShader, const std::string& options);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    [[nodiscard]] GLuint name() const { return name_; }
    void use() const { glUseProgram(name_); }
    void set(const char* uniform, int value) const { glUniform1i(locate(uniform), value); }
    void set(const char* uniform, float value) const { glUniform1f(locate(uniform), value); }
    void set(const char* uniform, std::span<const int> values) const {
        glUniform1iv(locate(uniform), static_cast<GLsizei>(values.size()), values.data());
    }
    void set(const char* uniform, Vec2 value) const { glUniform2fv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, Vec3 value) const { glUniform3fv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, Vec4 value) const { glUniform4fv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, const glm::mat4& value) const {
        glUniformMatrix4fv(locate(uniform), 1, GL_FALSE, &value[0].x);
    }

private:
    Program() : name_(glCreateProgram()) {}

    [[nodiscard]] GLint locate(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    GLuint name_;
};

/// Holds its colours multiplied by their alpha, so that filtering does not darken the edges of a cut-out.
class Texture {
public:
    /// The texture unit for a glow picture.
    static constexpr int glowUnit = 2;

    /// With a cutoff it is for a cut-out, and the alpha of its mipmaps is the share of texels that reach the cutoff.
    /// A cutoff of 0 makes it opaque.
    explicit Texture(const assets::Image& image, bool hasMipmaps = true, std::optional<float> cutoff = std::nullopt);

    void bind(GLuint unit = 0) const;
    void bindWithGlow() const;
    void paste(const assets::Image& image, int x, int y) const;
    [[nodiscard]] bool isOpaque() const { return isOpaque_; }
    [[nodiscard]] GLuint name() const { return texture_.name(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    /// The first and last corner, in texels, of the part of the first image that is not wholly clear.
    [[nodiscard]] std::pair<Vec2, Vec2> paintedPart() const { return paintedPart_; }

    std::unique_ptr<Texture> glow;  ///< Null for most.

private:
    Object texture_{glGenTextures, glDeleteTextures};
    glm::ivec2 size_;
    bool isOpaque_;
    std::pair<Vec2, Vec2> paintedPart_;
};

/// A texture of numbers for shaders to look up, with a texture unit of its own.
class Table {
public:
    /// `format` is GL_RGBA32UI, GL_RGBA32F, or GL_RGBA16F, which alone is interpolated.
    Table(int unit, GLint format) : unit_(unit), format_(format) {}

    [[nodiscard]] int unit() const { return unit_; }
    void bind() const;
    /// Leaves it bound. A texel is four unsigned integers or four floats.
    void store(glm::ivec2 size, const void* texels);

private:
    Object texture_{glGenTextures, glDeleteTextures};
    int unit_;
    GLint format_;
    glm::ivec2 size_{0};
};

/// For the bound texture, if it has no mipmaps and is read without a `Sampler`.
void sampleUnwrapped(GLenum target, GLint filter);

class Sampler {
public:
    Sampler(GLint wrapAcross, GLint wrapDown, bool isCrisp);
    void bind(GLuint unit = 0) const { glBindSampler(unit, sampler_.name()); }

private:
    Object sampler_{glGenSamplers, glDeleteSamplers};
};

inline const void* bufferOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

/// Tells the bound vertex array that the bound buffer holds `T`s, whose members have this many floats each.
template <class T, GLint... Sizes>
void describeVertices(GLuint firstLocation = 0, std::size_t first = 0) {
    static_assert(sizeof(T) == (Sizes + ...) * sizeof(float));
    std::size_t offset = first * sizeof(T);
    for (GLuint location = firstLocation; const GLint size : {Sizes...}) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location++, size, GL_FLOAT, GL_FALSE, sizeof(T), bufferOffset(offset));
        offset += static_cast<std::size_t>(size) * sizeof(float);
    }
}

/// The same for a buffer that has a `T` for each instance.
template <class T, GLint... Sizes>
void describeInstances(std::size_t first) {
    describeVertices<T, Sizes...>(0, first);
    for (GLuint location = 0; location < sizeof...(Sizes); ++location) glVertexAttribDivisor(location, 1);
}

/// How a sprite or a model is lit. It is all floats, so that it can be part of a vertex.
struct Exposure {
    Vec3 light{1};      ///< Its sector's, as a factor.
    float sector = -1;  ///< The one whose lamps it takes, if any.
    float fades = 1;    ///< 0 if distance does not darken it.
    float glow = 1;
};

struct Vertex {
    Vec3 position;
    Vec2 uv;
    Vec4 color;
    Exposure exposure{};
};

/// Triangles, in runs that each have one texture.
struct Triangles {
    struct Run {
        const Texture* texture;
        GLint first;
        GLsizei count;
    };

    std::vector<Vertex> vertices;
    std::vector<Run> runs;

    void add(const Texture& texture, std::span<const Vertex> corners);
    /// The corners go round it.
    void addQuad(const Texture& texture, const std::array<Vertex, 4>& corners);
};

class Mesh {
public:
    Mesh();

    void upload(const Triangles& triangles);
    /// `prepare` is called before each run.
    void draw(const std::function<void(const Texture&)>& prepare = {}) const;
    [[nodiscard]] std::size_t runCount() const { return runs_.size(); }

private:
    Object array_{glGenVertexArrays, glDeleteVertexArrays};
    Object buffer_{glGenBuffers, glDeleteBuffers};
    std::vector<Triangles::Run> runs_;
};

}  // namespace alcove::render
