// Rotating, scaling, flipping and lining up the selection.

#include "level_commands.hpp"

#include <alcove/editor/ui/prompts.hpp>

#include <QRegularExpression>

namespace alcove::editor::ui {
namespace {

DVec2 middleOfSelection(const LevelDocument& level) {
    const Bounds bounds = boundsOf(level, level.selection());
    if (bounds.isEmpty()) throw InputError("select something on the map");
    return (bounds.min + bounds.max) / 2.0;
}

void rotateSelection(LevelCommands& commands, double degrees) {
    const Transformation how =
        commands.toolbox.rotation(commands.selection(), middleOfSelection(commands.level()), degrees);
    commands.level().edit("Rotate", [&] { transformThings(commands.level(), commands.selection(), how); });
}

void scaleSelection(LevelCommands& commands, const char* name, DVec2 factors) {
    const Transformation how = Transformation::scaling(middleOfSelection(commands.level()), factors);
    commands.level().edit(name, [&] { transformThings(commands.level(), commands.selection(), how); });
}

/// At least one, and at most `most`.
std::vector<double> numbersIn(const QString& typed, qsizetype most) {
    static const QRegularExpression separators("[ ,%°]+");
    const QStringList words = typed.split(separators, Qt::SkipEmptyParts);
    std::vector<double> numbers;
    for (const QString& word : words) {
        bool isNumber = false;
        numbers.push_back(word.toDouble(&isNumber));
        if (!isNumber || !std::isfinite(numbers.back()))
            throw InputError("'" + word.toStdString() + "' is not a number");
    }
    if (words.empty() || words.size() > most)
        throw InputError(most == 1 ? "type one number" : "type one number, or two");
    return numbers;
}

}  // namespace

void addArrangeCommands(LevelCommands& commands) {
    const auto add = [&](const char* name, int group, const char* keys, std::function<void()> run) {
        commands.add({.name = name,
                      .menu = "Arrange",
                      .group = group,
                      .keys = keys,
                      .run = std::move(run),
                      .isEnabled = [&commands] { return !commands.level().selection().isEmpty(); }});
    };
    add("Rotate Clockwise", 0, "Ctrl+R", [&commands] { rotateSelection(commands, 90); });
    add("Rotate Anticlockwise", 0, "Ctrl+Shift+R", [&commands] { rotateSelection(commands, -90); });
    add("Rotate By…", 0, "", [&commands] {
        askForText(commands.editor, "Rotate", "Degrees, clockwise on the map:", "45",
                   [&](const QString& typed) { rotateSelection(commands, numbersIn(typed, 1).front()); });
    });
    add("Scale By…", 0, "", [&commands] {
        askForText(commands.editor, "Scale",
                   "The scale in per cent. Type two numbers to scale x and z separately:", "200",
                   [&](const QString& typed) {
                       const std::vector<double> numbers = numbersIn(typed, 2);
                       scaleSelection(commands, "Scale", DVec2(numbers.front(), numbers.back()) / 100.0);
                   });
    });
    add("Flip Horizontally", 0, "Shift+X", [&commands] { scaleSelection(commands, "Flip", {-1, 1}); });
    add("Flip Vertically", 0, "Shift+Z", [&commands] { scaleSelection(commands, "Flip", {1, -1}); });

    const std::array names{std::array{"Align Left", "Align Centres", "Align Right", "Distribute Horizontally"},
                           std::array{"Align Top", "Align Middles", "Align Bottom", "Distribute Vertically"}};
    for (const int axis : {0, 1}) {
        const auto& own = names[static_cast<std::size_t>(axis)];
        for (const std::size_t side : {0U, 1U, 2U}) {
            add(own[side], 1 + axis, "", [&commands, axis, side] {
                alignThings(commands.level(), commands.selection(), axis, static_cast<double>(side) / 2);
            });
        }
        add(own.back(), 1 + axis, "",
            [&commands, axis] { distributeThings(commands.level(), commands.selection(), axis); });
    }
}

}  // namespace alcove::editor::ui
