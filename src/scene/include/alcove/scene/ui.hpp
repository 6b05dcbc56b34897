#pragma once

// The components of UI entities, which are drawn over the view.

#include <alcove/scene/kind.hpp>

namespace alcove::scene {

enum class TextAlign : std::int32_t { Left, Center, Right };
enum class VerticalAlign : std::int32_t { Top, Middle, Bottom };

inline const EnumType& describe(TextAlign) {
    static const EnumType type =
        EnumType::counted("TextAlign", "The horizontal alignment of text.", {"Left", "Center", "Right"});
    return type;
}

inline const EnumType& describe(VerticalAlign) {
    static const EnumType type =
        EnumType::counted("VerticalAlign", "The vertical alignment of text.", {"Top", "Middle", "Bottom"});
    return type;
}

/// 0, 0.5 or 1.
template <class Align>
float shareOf(Align align) {
    return static_cast<float>(align) / 2;
}

struct Rectangle {
    Vec2 corner;  ///< The top left.
    Vec2 size;

    bool operator==(const Rectangle&) const = default;

    [[nodiscard]] Vec2 center() const { return corner + size / 2.0F; }
    [[nodiscard]] Vec2 farCorner() const { return corner + size; }
    [[nodiscard]] bool contains(Vec2 point) const {
        return glm::all(glm::greaterThanEqual(point, corner)) && glm::all(glm::lessThan(point, farCorner()));
    }
    [[nodiscard]] Rectangle inset(Vec2 margin) const { return {corner + margin, glm::max(size - 2.0F * margin, 0.0F)}; }
    [[nodiscard]] Rectangle clippedTo(const Rectangle& other) const {
        const Vec2 first = glm::max(corner, other.corner);
        return {first, glm::max(glm::min(farCorner(), other.farCorner()) - first, 0.0F)};
    }
};

struct UITransform {
    static constexpr About about{
        .name = "UITransform",
        .number = 11,
        .help = "The rectangle of a UI element. It is measured in pixels, with x to the right and y downward.",
        .placement = Placement::UI,
        .single = true,
        .icon = "ui"};

    Vec2 anchorMin{0.5F};
    Vec2 anchorMax{0.5F};
    Vec2 pivot{0.5F};
    Vec2 position{0};
    Vec2 scale{1};
    float rotation = 0;

    static Fields fields() {
        using T = UITransform;
        return {
            field("anchorMin", &T::anchorMin,
                  "The point that the element is anchored to, from (0, 0) at the window's top left to (1, 1) at its "
                  "bottom right. Inside a UIPanel, it is a point of the parent instead."),
            field("anchorMax", &T::anchorMax,
                  "The second anchor. On an axis where it differs from `anchorMin`, the element stretches between the "
                  "two."),
            field("pivot", &T::pivot,
                  "The point of the element that is placed at the anchor, from (0, 0) at its top left to (1, 1) at its "
                  "bottom right."),
            field("position", &T::position, "The offset from the anchor, in pixels."),
            field("scale", &T::scale, "The size in pixels, on each axis that is not stretched."),
            field("rotation", &T::rotation,
                  "The clockwise rotation about the element's centre, in degrees. Text does not rotate."),
        };
    }

    /// `frame` is what it is anchored in, and `unit` is how many of the window's pixels one of the element's makes.
    [[nodiscard]] Rectangle resolve(const Rectangle& frame, float unit) const {
        const Vec2 size =
            glm::mix(frame.size * (anchorMax - anchorMin), scale * unit, glm::equal(anchorMin, anchorMax));
        return {frame.corner + frame.size * (anchorMin + anchorMax) / 2.0F + position * unit - size * pivot, size};
    }
};

struct UISprite {
    static constexpr About about{.name = "UISprite",
                                 .number = 12,
                                 .help = "An image that is stretched over the UITransform's rectangle.",
                                 .placement = Placement::UI,
                                 .icon = "picture"};

    std::string textureIndex;
    bool isActive = true;
    bool fillWhenEmpty = true;
    Vec4 color{1};
    std::int32_t drawOrder = 0;
    Vec4 border{0};

    static Fields fields() {
        using T = UISprite;
        return {
            field("textureIndex", &T::textureIndex, "The texture's path. If it is empty, a plain rectangle is drawn.")
                .names(AssetKind::Picture),
            field("isActive", &T::isActive, "Whether it is drawn."),
            field("color", &T::color, "The tint, as RGBA from 0 to 1. Alpha makes the image translucent."),
            field("drawOrder", &T::drawOrder,
                  "Images with a higher order are drawn on top. Text is always drawn over images."),
            field("fillWhenEmpty", &T::fillWhenEmpty, "Whether a plain rectangle is drawn while there is no texture."),
            field("border", &T::border,
                  "The borders for nine-slice scaling, in texture pixels: left, top, right and bottom. They keep their "
                  "size while the rest stretches.")
                .within(0)
                .withShorthand(),
        };
    }
};

struct UIText {
    static constexpr About about{.name = "UIText",
                                 .number = 13,
                                 .help = "Text in the UITransform's rectangle.",
                                 .placement = Placement::UI,
                                 .icon = "text"};

    static constexpr float inset = 8;  ///< Between the rectangle and the text, in the unit of `fontSize`.

    std::string text;
    std::string textTemplate;
    std::string font;
    float fontSize = 48;
    Vec4 color{1};
    TextAlign align = TextAlign::Left;
    VerticalAlign verticalAlign = VerticalAlign::Top;
    bool wrap = false;
    bool isActive = true;

    static Fields fields() {
        using T = UIText;
        return {
            field("text", &T::text, "The text to show, in UTF-8. A line feed starts a new line."),
            field("template", &T::textTemplate,
                  "Text that shows variables: each `{name}` is replaced by that variable's value. Unless it is empty, "
                  "it is shown instead of `text`."),
            field("isActive", &T::isActive, "Whether it is drawn."),
            field("font", &T::font, "A TrueType or OpenType file; empty for Noto Sans.").names(AssetKind::Font),
            field("fontSize", &T::fontSize,
                  "The font size, in pixels when the window is `uiReferenceHeight` high. It scales with the window."),
            field("color", &T::color, "The text's colour, as RGBA from 0 to 1."),
            field("align", &T::align, "The horizontal alignment of each line in the rectangle."),
            field("verticalAlign", &T::verticalAlign, "The vertical alignment of the text in the rectangle."),
            field("wrap", &T::wrap, "Whether lines break between words to fit the rectangle's width."),
        };
    }
};

struct UIButton {
    static constexpr About about{.name = "UIButton",
                                 .number = 15,
                                 .help =
                                     "Makes the rectangle clickable while the cursor is unlocked. Only the entity's "
                                     "first UIButton has an effect.",
                                 .placement = Placement::UI,
                                 .icon = "button"};

    bool interactable = true;
    bool isHovered = false;
    bool isPressed = false;
    Vec4 normalColor{1};
    Vec4 hoverColor{0.9F, 0.9F, 0.9F, 1};
    Vec4 pressedColor{0.7F, 0.7F, 0.7F, 1};
    Vec4 disabledColor{0.7F, 0.7F, 0.7F, 0.5F};
    std::string normalTexture;
    std::string hoverTexture;
    std::string pressedTexture;
    std::string disabledTexture;

    static Fields fields() {
        using T = UIButton;
        return {
            field("interactable", &T::interactable,
                  "Whether the button can be clicked. While it is off, it calls no callbacks, but still blocks the "
                  "buttons under it."),
            field("isHovered", &T::isHovered, "Whether the cursor is over it.").readOnly(),
            field("isPressed", &T::isPressed, "Whether it was clicked and the mouse button is still held.").readOnly(),
            field("normalColor", &T::normalColor,
                  "The button's usual tint. It multiplies the colour of the entity's first UISprite."),
            field("hoverColor", &T::hoverColor,
                  "The tint while the cursor is over the button, or while it has the focus."),
            field("pressedColor", &T::pressedColor, "The tint while the button is pressed."),
            field("disabledColor", &T::disabledColor, "The tint while `interactable` is off."),
            field("normalTexture", &T::normalTexture,
                  "The button's usual texture. Unless it is empty, it replaces that of the entity's first UISprite.")
                .names(AssetKind::Picture),
            field("hoverTexture", &T::hoverTexture, "The texture while the cursor is over the button.")
                .names(AssetKind::Picture),
            field("pressedTexture", &T::pressedTexture, "The texture while the button is pressed.")
                .names(AssetKind::Picture),
            field("disabledTexture", &T::disabledTexture, "The texture while `interactable` is off.")
                .names(AssetKind::Picture),
        };
    }

    /// The colour and picture for its present state.
    [[nodiscard]] std::pair<Vec4, const std::string&> look(bool hasFocus) const {
        if (!interactable) return {disabledColor, disabledTexture};
        if (!isHovered && !hasFocus) return {normalColor, normalTexture};
        if (isHovered && isPressed) return {pressedColor, pressedTexture};
        return {hoverColor, hoverTexture};
    }
};

/// What a UISprite puts on the screen.
struct SpriteLook {
    const std::string& picture;  ///< Empty for a plain rectangle.
    Vec4 color;
    bool isDrawn;

    /// `button` is the one that restyles this sprite, if any.
    static SpriteLook of(const UISprite& sprite, const UIButton* button, bool hasFocus = false) {
        const auto [tint, own] =
            button ? button->look(hasFocus) : std::pair<Vec4, const std::string&>(Vec4(1), sprite.textureIndex);
        const std::string& picture = own.empty() ? sprite.textureIndex : own;
        return {picture, sprite.color * tint, sprite.isActive && (!picture.empty() || sprite.fillWhenEmpty)};
    }
};

}  // namespace alcove::scene
