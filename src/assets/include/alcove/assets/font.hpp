#pragma once

#include <alcove/assets/image.hpp>

#include <memory>

namespace alcove::assets {

struct Glyph {
    Image image;  ///< White, with the coverage as alpha.
    Vec2 corner;  ///< From the pen to the image's top left, y down.
};

/// A TrueType or OpenType font. Sizes are pixels to the em, and measures grow in step with them.
class Font {
public:
    /// Throws `InputError` with the cause.
    explicit Font(std::string bytes);
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    ~Font();

    /// Noto Sans. It also supplies the characters that another font lacks.
    static const Font& builtIn();

    /// This font, or the built-in one if only that has the character.
    [[nodiscard]] const Font& supplierOf(char32_t code) const;
    [[nodiscard]] float ascent(float size) const;
    [[nodiscard]] float lineHeight(float size) const;
    [[nodiscard]] float advance(char32_t code, float size) const;
    [[nodiscard]] Glyph render(char32_t code, int size) const;

private:
    struct Face;
    std::unique_ptr<Face> face_;
};

struct TextLayout {
    struct Letter {
        char32_t code;
        Vec2 pen;  ///< On the baseline, from the block's top left.
    };
    std::vector<Letter> letters;
    Vec2 size{0};
};

/// Breaks lines at `\n` and, if `wrapWidth` is above 0, between words. `alignment` places each line within the
/// widest: 0 left, 0.5 centred, 1 right.
TextLayout layOutText(const Font& font, std::string_view text, float size, float wrapWidth, float alignment);

}  // namespace alcove::assets
