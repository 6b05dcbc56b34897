#include "model_moves.hpp"

#include <alcove/assets/kinds.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace alcove::editor {
namespace {

namespace fs = std::filesystem;
using assets::Companion;

std::string seenFrom(const std::string& file, const std::string& path) {
    return ("/" / fs::path(path)).lexically_relative(("/" / fs::path(file)).parent_path());
}

/// Assets as it will be once some files have moved.
class AssetsAfterMove {
public:
    AssetsAfterMove(const assets::Folder& assets, const Moves& moves) : assets_(assets), moves_(moves) {
        for (const auto& [from, to] : moves) arrivals_.emplace(foldedName(to), to);
    }

    [[nodiscard]] const std::string& pathOf(const std::string& file) const {
        const auto found = moves_.find(file);
        return found == moves_.end() ? file : found->second;
    }

    /// Whether the model will still get that file, if the reference has this name.
    [[nodiscard]] bool keeps(const Companion& companion, const std::string& name) const {
        const Companion found =
            assets::findCompanion(pathOf(companion.model), pathOf(companion.holder), {companion.reference.role, name},
                                  [this](const std::string& path) { return find(path); });
        return !found.isMissing && found.path == pathOf(companion.path);
    }

    /// Whether a reference needs no change. One that led straight to its file must still do so, since other programs
    /// do not search as Alcove does.
    [[nodiscard]] bool leavesAlone(const Companion& companion) const {
        const bool isAsItWas =
            seenFrom(companion.holder, companion.path) == seenFrom(pathOf(companion.holder), pathOf(companion.path));
        return (isAsItWas || companion.reference.size == 0) && keeps(companion, companion.reference.name);
    }

    [[nodiscard]] std::optional<std::string> find(const std::string& path) const {
        const std::string name = assets_.trueName(path);
        const bool stays = assets_.has(name) && !moves_.contains(name);
        const auto arrival = arrivals_.find(foldedName(name));
        if (arrival != arrivals_.end() && !(stays && name == normalizeAssetPath(path))) return arrival->second;
        return stays ? std::optional(name) : std::nullopt;
    }

private:
    const assets::Folder& assets_;
    const Moves& moves_;
    std::map<std::string, std::string> arrivals_;  ///< By folded name.
};

[[noreturn]] void refuse(const Companion& companion) {
    const char* cause = companion.reference.size == 0
                            ? "the editor cannot rewrite that file. Move the model instead, which takes its pictures "
                              "along, or move a folder that holds them all"
                            : "no path in that file could lead to the new place";
    throw InputError(fmt::format("'{}' would lose {}, which is named in '{}': {}", companion.model,
                                 assets::describe(companion), fileName(companion.holder), cause));
}

/// A name that suits each model that reads one reference. A library may serve several.
std::string newNameFor(std::span<const Companion> readers, const AssetsAfterMove& after) {
    const Companion& first = readers.front();
    for (const std::string* base : {&first.holder, &first.model}) {
        std::string name = assets::referenceTo(first.holder, seenFrom(after.pathOf(*base), after.pathOf(first.path)));
        if (std::ranges::all_of(readers, [&](const Companion& each) { return after.keeps(each, name); })) return name;
    }
    refuse(first);
}

}  // namespace

std::vector<Companion> allCompanions(const Workspace& workspace) {
    const std::vector<std::string> files = workspace.assets().list();
    std::vector<Companion> all;
    std::set<std::string> used;
    const auto add = [&](const std::string& file) {
        for (Companion& companion : workspace.companionsOf(file)) {
            used.insert(companion.path);
            if (!companion.isMissing) all.push_back(std::move(companion));
        }
    };
    for (const std::string& file : files) {
        if (assets::kindOfFile(file) == AssetKind::Model) add(file);
    }
    for (const std::string& file : files) {
        if (assets::isMaterialLibrary(file) && !used.contains(file)) add(file);
    }
    return all;
}

Moves companionsToTake(const Workspace& workspace, const Moves& files) {
    const AssetsAfterMove after(workspace.assets(), files);
    Moves taken;
    for (const Companion& each : allCompanions(workspace)) {
        if (each.reference.size > 0 || !files.contains(each.holder) || files.contains(each.path) ||
            after.leavesAlone(each))
            continue;
        // It keeps its place relative to the model, unless that is outside Assets.
        const fs::path folder = fs::path(files.at(each.holder)).parent_path();
        taken[each.path] = normalizeAssetPath((folder / seenFrom(each.holder, each.path)).native())
                               .value_or(folder / fileName(each.path));
    }
    return taken;
}

std::map<std::string, std::string> rewriteModels(const Workspace& workspace, const Moves& files) {
    const AssetsAfterMove after(workspace.assets(), files);
    std::map<std::string, std::map<std::size_t, std::vector<Companion>>> readers;  // By holder and offset.
    for (Companion& each : allCompanions(workspace)) {
        if (each.reference.size == 0 && !after.leavesAlone(each)) refuse(each);
        readers[each.holder][each.reference.at].push_back(std::move(each));
    }
    std::map<std::string, std::string> rewritten;
    for (const auto& [holder, references] : readers) {
        std::map<std::size_t, std::string> names;
        for (const auto& [at, all] : references) {
            if (!std::ranges::all_of(all, [&](const Companion& each) { return after.leavesAlone(each); }))
                names[at] = newNameFor(all, after);
        }
        if (names.empty()) continue;
        std::optional<std::string> bytes = assets::withReferences(holder, workspace.assets().read(holder), names);
        if (!bytes) refuse(references.at(names.begin()->first).front());
        rewritten[holder] = std::move(*bytes);
    }
    return rewritten;
}

}  // namespace alcove::editor
