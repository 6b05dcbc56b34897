#include "steps.hpp"

namespace alcove::game {
namespace {

using scene::UIButton;
using script::Callback;

bool isUnderCursor(const Game& game, const scene::UITransform& transform) {
    const scene::Rectangle area = game.rectangleOf(transform);
    const Vec2 fromCenter = game.input.frame().mousePosition - (area.corner + area.size / 2.0F);
    const Vec2 across(cosDegrees(transform.rotation), sinDegrees(transform.rotation));
    return std::abs(glm::dot(fromCenter, across)) < area.size.x / 2 &&
           std::abs(cross2(across, fromCenter)) < area.size.y / 2;
}

}  // namespace

void updateButtons(Game& game) {
    ecs::World& world = game.stage.world;
    const bool hasCursor = game.stage.settings.cursor.isShown();
    std::vector<ecs::Entity> buttons;
    ecs::Entity topmost;
    std::pair<std::int32_t, std::uint32_t> topmostLayer;
    world.eachInstance<UIButton>([&](ecs::EntityId id, const UIButton& button) {
        const ecs::Entity entity = world.entity(id);
        if (&button != entity.find<const UIButton>()) return;
        buttons.push_back(entity);
        const auto& identity = entity.read<scene::Identity>();
        const auto* transform = entity.find<const scene::UITransform>();
        if (!hasCursor || !identity.enabled || !transform || !isUnderCursor(game, *transform)) return;
        const auto* sprite = entity.find<const scene::UISprite>();
        const std::pair layer(sprite ? sprite->drawOrder : 0, identity.order);
        if (!topmost.isEmpty() && layer < topmostLayer) return;
        topmost = entity;
        topmostLayer = layer;
    });

    constexpr std::array order{Callback::OnHoverExit, Callback::OnHoverEnter, Callback::OnClick, Callback::OnRelease};
    std::array<std::vector<ecs::Entity>, order.size()> recipients;
    for (const ecs::Entity entity : buttons) {
        const auto& button = entity.read<UIButton>();
        const bool answers = hasCursor && button.interactable && entity.read<scene::Identity>().enabled;
        const bool hovered = answers && entity == topmost;
        const bool clicked = hovered && game.input.wentDown(MouseButton::Left);
        const bool pressed = clicked || (answers && button.isPressed && game.input.isHeld(MouseButton::Left));
        const std::array happened{button.isHovered && !hovered, hovered && !button.isHovered, clicked,
                                  button.isPressed && !pressed};
        for (std::size_t event = 0; event < order.size(); ++event) {
            if (answers && happened[event]) recipients[event].push_back(entity);
        }
        if (hovered == button.isHovered && pressed == button.isPressed) continue;
        entity.get<UIButton>().isHovered = hovered;
        entity.get<UIButton>().isPressed = pressed;
    }
    for (std::size_t event = 0; event < order.size(); ++event) {
        for (const ecs::Entity entity : recipients[event]) game.scripts.send(entity, order[event]);
    }
}

}  // namespace alcove::game
