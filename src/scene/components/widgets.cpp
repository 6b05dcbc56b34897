#include <alcove/core/limits.hpp>
#include <alcove/scene/widgets.hpp>

#include <algorithm>
#include <cmath>

namespace alcove::scene {
namespace {

constexpr std::string_view interactableHelp = "Whether the player can change it. It is dimmed while this is off.";

}  // namespace

const EnumType& describe(PanelLayout) {
    static const EnumType type =
        EnumType::counted("PanelLayout", "How a UIPanel places its children.", {"None", "Row", "Column"});
    return type;
}

Fields UIPanel::fields() {
    using T = UIPanel;
    return {
        field("layout", &T::layout,
              "How the children are arranged. `Row` and `Column` line up the active children in order, from the top "
              "left."),
        field("spacing", &T::spacing, "The gap between the children of a row or a column, in pixels."),
        field("padding", &T::padding,
              "The margin inside the panel, in pixels: x at the left and right, and y at the top and bottom."),
        field("clips", &T::clips, "Cuts off whatever reaches outside the panel's rectangle."),
        field("scrolls", &T::scrolls,
              "Clips the contents, and lets the mouse wheel or the focus scroll them into view."),
        field("scroll", &T::scroll, "How far the contents are scrolled, in pixels. Right and down are positive.")
            .transient(),
    };
}

UIPanel::Arrangement UIPanel::arrange(const Rectangle& area, std::span<const UITransform> children, float unit) const {
    const Rectangle frame = area.inset(padding * unit);
    const Vec2 along = layout == PanelLayout::Row ? Vec2(1, 0) : Vec2(0, 1);
    Arrangement result;
    Vec2 pen = frame.corner;
    for (const UITransform& child : children) {
        Rectangle& placed = result.children.emplace_back(child.resolve(frame, unit));
        if (layout != PanelLayout::None)
            placed.corner = std::exchange(pen, pen + along * (placed.size + spacing * unit));
        if (scrolls) result.mostScroll = glm::max(result.mostScroll, placed.farCorner() - frame.farCorner());
    }
    result.scrolled = glm::clamp(scroll * unit, Vec2(0), result.mostScroll);
    for (Rectangle& placed : result.children) placed.corner -= result.scrolled;
    return result;
}

Fields UISlider::fields() {
    using T = UISlider;
    return {
        field("interactable", &T::interactable, interactableHelp),
        field("min", &T::min, "The value at the slider's left end.").then<&T::limitValue>(),
        field("max", &T::max, "The value at the slider's right end.").then<&T::limitValue>(),
        field("step", &T::step,
              "The interval between the values that the player can choose, starting at `min`. 0 allows any value.")
            .within(0),
        field("value", &T::value, "The current value, which is clamped between `min` and `max`.")
            .then<&T::limitValue>(),
        field("color", &T::color, "The colour of the handle and of the filled part of the track, as RGBA from 0 to 1."),
        field("trackColor", &T::trackColor, "The colour of the unfilled part of the track, as RGBA from 0 to 1."),
    };
}

void UISlider::limitValue() {
    // A script sets the two ends one after the other, and between those they may be the wrong way round.
    if (min <= max) value = std::clamp(value, min, max);
}

double UISlider::nearest(double wanted) const {
    // By dividing where that is exact, so that three steps of 0.1 make 0.3.
    const double steps = step > 0 ? std::round((wanted - min) / step) : 0;
    const bool isFraction = step > 0 && 1 / step == std::round(1 / step);
    const double snapped = step > 0 ? min + (isFraction ? steps / (1 / step) : steps * step) : wanted;
    return wanted >= max || !std::isfinite(snapped) ? std::max(min, max) : std::max(std::min(snapped, max), min);
}

float UISlider::share() const {
    return max > min ? static_cast<float>(std::clamp((value - min) / (max - min), 0.0, 1.0)) : 0;
}

Rectangle UISlider::travelIn(const Rectangle& area) {
    return area.inset({std::min(area.size.x, area.size.y) / 4, area.size.y / 2});
}

Fields UIToggle::fields() {
    using T = UIToggle;
    return {
        field("interactable", &T::interactable, interactableHelp),
        field("isOn", &T::isOn, "Whether it is ticked."),
        field("color", &T::color, "The colour of the mark, as RGBA from 0 to 1."),
        field("boxColor", &T::boxColor, "The colour of the box, as RGBA from 0 to 1."),
    };
}

Fields UITextField::fields() {
    using T = UITextField;
    return {
        field("interactable", &T::interactable, interactableHelp),
        field("text", &T::text, "What has been typed.").then<&T::moveCaretToEnd>(),
        field("placeholder", &T::placeholder, "A hint that is shown, dimmed, while the field is empty."),
        field("maxLength", &T::maxLength, "The maximum number of characters that the player can type.")
            .among(0, static_cast<std::int32_t>(limits::letters.most)),
        field("boxColor", &T::boxColor, "The colour of the box behind the text, as RGBA from 0 to 1."),
        field("afterCaret", &T::afterCaret, "How many bytes of the text follow the caret.").internal(),
    };
}

std::size_t UITextField::caret() const {
    return text.size() - std::min(static_cast<std::size_t>(afterCaret), text.size());
}

bool isWidget(const Kind& kind) {
    return &kind == &kindOf<UIButton>() || &kind == &kindOf<UISlider>() || &kind == &kindOf<UIToggle>() ||
           &kind == &kindOf<UITextField>();
}

}  // namespace alcove::scene
