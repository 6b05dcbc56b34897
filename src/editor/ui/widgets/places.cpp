#include "places.hpp"

#include "fields.hpp"

#include <alcove/editor/ui/notices.hpp>

namespace alcove::editor::ui {

QString listed(const std::vector<Location>& places, const QString& separator) {
    constexpr std::size_t mostListed = 8;
    QStringList lines;
    for (const Location& place : std::span(places).first(std::min(places.size(), mostListed)))
        lines << QString("%1:%2").arg(qt(place.file)).arg(place.line);
    if (places.size() > mostListed) lines << QString("and %1 more").arg(places.size() - mostListed);
    return lines.join(separator);
}

void offerPlaces(Editor& editor, const QString& prompt, const std::vector<Location>& places) {
    std::vector<Choice> choices;
    choices.reserve(places.size());
    for (const Location& place : places)
        choices.push_back({qt(place.file), QString("line %1").arg(place.line), iconOfAsset(editor, place.file),
                           [&editor, place] { editor.open(place); }});
    offerChoices(editor, prompt, std::move(choices));
}

void reportMentions(Editor& editor, const std::string& oldName, const std::vector<Location>& mentions) {
    if (mentions.empty()) return;
    editor.notices().post(
        "mentions", Severity::Warning,
        QString("These still use the old name %1: %2").arg(qt(oldName), listed(mentions, ", ")),
        {{"Go To…", [&editor, mentions] { offerPlaces(editor, "Lines that use the old name", mentions); }}});
}

}  // namespace alcove::editor::ui
