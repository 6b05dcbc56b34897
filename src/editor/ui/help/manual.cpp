#include "manual.hpp"

#include <alcove/core/files.hpp>
#include <alcove/tools/project_tools.hpp>
#include <alcove/tools/testing.hpp>

#include <QRegularExpression>
#include <QVariant>
#include <QWidget>
#include <algorithm>
#include <array>
#include <map>

namespace alcove {
std::span<const EmbeddedFile> manualPages();
std::span<const EmbeddedFile> manualPictures();
}  // namespace alcove

namespace alcove::editor::ui {
namespace {

/// By their file names, which differ even across folders.
const std::map<QString, QString>& allPages() {
    static const std::map<QString, QString> pages = [] {
        std::map<QString, QString> all{
            {referencePage, QString::fromStdString(tools::formatReference(tools::testingApi()))}};
        for (const auto& [path, bytes] : manualPages())
            all[QString::fromUtf8(fileName(path))] = QString::fromUtf8(bytes);
        return all;
    }();
    return pages;
}

struct ManualLine {
    QString text;
    int level;        ///< Of a heading; 0 for any other line.
    QString heading;  ///< The last one so far.
};

std::vector<ManualLine> manualLinesOf(const QString& page) {
    static const QRegularExpression headingForm("^(#+) (.*)");
    std::vector<ManualLine> lines;
    const auto found = allPages().find(page);
    if (found == allPages().end()) return lines;
    bool isInListing = false;
    QString heading;
    for (const QString& text : found->second.split('\n')) {
        isInListing ^= text.startsWith("```");
        const QRegularExpressionMatch match = headingForm.match(isInListing ? "" : text);
        if (match.hasMatch()) heading = match.captured(2).remove('`');
        lines.push_back({text, static_cast<int>(match.capturedLength(1)), heading});
    }
    return lines;
}

/// A line as it reads. A row of a table gives its first cell.
QString wordsOfLine(QString line) {
    static const QRegularExpression link(R"(!?\[([^\]]*)\]\([^)]*\))");
    static const QRegularExpression border(R"((?<!\\)\|)");
    if (line.startsWith('|')) line = line.section(border, 1, 1);
    return line.replace(link, "\\1").replace("\\|", "|").remove('`').remove("**").trimmed();
}

}  // namespace

QString anchorOf(const QString& heading) {
    static const QRegularExpression dropped("[^\\w -]", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(' ', '-');
}

Topic referenceTo(std::string_view heading, std::string_view name) {
    return {referencePage, anchorOf(QString::fromUtf8(heading)), name == heading ? "" : QString::fromUtf8(name)};
}

std::vector<ManualEntry> manualContents() {
    static const QRegularExpression row(R"(^\| \[([^\]]+)\]\((?:[^)]*/)?([^)/]+\.md)\))");
    std::vector<ManualEntry> contents{{"Contents", {indexPage}}};
    for (const ManualLine& line : manualLinesOf(indexPage)) {
        if (const QRegularExpressionMatch match = row.match(line.text); match.hasMatch())
            contents.push_back({match.captured(1), {match.captured(2)}});
    }
    return contents;
}

std::vector<ManualEntry> sectionsOf(const QString& page) {
    std::vector<ManualEntry> sections;
    for (const ManualLine& line : manualLinesOf(page)) {
        if (line.level == 2) sections.push_back({line.heading, {page, anchorOf(line.heading)}});
    }
    return sections;
}

QString markdownOf(const Topic& topic) {
    if (topic.page != referencePage) return allPages().contains(topic.page) ? allPages().at(topic.page) : "";
    QString part;
    bool isWanted = false;
    for (const ManualLine& line : manualLinesOf(topic.page)) {
        if (line.level == 2 && isWanted) return part;
        if (line.level == 2) part.clear();
        isWanted |= line.level > 1 && anchorOf(line.heading) == topic.section;
        part += line.text + '\n';
    }
    if (isWanted) return part;
    QStringList links;
    for (const auto& [title, target] : sectionsOf(topic.page)) links << QString("[%1](#%2)").arg(title, target.section);
    return "# Lua reference\n\nA `?` marks what may be nil or left out.\n\n" + links.join(" · ");
}

QByteArray manualPicture(const QString& path) {
    for (const auto& [name, bytes] : manualPictures()) {
        if (path.endsWith(QString::fromUtf8(name))) return {bytes.data(), static_cast<qsizetype>(bytes.size())};
    }
    return {};
}

std::vector<ManualEntry> searchManual(const QString& words) {
    const auto hasWords = [wanted = words.split(' ', Qt::SkipEmptyParts)](const QString& text) {
        return !wanted.isEmpty() && std::ranges::all_of(wanted, [&](const QString& word) {
            return text.contains(word, Qt::CaseInsensitive);
        });
    };
    std::array<std::vector<ManualEntry>, 3> ranks;
    for (const ManualEntry& page : manualContents()) {
        for (const ManualLine& line : manualLinesOf(page.topic.page)) {
            const bool isEntry = page.topic.page == referencePage && line.text.startsWith("| `");
            if (!hasWords(isEntry ? line.heading + "." + line.text.mid(3) : line.text)) continue;
            Topic topic{page.topic.page, anchorOf(line.heading)};
            if (line.level > 0) {
                ranks[0].push_back({line.level == 1 ? line.heading : page.title + ": " + line.heading, topic});
                continue;
            }
            const QString text = wordsOfLine(line.text);
            topic.entry = isEntry ? text.section('(', 0, 0) : text;
            const QString title = line.heading + (isEntry ? "." : ": ") + topic.entry;
            ranks.at(isEntry && hasWords(title) ? 1 : 2).push_back({title, topic});
        }
    }
    for (const std::vector<ManualEntry>& later : {ranks[1], ranks[2]})
        ranks[0].insert(ranks[0].end(), later.begin(), later.end());
    return ranks[0];
}

void setTopic(QWidget& widget, const Topic& topic) {
    widget.setProperty("topic", QStringList{topic.page, topic.section, topic.entry});
}

Topic topicOf(const QWidget& widget) {
    const QStringList parts = widget.property("topic").toStringList();
    return {parts.value(0), parts.value(1), parts.value(2)};
}

}  // namespace alcove::editor::ui
