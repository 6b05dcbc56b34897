// The UI components that hold others, and those that the player sets a value with.
#pragma once

#include <alcove/scene/ui.hpp>

#include <span>

namespace alcove::scene {

enum class PanelLayout : std::int32_t { None, Row, Column };
const EnumType& describe(PanelLayout);

struct UIPanel {
    static constexpr About about{.name = "UIPanel",
                                 .number = 23,
                                 .help =
                                     "A container for UI elements. Inside it, each descendant is anchored to its "
                                     "parent instead of to the window.",
                                 .placement = Placement::UI,
                                 .single = true,
                                 .icon = "ui"};

    PanelLayout layout = PanelLayout::None;
    float spacing = 0;
    Vec2 padding{0};
    bool clips = false;
    bool scrolls = false;
    Vec2 scroll{0};

    static Fields fields();

    /// Where its children lie, in the window's pixels.
    struct Arrangement {
        std::vector<Rectangle> children;
        Vec2 scrolled{0};    ///< How far they have been moved up and left.
        Vec2 mostScroll{0};  ///< How far they can be.
    };

    /// `area` is the panel's own, and `unit` is as for `UITransform::resolve`.
    [[nodiscard]] Arrangement arrange(const Rectangle& area, std::span<const UITransform> children, float unit) const;
};

struct UISlider {
    static constexpr About about{
        .name = "UISlider",
        .number = 24,
        .help = "A slider, with which the player sets a number by dragging or by pressing left and right.",
        .placement = Placement::UI,
        .single = true,
        .icon = "button"};

    bool interactable = true;
    double min = 0;
    double max = 1;
    double step = 0;
    double value = 0;
    Vec4 color{1};
    Vec4 trackColor{1, 1, 1, 0.25F};

    static Fields fields();

    void limitValue();
    /// The nearest value that the player can choose.
    [[nodiscard]] double nearest(double wanted) const;
    /// From 0 at `min` to 1 at `max`.
    [[nodiscard]] float share() const;
    /// The line along which the middle of its handle moves.
    static Rectangle travelIn(const Rectangle& area);
};

struct UIToggle {
    static constexpr About about{.name = "UIToggle",
                                 .number = 25,
                                 .help = "A checkbox at the right of the rectangle. A click ticks or clears it.",
                                 .placement = Placement::UI,
                                 .single = true,
                                 .icon = "check"};

    bool interactable = true;
    bool isOn = false;
    Vec4 color{1};
    Vec4 boxColor{1, 1, 1, 0.25F};

    static Fields fields();
};

struct UITextField {
    static constexpr About about{
        .name = "UITextField",
        .number = 26,
        .help = "A box in which the player types one line of text. It takes its style from the entity's first UIText.",
        .placement = Placement::UI,
        .single = true,
        .icon = "text"};

    bool interactable = true;
    std::string text;
    std::string placeholder;
    std::int32_t maxLength = 100;
    Vec4 boxColor{1, 1, 1, 0.15F};
    std::int32_t afterCaret = 0;

    static Fields fields();

    void moveCaretToEnd() { afterCaret = 0; }
    /// How many bytes of the text come before the caret.
    [[nodiscard]] std::size_t caret() const;
};

/// Whether a component makes its entity answer the cursor and take the focus.
bool isWidget(const Kind& kind);

}  // namespace alcove::scene
