// The UI table, and what UI components offer beyond their fields.
#include "declare.hpp"
#include "ui/widgets.hpp"

namespace alcove::game {
namespace {

using scene::UIText;

scene::Rectangle rectangleOf(Game& game, ecs::Entity entity) {
    if (!entity.has<scene::UITransform>()) return {};
    if (!entity.parent().isEmpty()) chargeSearch(game, entity.parent().children().size());
    return game.uiLayout(game.seatFor(entity).number).placeOf(entity).area;
}

Vec2 sizeOf(Game& game, const Ref<UIText>& self) {
    const std::string text = shownText(self.entity, *self, game.variables);
    if (text.empty() || self->fontSize <= 0) return Vec2(0);
    game.scripts.vm.budget.charge(script::cost::query * static_cast<script::Work>(1 + text.size() / 8));
    const Seat seat = game.seatFor(self.entity);
    const float unit = game.project.settings.textUnit(seat.input.frame().windowSize.y);
    const float wrapWidth =
        self->wrap ? std::max(rectangleOf(game, self.entity).size.x - 2 * UIText::inset * unit, 1.0F) : 0;
    return game.assetCache.measureText(text, self->font, self->fontSize * unit, wrapWidth) /
           game.uiLayout(seat.number).unit();
}

}  // namespace

void declareInterface(script::Api& api) {
    using Area = Ref<scene::UITransform>;
    Binder area = classFor<scene::UITransform>(api);
    area.property("resolvedPosition", "The rectangle's top left corner after layout, in window pixels.",
                  [](Game& game, Area self) { return rectangleOf(game, self.entity).corner; });
    area.property("resolvedSize", "The rectangle's size after layout, in window pixels.",
                  [](Game& game, Area self) { return rectangleOf(game, self.entity).size; });

    Binder label = classFor<UIText>(api);
    label.function("GetSize()", "The width and height of the text as it is drawn, in the units of a UITransform.",
                   [](Game& game, Ref<UIText> self) { return sizeOf(game, self); });
    label.scope.find("text")->get = [](lua_State* lua, const Member&) {
        const auto self = script::get<Ref<UIText>>(lua, 1);
        script::push(lua, shownText(self.entity, *self, gameOf(lua).variables));
    };

    Binder table(api, Scope::Kind::Table, "UI", "The buttons and controls on the screen.");
    table.property("size", "The window's width and height, in the units of a UITransform.", [](Game& game) {
        const Seat seat = game.actorsSeat();
        return seat.input.frame().windowSize / game.uiLayout(seat.number).unit();
    });
    table.property("referenceHeight",
                   "The project's `uiReferenceHeight`. That is the window's height in the units that `fontSize` uses.",
                   [](Game& game) { return float{game.project.settings.uiReferenceHeight}; });
    table.property(
        "focus: Entity?", "The button or control that has the keyboard and gamepad focus, or nil.",
        [](Game& game) { return game.stage.world.entity(game.actorsSeat().ui.focus); },
        [](Game& game, std::optional<ecs::Entity> widget) {
            if (widget && widget->isAlive() && (!game.stage.holds(*widget) || !isWidget(*widget)))
                throw ScriptError(
                    "only an entity of the level with a UIButton, UISlider, UIToggle or UITextField can have the "
                    "focus");
            const ecs::Entity chosen = widget && widget->isAlive() ? *widget : ecs::Entity{};
            game.eachReachedSeat([&](const Seat& seat) {
                if (!isFor(seat.number, game.stage.world, chosen)) return;
                seat.ui.focus = chosen;
                seat.ui.hadCursor = false;
            });
            if (chosen.parent().isEmpty()) return;
            chargeSearch(game, chosen.parent().children().size());
            scrollIntoView(game.uiLayout(game.seatFor(chosen).number), chosen);
        });
}

}  // namespace alcove::game
