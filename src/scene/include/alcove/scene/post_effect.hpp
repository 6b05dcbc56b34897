#pragma once

#include <alcove/scene/kind.hpp>

namespace alcove::scene {

/// The value of a uniform in a post effect's shader.
struct Uniform {
    std::string name;
    Vec4 value{0};
    std::int32_t size = 1;

    static Fields fields() {
        return {
            field("name", &Uniform::name, "The uniform's name, as the shader declares it."),
            field("value", &Uniform::value,
                  "The uniform's value. The shader reads only as many of these numbers as its type needs."),
            field("size", &Uniform::size,
                  "The type that `Get` returns: 1 for a number, or 2 to 4 for a vector of that size.")
                .within(1, 4),
        };
    }
};

struct PostEffect {
    static constexpr About about{
        .name = "PostEffect",
        .number = 22,
        .help = "A post-processing shader for the camera on the same entity. Several are applied in order.",
        .icon = "eye"};

    bool isActive = true;
    bool includesUI = false;
    std::string shader;
    std::string texture;
    std::vector<Uniform> uniforms;

    static Fields fields() {
        using T = PostEffect;
        return {
            field("isActive", &T::isActive, "Whether it is applied."),
            field("shader", &T::shader, "A GLSL file that defines `vec4 effect(vec2 uv)`.").names(AssetKind::Shader),
            field("texture", &T::texture,
                  "The texture that the shader samples as `picture`. If it is empty, that is plain white.")
                .names(AssetKind::Picture),
            field("includesUI", &T::includesUI,
                  "Applies the effect after the UI is drawn, so that it changes the UI too."),
            field("uniforms", &T::uniforms, "Values for the shader's own uniforms. Scripts use `Set` and `Get`.")
                .numberedAs("uniform")
                .editorOnly(),
        };
    }

    /// Null if it has not been set.
    [[nodiscard]] const Uniform* find(std::string_view name) const {
        const auto found = std::ranges::find(uniforms, name, &Uniform::name);
        return found == uniforms.end() ? nullptr : &*found;
    }
};

}  // namespace alcove::scene
