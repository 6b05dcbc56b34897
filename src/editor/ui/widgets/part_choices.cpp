#include "part_choices.hpp"

#include "fields.hpp"

#include <alcove/editor/parts.hpp>
#include <alcove/editor/rule_links.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/tools/parts.hpp>

namespace alcove::editor::ui {

void offerParts(Editor& editor, LevelDocument& level, const std::vector<Target>& owners, std::optional<DVec2> point) {
    std::vector<Choice> choices;
    for (const tools::Part& part : tools::parts()) {
        if (part.isModule() || (!point && (part.owners & thingOf(level, owners.front()).kind) == 0)) continue;
        const bool isPlaced = point && !part.prefab.empty();
        const auto take = [=, &editor, &level, &part] {
            editor.attempt([&] {
                isPlaced ? static_cast<void>(placePart(level, part.name, *point))
                         : attachPart(level, owners, part.name);
            });
            editor.checkFiles();
        };
        choices.push_back({qt(part.name), qt(part.help).section(". ", 0, 0), icon(isPlaced ? "prefab" : "part"), take,
                           qt(part.help)});
    }
    if (choices.empty())
        return editor.say("No part can be added to this. Parts that are placed in the level are under Map > Add Part.");
    offerChoices(editor, "Add a part", std::move(choices));
}

}  // namespace alcove::editor::ui
