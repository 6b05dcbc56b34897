#include <alcove/map/texture_slot.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace alcove::map {

const EnumType& describe(TextureAnimation) {
    static const EnumType type = EnumType::counted(
        "TextureAnimation", "What an animated texture does after its last frame.", {"Loop", "PingPong", "Once"});
    return type;
}

Fields TextureFrame::fields() {
    using T = TextureFrame;
    return {
        field("texture", &T::texture, "The texture's path. If it is empty, the surface has a plain colour.")
            .names(AssetKind::Picture),
        field("offset", &T::offset, "Shifts the texture, in map units."),
        field("scale", &T::scale, "How many times the texture repeats in 32 map units."),
        field("flipX", &T::flipX, "Mirrors the texture horizontally."),
        field("flipY", &T::flipY, "Mirrors the texture vertically."),
        field("scrollSpeed", &T::scrollSpeed, "How fast the texture scrolls, in map units per second."),
        field("duration", &T::duration, "How long the frame is shown, in seconds."),
    };
}

Fields TextureSlot::fields() {
    Fields list;
    nest(list, "", &TextureSlot::shown);
    // The slot offers the frame on show as its own, under longer names.
    const auto rename = [&](std::string_view from, std::string_view name, void (*afterWrite)(void*)) {
        Field& each = *std::ranges::find(list, from, &Field::name);
        each.name = each.key = name;
        each.afterWrite = afterWrite;
        each.parentOffset = 0;
    };
    rename("texture", "texture", memberCallback<&TextureSlot::keepOneFrame>());
    rename("offset", "textureOffset", memberCallback<&TextureSlot::spread<&TextureFrame::offset>>());
    rename("scale", "textureScale", memberCallback<&TextureSlot::spread<&TextureFrame::scale>>());
    rename("scrollSpeed", "scrollSpeed", memberCallback<&TextureSlot::spread<&TextureFrame::scrollSpeed>>());
    rename("flipX", "flipX", memberCallback<&TextureSlot::spread<&TextureFrame::flipX>>());
    rename("flipY", "flipY", memberCallback<&TextureSlot::spread<&TextureFrame::flipY>>());
    list.back() =
        field("animation", &TextureSlot::animation, "What the texture's animation does after its last frame.");
    list.push_back(
        field("frames", &TextureSlot::frames, "Animation frames, which are shown in turn instead of the texture.")
            .editorOnly()
            .withShorthand()
            .startingFrom(&TextureSlot::shown)
            .then<&TextureSlot::startFrames>());
    return list;
}

void TextureSlot::advance(double dt) {
    scroll = glm::mod(scroll + DVec2(shown.scrollSpeed) * dt, double{tileSize});
    if (frames.empty()) return;

    // The way back of a ping-pong leaves out both ends.
    const std::size_t steps = animation == TextureAnimation::PingPong ? 2 * frames.size() - 2 : frames.size();
    const auto frameAt = [&](std::size_t step) -> const TextureFrame& {
        return frames[step < frames.size() ? step : steps - step];
    };
    double period = 0;
    for (std::size_t step = 0; step < steps; ++step) period += frameAt(step).duration;
    clock = animation == TextureAnimation::Once ? std::min(clock + dt, period) : std::fmod(clock + dt, period);

    std::size_t step = 0;
    for (double end = frameAt(0).duration; end <= clock && step + 1 < steps;) end += frameAt(++step).duration;
    shown = frameAt(step);
}

void TextureSlot::setFrames(std::vector<TextureFrame> list) {
    for (TextureFrame& frame : list) frame.duration = std::max(frame.duration, TextureFrame::shortestDuration);
    if (list.empty()) shown.texture.clear();
    frames = std::move(list);
    restart();
    if (frames.size() == 1) frames.clear();
}

void TextureSlot::addFrame(const std::string& texture, float duration) {
    std::vector<TextureFrame> list = allFrames();
    TextureFrame added = list.empty() ? shown : list.back();
    added.texture = texture;
    added.duration = duration;
    list.push_back(std::move(added));
    const double running = clock;
    setFrames(std::move(list));
    clock = running;
    advance(0);
}

std::vector<TextureFrame> TextureSlot::allFrames() const {
    return frames.empty() && !shown.texture.empty() ? std::vector{shown} : frames;
}

void TextureSlot::restart() {
    clock = 0;
    if (!frames.empty()) shown = frames.front();
}

void TextureSlot::startFrames() {
    if (!frames.empty()) setFrames(std::exchange(frames, {}));
}

void TextureSlot::keepOneFrame() {
    if (frames.empty()) return;
    frames.front().texture = shown.texture;
    setFrames({frames.front()});
}

Vec2 TextureSlot::coordinates(Vec2 point) const {
    const Vec2 flip(shown.flipX ? -1 : 1, shown.flipY ? -1 : 1);
    // Whole tiles are taken off the offset, which scripts let grow without bound.
    return (point * shown.scale * flip + glm::mod(shown.offset, tileSize) + Vec2(scroll)) / tileSize;
}

}  // namespace alcove::map
