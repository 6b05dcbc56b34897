#include "asset_references.hpp"

#include "disk.hpp"
#include "documents/entry_edits.hpp"

#include <alcove/assets/sheet.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/file_edits.hpp>
#include <alcove/editor/rule_actions.hpp>
#include <alcove/scene/flipbook_file.hpp>
#include <alcove/scene/json.hpp>

namespace alcove::editor {
namespace {

void addMentions(const assets::Folder& folder, const AssetAliases& aliases, std::vector<Location>& found) {
    for (const std::string& path : folder.list(".lua")) {
        if (!folder.has(path)) continue;
        std::vector<std::string> needles;
        for (const auto& [alias, moved] : aliases.whole) needles.push_back(alias);
        for (const auto* shortened : {&aliases.sounds, &aliases.scripts, &aliases.levels}) {
            for (const auto& [alias, moved] : *shortened) {
                std::string dotted = alias;
                std::ranges::replace(dotted, '/', '.');
                // `GetScript` takes a bare name, and `require` a dotted one.
                const std::string bare(shortened == &aliases.scripts ? fileName(alias) : alias);
                for (const std::string& name : {alias, dotted, bare})
                    needles.insert(needles.end(), {'"' + name + '"', '\'' + name + '\''});
            }
        }
        const std::string text = folder.readText(path);
        std::set<int> lines;
        for (const std::string& needle : needles) {
            for (std::size_t at = text.find(needle); at != std::string::npos; at = text.find(needle, at + 1))
                lines.insert(1 + static_cast<int>(std::ranges::count(std::string_view(text).substr(0, at), '\n')));
        }
        for (const int line : lines) found.push_back({folder.displayName(path), line});
    }
}

/// The models and libraries outside `path` that have a companion within it.
std::vector<Location> modelsUsing(const Workspace& workspace, const std::string& path) {
    std::map<std::string, int> lines;
    for (const assets::Companion& each : allCompanions(workspace)) {
        if (!isWithin(each.path, path)) continue;
        lines.emplace(each.holder, each.reference.line);
        lines.emplace(each.model, 1);
    }
    std::vector<Location> found;
    for (const auto& [file, line] : lines) {
        if (!isWithin(file, path)) found.push_back({workspace.assets().displayName(file), line});
    }
    return found;
}

/// The key under which a file would hold what a step gives for that slot, since that decides how it may be spelt.
std::string_view keyLike(const script::RuleSlot& slot, std::string_view own) {
    if (slot.projectItem == ProjectItem::Level) return "level";
    return slot.asset == AssetKind::Sound ? "soundFileName" : own;
}

}  // namespace

bool isSceneFile(std::string_view path) {
    return path.ends_with(scene::levelSuffix) || path.ends_with(scene::prefabSuffix) ||
           path.ends_with(scene::flipbookSuffix);
}

Moves filesOf(const Workspace& workspace, const Moves& moves) {
    Moves files;
    for (const std::string& file : workspace.assets().list()) {
        for (const auto& [from, to] : moves) {
            if (isWithin(file, from)) files[file] = to + file.substr(from.size());
        }
    }
    return files;
}

AssetAliases::AssetAliases(const Workspace& workspace, const Moves& moves) : project_(workspace.project()) {
    for (const auto& each : filesOf(workspace, moves)) {
        const std::string& file = each.first;
        const std::string& moved = each.second;
        whole[file] = moved;
        const auto abbreviate = [&](auto& aliases, std::string_view suffix, const std::string& shorter) {
            if (file.ends_with(suffix)) aliases[std::string(withoutSuffix(file, suffix)) + shorter] = moved;
        };
        abbreviate(whole, scene::prefabSuffix, ".prefab");
        abbreviate(whole, scene::flipbookSuffix, ".fpk");
        abbreviate(whole, scene::levelSuffix, ".bson");
        for (const char* suffix : {".wav", ".ogg", ".flac", ".mp3"}) abbreviate(sounds, suffix, "");
        abbreviate(scripts, ".lua", "");
        abbreviate(levels, scene::levelSuffix, "");
        if (file.ends_with(scene::levelSuffix)) levels[scene::levelNameOf(file)] = moved;
    }
    for (const scene::Project::ListedLevel& entry : project_.levels) addListed(entry.path);
}

const std::string* AssetAliases::replacementOf(std::string_view key, const std::string& text) const {
    if (key == "name" || key == "tags" || key == "tag" || key == "text") return nullptr;
    if (key == "levels" && listed_.contains(text)) return &listed_.at(text);
    const std::string path = normalizeAssetPath(text).value_or("");
    if ((key == "level" || key.ends_with("Level")) && levels.contains(path)) return &levels.at(path);
    const bool maybeSound = key == "soundFileName" || key == "tracks" || path.find('/') != std::string::npos;
    for (const auto* aliases : {&whole, key == "file" ? &scripts : maybeSound ? &sounds : &whole}) {
        if (const auto found = aliases->find(path); found != aliases->end()) return &found->second;
    }
    const auto found = path.find('.') == std::string::npos ? whole.end() : whole.find(project_.assets.trueName(path));
    return found == whole.end() ? nullptr : &found->second;
}

void AssetAliases::addListed(const std::string& entry) try {
    if (const auto found = whole.find(project_.findLevel(entry)); found != whole.end()) listed_[entry] = found->second;
} catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
}

ReferenceRewriter::ReferenceRewriter(std::string text, const AssetAliases& aliases)
    : text_(std::move(text)), aliases_(aliases) {
    Diagnostics ignored;
    json_ = scene::parseJson(text_, "", ignored).value_or(Value());
    hasOurLayout_ = scene::formatDocument(json_, text_) == text_;
    visit(json_, "");
}

std::string ReferenceRewriter::text() const {
    if (hasOurLayout_) return scene::formatDocument(json_, text_);
    std::string text = text_;
    for (const Use& use : uses) {
        std::size_t start = 0;
        for (int line = 1; line < use.line; ++line) start = text.find('\n', start) + 1;
        const std::size_t at = text.find('"' + use.from + '"', start);
        if (at != std::string::npos) text.replace(at + 1, use.from.size(), use.to);
    }
    Diagnostics ignored;
    const std::optional<Value> reread = scene::parseJson(text, "", ignored);
    return reread && scene::isSame(*reread, json_) ? text : scene::formatDocument(json_, text_);
}

void ReferenceRewriter::visit(Value& value, std::string_view key) {
    const std::string file(assets::sheetOf(value.text));
    if (const std::string* moved = value.kind == Value::Kind::Text ? aliases_.replacementOf(key, file) : nullptr) {
        const std::string to = *moved + value.text.substr(file.size());
        uses.push_back({value.line, std::exchange(value.text, to), to});
    } else if (key == "order") {
        renameScript(value.text, value.line);
    }
    const std::vector<script::RuleSlot> slots = engineSlotsOf(value);
    for (Value& item : value.items) {
        renameScript(item.key, item.line);
        if (item.key == "with" && item.items.size() <= slots.size()) {
            for (std::size_t at = 0; at < item.items.size(); ++at) visit(item.items[at], keyLike(slots[at], item.key));
        } else if (item.key == "to" && !slots.empty()) {
            visit(item, keyLike(slots.front(), item.key));
        } else {
            visit(item, value.kind == Value::Kind::List ? key : item.key);
        }
    }
}

void ReferenceRewriter::renameScript(std::string& name, int line) {
    const std::size_t suffix = name.rfind(".lua");
    const std::string path = suffix == std::string::npos ? name : name.substr(0, suffix + 4);
    const auto& known = suffix == std::string::npos ? aliases_.scripts : aliases_.whole;
    const auto found = known.find(path);
    if (found == known.end() || (suffix == std::string::npos && path.find('/') == std::string::npos)) return;
    const std::string to = found->second + name.substr(path.size());
    uses.push_back({line, std::exchange(name, to), to});
}

std::vector<Location> mentionsIn(const Workspace& workspace, const AssetAliases& aliases) {
    std::vector<Location> found;
    addMentions(workspace.assets(), aliases, found);
    addMentions(workspace.project().folder("Tests"), aliases, found);
    return found;
}

std::vector<Location> usersOf(const Workspace& workspace, const std::string& path) {
    const AssetAliases aliases(workspace, {{path, path}});
    std::map<std::string, std::string> texts{
        {std::string(scene::Project::fileName), decodeText(readFile(workspace.project().file()))}};
    for (const std::string& file : workspace.assets().list(".json")) {
        if (isSceneFile(file) && !isWithin(file, path) && workspace.assets().has(file))
            texts[workspace.assets().displayName(file)] = workspace.assets().readText(file);
    }
    for (const Document* document : workspace.documents()) {
        const std::string& file = document->path();
        if (document->isModified() && (file.empty() || isSceneFile(file)))
            texts[file.empty() ? "an unsaved document" : workspace.assets().displayName(file)] = document->text();
    }
    std::vector<Location> found;
    for (const auto& [file, text] : texts) {
        const ReferenceRewriter rewrite(text, aliases);
        if (!rewrite.uses.empty()) found.push_back({file, rewrite.uses.front().line});
    }
    std::ranges::copy(modelsUsing(workspace, path), std::back_inserter(found));
    std::ranges::copy(mentionsIn(workspace, aliases), std::back_inserter(found));
    return found;
}

}  // namespace alcove::editor
