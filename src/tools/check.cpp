#include <alcove/assets/font.hpp>
#include <alcove/assets/kinds.hpp>
#include <alcove/assets/model.hpp>
#include <alcove/assets/sound.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/game/saved_fields.hpp>
#include <alcove/scene/asset_uses.hpp>
#include <alcove/scene/project.hpp>
#include <alcove/script/api.hpp>
#include <alcove/script/programs.hpp>
#include <alcove/tools/project_tools.hpp>

#include <fmt/core.h>

#include <set>

namespace alcove::tools {
namespace {

using scene::EntityPlan;
using script::FieldDeclaration;
using Sort = FieldDeclaration::Sort;

/// The kind of asset that a string in a script looks like the path of.
AssetKind kindByExtension(std::string_view text) {
    return text.find_first_of("%\n") == std::string_view::npos ? assets::kindOfFile(text) : AssetKind::None;
}

/// Takes the warnings of compiling. Nothing runs, so nothing is printed.
class Checker : public script::Console {
public:
    explicit Checker(const std::string& path) : project_(scene::Project::open(path, faults_)) {}

    std::vector<Diagnostic> check() {
        const assets::Folder& assets = project_.assets;
        for (const auto& [path, line] : project_.levels) {
            const Location where{project_.file(), line};
            attempt(where, "",
                    [&, &name = path] { advise(where, scene::spellingAdviceOnLevel(name, project_.findLevel(name))); });
        }
        checkNamesakes();
        for (const std::string& path : assets.list(".lua")) checkScript(assets, path);
        const assets::Folder tests = project_.folder("Tests");
        for (const std::string& path : tests.list(".lua")) checkScript(tests, path);
        eachDocument(scene::levelSuffix, [&](const Value& document, const std::string& file) {
            checkLevel(scene::readLevel(document, file, faults_), file);
        });
        eachDocument(scene::prefabSuffix, [&](const Value& document, const std::string& file) {
            const scene::Prefab prefab = scene::readPrefab(document, file, faults_);
            scene::eachAssetIn(prefab.entities, assetChecker(file));
            checkEntities(targetsOf(prefab.entities, nullptr), prefab.entities, file);
        });
        eachDocument(scene::flipbookSuffix, [&](const Value& document, const std::string& file) {
            scene::eachAssetIn(scene::readFlipbook(document, file, faults_), assetChecker(file));
        });

        std::vector<Diagnostic> all = faults_.all();
        const auto order = [](const Diagnostic& each) {
            return std::tie(each.where.file, each.where.line, each.message);
        };
        std::ranges::sort(all, {}, order);
        all.erase(std::ranges::unique(all, {}, order).begin(), all.end());
        return all;
    }

    void print(std::string_view) override {}
    void log(const Diagnostic& diagnostic) override { faults_.add(diagnostic); }
    void scriptError(const Diagnostic& diagnostic) override { faults_.add(diagnostic); }

private:
    /// What the references in one file can name. A prefab has no map, so its sectors and walls cannot be checked.
    struct Targets {
        std::map<std::uint32_t, const EntityPlan*> entities;
        const map::Map* map;
    };

    static Targets targetsOf(std::span<const EntityPlan> entities, const map::Map* map) {
        Targets targets{{}, map};
        for (const EntityPlan& entity : entities) targets.entities[entity.id] = &entity;
        return targets;
    }

    template <class F>
    void attempt(const Location& where, const std::string& prefix, F action) {
        try {
            action();
        } catch (const InputError& error) {
            faults_.error(where, prefix + error.what());
        }
    }

    void advise(const Location& where, const std::string& advice) {
        if (!advice.empty()) faults_.warn(where, advice);
    }

    void checkNamesakes() {
        std::map<std::string, std::string> byFoldedName;
        for (const std::string& path : project_.assets.list()) {
            const auto [first, isNew] = byFoldedName.emplace(foldedName(path), path);
            if (isNew) continue;
            faults_.warn({project_.assets.displayName(path)},
                         fmt::format("its name differs from '{}' only in letter case, so Windows can hold only one",
                                     first->second));
        }
    }

    template <class F>
    void eachDocument(std::string_view suffix, F visit) {
        for (const std::string& path : project_.assets.list(suffix)) {
            if (const std::optional<Value> document = project_.readJson(path, faults_))
                visit(*document, project_.assets.displayName(path));
        }
    }

    /// Throws `InputError` if the file is missing or cannot be decoded.
    void decode(const std::string& path, AssetKind kind) {
        const std::string bytes = project_.assets.read(path);
        if (kind == AssetKind::Picture) assets::decodeImage(bytes);
        if (kind == AssetKind::Sound) static_cast<void>(assets::SoundDecoder(std::make_shared<std::string>(bytes)));
        if (kind == AssetKind::Font) static_cast<void>(assets::Font(bytes));
        if (kind != AssetKind::Model) return;
        for (const assets::Model::Part& part : assets::loadModel(project_.assets, path).parts)
            checkAsset(part.texturePath, AssetKind::Picture, {project_.assets.displayName(path), 1});
    }

    void checkAsset(const std::string& path, AssetKind kind, const Location& where) {
        if (path.empty() || usableAssets_.contains({path, kind})) return;
        attempt(where, fmt::format("cannot use the {} '{}': ", nameOf(kind), path), [&] {
            const std::string file = project_.assets.resolve(path, kind);
            advise(where, project_.assets.spellingAdvice(file));
            decode(file, kind);
            usableAssets_.emplace(path, kind);
        });
    }

    scene::AssetVisitor assetChecker(const std::string& file) {
        return [this, file](const scene::AssetUse& use) { checkAsset(use.path, use.kind, {file, use.line}); };
    }

    void checkPrefabPath(const std::string& spelt, const Location& where) {
        const std::string path = scene::prefabPath(spelt);
        advise(where, project_.assets.spellingAdvice(scene::prefabPathAsSpelt(spelt)));
        if (!project_.assets.has(path))
            faults_.error(where, fmt::format("cannot use the prefab '{}': {}", path, project_.assets.whyMissing(path)));
    }

    void checkScript(const assets::Folder& folder, const std::string& path) {
        const auto program = programs_.find(folder, path);
        if (!program) return faults_.error({folder.displayName(path), 1}, folder.whyMissing(path));
        if (program->fault) return faults_.add(*program->fault);
        if (&folder != &project_.assets) return;  // Tests make files of their own.
        for (const auto& [text, line] : program->translation.strings) {
            if (const AssetKind kind = kindByExtension(text); kind != AssetKind::None)
                checkAsset(text, kind, {program->file, line});
            if (scene::prefabPath(text).ends_with(scene::prefabSuffix) && !text.starts_with('.') &&
                text.find('%') == std::string::npos)
                checkPrefabPath(text, {program->file, line});
        }
    }

    void checkTags(std::span<const std::string> tags, const Location& where) {
        const std::vector<std::string_view> listed(project_.tags.begin(), project_.tags.end());
        for (const std::string& tag : tags) {
            if (std::ranges::count(listed, tag) == 0)
                faults_.error(where,
                              fmt::format("the tag '{}' is not listed in alcove.json{}", tag, suggestion(tag, listed)));
        }
    }

    /// What a saved reference names that is not there, or nothing.
    static std::string danglingPart(const Targets& targets, const FieldDeclaration& field,
                                    const game::Reference& saved) {
        const std::uint32_t id = *saved.id;
        if (field.sort == Sort::Sector)
            return targets.map && targets.map->sectorWithId(id) == map::noSector ? fmt::format("sector {}", id) : "";
        if (field.sort == Sort::Wall)
            return targets.map && !targets.map->wallWithId(id) ? fmt::format("wall {}", id) : "";
        if (!targets.entities.contains(id)) return fmt::format("entity {}", id);
        const EntityPlan& entity = *targets.entities.at(id);
        const std::size_t count = field.component ? static_cast<std::size_t>(std::ranges::count(
                                                        entity.components, field.component, &EntityPlan::Part::kind))
                                                  : entity.scripts.size();
        if (field.sort == Sort::Entity || saved.position < count) return "";
        return fmt::format("{} {} of entity {}", field.component ? field.component->about.name : "script",
                           saved.position + 1, id);
    }

    void checkAttachment(const Targets& targets, const scene::Attachment& attachment) {
        const auto program = programs_.find(project_.assets, attachment.file);
        if (!program)
            return faults_.error(attachment.where, fmt::format("cannot load the script '{}': {}", attachment.file,
                                                               project_.assets.whyMissing(attachment.file)));
        advise(attachment.where, project_.assets.spellingAdvice(attachment.spelt));
        if (program->fault) return;
        game::checkSavedNames(program->translation, attachment, faults_);
        for (const FieldDeclaration& field : program->translation.fields) {
            const Value* value = attachment.fields.find(field.name);
            if (!value) continue;
            const Location where{attachment.where.file, value->line};
            if (field.sort == Sort::Plain) {
                PlainValue plain = game::plainValueOf(field, attachment, faults_);
                if (field.plain.asset != AssetKind::None)
                    checkAsset(field.plain.in<std::string>(plain.data()), field.plain.asset, where);
                continue;
            }
            const game::Reference saved = game::referenceOf(field, attachment, faults_);
            if (!saved.prefab.empty()) checkPrefabPath(saved.prefab, where);
            const std::string missing = saved.id ? danglingPart(targets, field, saved) : "";
            if (!missing.empty())
                faults_.error(where, fmt::format("{}: the field '{}' refers to {}, which does not exist",
                                                 attachment.file, field.name, missing));
        }
    }

    void checkEntities(const Targets& targets, std::span<const EntityPlan> entities, const std::string& file) {
        for (const EntityPlan& entity : entities) {
            checkTags(entity.tags, {file, entity.line});
            for (const auto& attachment : entity.scripts) checkAttachment(targets, *attachment);
        }
    }

    void checkLevel(const scene::Level& level, const std::string& file) {
        const Targets targets = targetsOf(level.entities, &level.map);
        scene::eachAssetIn(level, assetChecker(file));
        checkEntities(targets, level.entities, file);
        for (const map::SectorPlan& plan : level.plan.sectors) checkTags(plan.sector.tags, {file, plan.line});
        for (const map::WallPlan& plan : level.plan.walls) checkTags(plan.wall.tags, {file, plan.line});
        for (const scene::Attachments& attachments : level.sectorScripts) {
            for (const auto& attachment : attachments) checkAttachment(targets, *attachment);
        }
    }

    Diagnostics faults_;
    scene::Project project_;
    script::Api noApi_;
    script::Vm vm_{noApi_, nullptr, *this, 0};
    script::Programs programs_{vm_};
    std::set<std::pair<std::string, AssetKind>> usableAssets_;
};

}  // namespace

std::vector<Diagnostic> checkProject(const std::string& path) { return Checker(path).check(); }

}  // namespace alcove::tools
