#include <alcove/assets/font.hpp>
#include <alcove/core/diagnostics.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/limits.hpp>
#include <alcove/core/text.hpp>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include <algorithm>

namespace alcove {
std::span<const EmbeddedFile> builtInFonts();
}

namespace alcove::assets {

struct Font::Face {
    std::string bytes;
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library{nullptr, &FT_Done_FreeType};
    FT_Face face = nullptr;  ///< Freed with the library.

    [[nodiscard]] float scaled(FT_Long units, float size) const {
        return static_cast<float>(units) * size / static_cast<float>(face->units_per_EM);
    }
};

Font::Font(std::string bytes) : face_(std::make_unique<Face>(Face{std::move(bytes)})) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw InputError("FreeType did not start");
    face_->library.reset(library);
    const auto* data = reinterpret_cast<const FT_Byte*>(face_->bytes.data());
    if (FT_New_Memory_Face(library, data, static_cast<FT_Long>(face_->bytes.size()), 0, &face_->face) != 0 ||
        !FT_IS_SCALABLE(face_->face)) {
        throw InputError("it is damaged, or is not a TrueType or OpenType font");
    }
}

Font::~Font() = default;

const Font& Font::builtIn() {
    static const Font font{std::string(builtInFonts().front().bytes)};
    return font;
}

const Font& Font::supplierOf(char32_t code) const {
    return FT_Get_Char_Index(face_->face, code) != 0 ? *this : builtIn();
}

float Font::ascent(float size) const { return face_->scaled(face_->face->ascender, size); }
float Font::lineHeight(float size) const { return face_->scaled(face_->face->height, size); }

float Font::advance(char32_t code, float size) const {
    FT_Fixed units = 0;
    FT_Get_Advance(face_->face, FT_Get_Char_Index(face_->face, code), FT_LOAD_NO_SCALE, &units);
    return face_->scaled(units, size);
}

Glyph Font::render(char32_t code, int size) const {
    FT_Face face = face_->face;
    // Light hinting leaves widths alone, so that glyphs fit the unhinted advances.
    if (FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(size)) != 0 ||
        FT_Load_Char(face, code, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
        return {};
    }
    const FT_Bitmap& bitmap = face->glyph->bitmap;
    Glyph glyph{{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows), {}},
                {face->glyph->bitmap_left, -face->glyph->bitmap_top}};
    for (int y = 0; y < glyph.image.height; ++y) {
        for (int x = 0; x < glyph.image.width; ++x)
            glyph.image.pixels.emplace_back(255, 255, 255, bitmap.buffer[y * bitmap.pitch + x]);
    }
    return glyph;
}

namespace {

/// How many characters of `text` fit on one line. A word is broken only if it is wider than a whole line.
std::size_t fitting(const Font& font, std::u32string_view text, float size, float wrapWidth) {
    std::size_t afterSpace = 0;
    float width = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == U'\n') return at + 1;
        width += font.supplierOf(text[at]).advance(text[at], size);
        if (text[at] == U' ') {
            afterSpace = at + 1;
        } else if (wrapWidth > 0 && width > wrapWidth && at > 0) {
            return afterSpace > 0 ? afterSpace : at;
        }
    }
    return text.size();
}

}  // namespace

TextLayout layOutText(const Font& font, std::string_view text, float size, float wrapWidth, float alignment) {
    std::u32string codes;
    while (!text.empty() && codes.size() < limits::letters.most) {
        const char32_t code = takeCodePoint(text);
        if (code != U'\r') codes += code == U'\t' ? U' ' : code;
    }

    TextLayout layout;
    for (std::u32string_view rest = codes; !rest.empty(); layout.size.y += font.lineHeight(size)) {
        std::u32string_view line = rest.substr(0, fitting(font, rest, size, wrapWidth));
        rest.remove_prefix(line.size());
        line = line.substr(0, line.find_last_not_of(U" \n") + 1);

        const std::size_t first = layout.letters.size();
        float width = 0;
        for (const char32_t code : line) {
            layout.letters.push_back({code, {width, layout.size.y + font.ascent(size)}});
            width += font.supplierOf(code).advance(code, size);
        }
        for (TextLayout::Letter& letter : std::span(layout.letters).subspan(first)) letter.pen.x -= width * alignment;
        layout.size.x = std::max(layout.size.x, width);
    }
    for (TextLayout::Letter& letter : layout.letters) letter.pen.x += layout.size.x * alignment;
    return layout;
}

}  // namespace alcove::assets
