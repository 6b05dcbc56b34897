#include "canvas.hpp"

namespace alcove::render {
namespace {

assets::Image clearImage(int side) {
    return {side, side, std::vector(static_cast<std::size_t>(side * side), assets::Pixel(0))};
}

/// The part of a convex polygon in which a linear function is not negative.
std::vector<Vec2> keepWhere(const std::vector<Vec2>& polygon, auto height) {
    std::vector<Vec2> kept;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        const Vec2 from = polygon[at];
        const Vec2 to = polygon[(at + 1) % polygon.size()];
        if (height(from) >= 0) kept.push_back(from);
        if ((height(from) >= 0) != (height(to) >= 0))
            kept.push_back(glm::mix(from, to, height(from) / (height(from) - height(to))));
    }
    return kept;
}

}  // namespace

Canvas::Canvas(Resources& resources) : resources_(resources), atlas_(clearImage(atlasSide), false) {}

void Canvas::quad(const Texture& texture, Vec2 corner, Vec2 across, Vec2 down, scene::Rectangle uv, Vec4 color) {
    const auto at = [&](Vec2 share) {
        return Vertex{{corner + across * share.x + down * share.y, 0}, uv.corner + uv.size * share, color};
    };
    if (!clip_) return triangles_.addQuad(texture, {at({0, 0}), at({1, 0}), at({1, 1}), at({0, 1})});

    std::vector<Vec2> shares{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (int axis = 0; axis < 2; ++axis) {
        shares = keepWhere(shares, [&](Vec2 share) { return at(share).position[axis] - clip_->corner[axis]; });
        shares = keepWhere(shares, [&](Vec2 share) { return clip_->farCorner()[axis] - at(share).position[axis]; });
    }
    for (std::size_t next = 2; next < shares.size(); next += 2)
        triangles_.addQuad(texture, {at(shares[0]), at(shares[next - 1]), at(shares[next]),
                                     at(shares[std::min(next + 1, shares.size() - 1)])});
}

void Canvas::slicedPicture(const std::string& path, scene::Rectangle area, Vec4 color, float degrees, Vec4 border,
                           float unit) {
    if (border == Vec4(0) || path.empty()) return picture(path, area, color, degrees);
    if (area.size.x <= 0 || area.size.y <= 0) return;
    const Texture& texture = resources_.picture(path);
    const Vec2 size(texture.size());
    const Vec2 first = glm::min(Vec2(border.x, border.y), size);
    const Vec2 last = glm::min(Vec2(border.z, border.w), size - first);
    // In too small an area the edges shrink together.
    const Vec2 scale = glm::min(Vec2(unit), area.size / glm::max(first + last, 1e-6F));
    const std::array<Vec2, 4> cuts{Vec2(0), first * scale, area.size - last * scale, area.size};
    const std::array<Vec2, 4> uvs{Vec2(0), first / size, 1.0F - last / size, Vec2(1)};

    const Vec2 across(cosDegrees(degrees), sinDegrees(degrees));
    const Vec2 down = perpendicular(across);
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            const Vec2 from = Vec2(cuts[column].x, cuts[row].y) - area.size / 2.0F;
            const Vec2 to = Vec2(cuts[column + 1].x, cuts[row + 1].y) - area.size / 2.0F;
            const Vec2 uv(uvs[column].x, uvs[row].y);
            quad(texture, area.center() + across * from.x + down * from.y, across * (to.x - from.x),
                 down * (to.y - from.y), {uv, Vec2(uvs[column + 1].x, uvs[row + 1].y) - uv}, color);
        }
    }
}

void Canvas::picture(const std::string& path, scene::Rectangle area, Vec4 color, float degrees) {
    if (area.size.x <= 0 || area.size.y <= 0 || color.a <= 0) return;
    const Vec2 turn(cosDegrees(degrees), sinDegrees(degrees));
    const Vec2 across = turn * area.size.x;
    const Vec2 down = perpendicular(turn) * area.size.y;
    const Texture& texture = resources_.picture(path);

    // A weapon in the player's hands is often a small part of a picture of the whole screen, so clear borders are not
    // drawn. Filtering spreads the rest by up to a texel, and mipmaps by a few pixels.
    const Vec2 size(texture.size());
    const Vec2 margin = 1.0F / size + 4.0F / area.size;
    const Vec2 first = glm::max(texture.paintedPart().first / size - margin, 0.0F);
    const Vec2 share = glm::min(texture.paintedPart().second / size + margin, 1.0F) - first;
    const Vec2 corner = area.corner + (area.size - across - down) / 2.0F + across * first.x + down * first.y;
    quad(texture, corner, across * share.x, down * share.y, {first, share}, color);
}

const Canvas::PlacedGlyph& Canvas::glyph(const assets::Font& font, std::uint32_t index, int size) {
    const std::tuple key(&font, index, size);
    if (const auto known = glyphs_.find(key); known != glyphs_.end()) return known->second;

    assets::Glyph drawn = font.render(index, size);
    if (std::max(drawn.image.width, drawn.image.height) >= atlasSide) drawn = {};
    const glm::ivec2 extent(drawn.image.width, drawn.image.height);
    if (atlasPen_.x + extent.x > atlasSide) atlasPen_ = {0, atlasPen_.y + std::exchange(shelfHeight_, 0)};
    if (atlasPen_.y + extent.y > atlasSide) {
        // What is waiting is drawn first, and then the atlas starts again.
        flush();
        forgetGlyphs();
    }
    atlas_.paste(drawn.image, atlasPen_.x, atlasPen_.y);
    const PlacedGlyph placed{drawn.corner, {atlasPen_, extent}};
    atlasPen_.x += extent.x + 1;
    shelfHeight_ = std::max(shelfHeight_, extent.y + 1);
    return glyphs_[key] = placed;
}

void Canvas::forgetGlyphs() {
    glyphs_.clear();
    atlasPen_ = {0, shelfHeight_ = 0};
}

void Canvas::text(const Text& text, Vec2 corner, Vec4 color) {
    for (const assets::TextLayout::PlacedGlyph& placed : text.layout.glyphs) {
        const auto [offset, area] = glyph(*placed.font, placed.index, static_cast<int>(text.fontSize));
        // On whole pixels, so that each texel is shown as it was drawn.
        quad(atlas_, glm::round(corner + placed.pen * text.fontSize) + offset, {area.size.x, 0}, {0, area.size.y},
             {area.corner / float{atlasSide}, area.size / float{atlasSide}}, color);
    }
}

void Canvas::flush() {
    if (triangles_.runs.empty()) return;
    const Program& program = resources_.program("canvas", "canvas");
    program.use();
    program.set("size", Vec3(size_, 0));
    resources_.sampler(Wrap::None).bind();
    glEnable(GL_BLEND);
    mesh_.upload(std::exchange(triangles_, {}));
    mesh_.draw();
    glDisable(GL_BLEND);
}

}  // namespace alcove::render
