#include <alcove/assets/kinds.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/game/detail/script_checker.hpp>
#include <alcove/game/game.hpp>
#include <alcove/scene/object_reader.hpp>
#include <alcove/script/programs.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace alcove::game {
namespace {

std::string faultOfVariable(const std::string& name, const scene::Variables& variables) {
    if (variables.contains(name)) return "";
    std::vector<std::string_view> names;
    for (const auto& [known, ignored] : variables) names.emplace_back(known);
    return fmt::format("unknown variable '{}'{}", name, suggestion(name, names));
}

/// For a text that is given where an enum's value is wanted.
std::string faultOfOption(const std::string& text, const EnumType& type, bool takesNames) {
    std::vector<std::string_view> names;
    for (const EnumType::Option& option : type.options) names.emplace_back(option.name);
    if (type.valueOf(text))
        return takesNames ? "" : fmt::format("expected a {0}, not a string; write {0}.{1}", type.name, text);
    // A digit stands for its key.
    if (takesNames && type.valueOf("Alpha" + text)) return "";
    return fmt::format("{} has no option '{}'{}", type.name, text, suggestion(text, names));
}

}  // namespace

std::vector<ScriptChecker::Fault> ScriptChecker::checkScript(std::string_view source, const scene::Variables& unsaved) {
    return check(source, [&]() -> const scene::Variables& {
        if (!variablesOfAnyLevel_) variablesOfAnyLevel_ = variablesFor(project_, nullptr);
        variablesOfAnyLevel_->insert(unsaved.begin(), unsaved.end());
        return *variablesOfAnyLevel_;
    });
}

std::vector<ScriptChecker::Fault> ScriptChecker::checkRule(std::string_view source, const scene::Variables& variables) {
    return check(source, [&]() -> const scene::Variables& { return variables; });
}

std::vector<ScriptChecker::Fault> ScriptChecker::check(std::string_view source, const Declared& variables) {
    const script::ScriptNames names = script::resolveNames(source, standardApi());
    const auto isExcused = [&](std::span<const std::string> excuses) {
        return std::ranges::any_of(excuses, [&](const std::string& each) { return names.additions.contains(each); }) ||
               (!excuses.empty() && isAdded(excuses));
    };
    std::vector<Fault> faults;
    for (const script::NameFault& fault : names.faults) {
        if (!isExcused(fault.excuses)) faults.push_back({fault.severity, fault.line, fault.message, ""});
    }
    for (const script::GivenText& given : names.texts) {
        // A script that replaces a function may give its arguments another meaning.
        Fault fault = faultOf(given, variables);
        if (!fault.message.empty() && !isExcused(std::array{given.member->fullName()}))
            faults.push_back(std::move(fault));
    }
    std::ranges::stable_sort(faults, {}, &Fault::line);
    const auto identity = [](const Fault& fault) { return std::tie(fault.line, fault.message); };
    faults.erase(std::ranges::unique(faults, {}, identity).begin(), faults.end());
    return faults;
}

bool ScriptChecker::isAdded(std::span<const std::string> names) {
    if (!additions_) {
        additions_.emplace();
        for (const std::string& path : project_.assets.list(".lua")) {
            try {
                additions_->merge(script::resolveNames(project_.assets.readText(path), standardApi()).additions);
            } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is reported as that script's fault.
            }
        }
    }
    return std::ranges::any_of(names, [&](const std::string& name) { return additions_->contains(name); });
}

ScriptChecker::Fault ScriptChecker::faultOf(const script::GivenText& given, const Declared& variables) const {
    const script::Member& member = *given.member;
    script::RuleSlot slot = script::RuleMember{.member = &member}.slots().at(given.position);
    const auto fault = [&](Severity severity, std::string message) {
        return Fault{severity, given.line, std::move(message), given.text};
    };
    const std::vector<std::string_view> types = slot.alternatives();
    const bool takesText = std::ranges::count(types, "string") > 0;

    if (member.name == "GetVariable" || member.name == "SetVariable")
        return fault(Severity::Error, given.position == 0 ? faultOfVariable(given.text, variables()) : "");
    if (member.name == "GetScript" || (member.name == "AddComponent" && !scene::findKind(given.text)))
        return fault(Severity::Warning, faultOfScriptName(given.text));
    if (const EnumType* options = standardApi().findEnum(types.front()))
        return fault(takesText ? Severity::Warning : Severity::Error, faultOfOption(given.text, *options, takesText));
    if (slot.name == "module") {
        const std::string path = script::Programs::modulePath(project_.assets, given.text);
        return fault(Severity::Error, project_.assets.has(path)
                                          ? ""
                                          : fmt::format("cannot load the module '{}': {}", path,
                                                        whyMissing(path, ".lua", AssetKind::None)));
    }
    if (takesText && (slot.name == "prefab" || slot.name == "source"))
        return fault(Severity::Error, faultOfPrefab(given.text));
    // Asking about a tag that nothing has raises no error.
    if (slot.projectItem == ProjectItem::Tag || slot.name.ends_with("Tag"))
        return fault(Severity::Warning, given.text.empty() ? "" : project_.faultOfTag(given.text));
    // The files of `Saving` are not assets.
    const bool isPath = (slot.name == "path" || slot.name == "file") && member.scope->name != "Saving";
    const bool namesSomething = isPath || slot.asset != AssetKind::None || slot.projectItem == ProjectItem::Level;
    return fault(Severity::Error, namesSomething ? faultOfText(given.text, slot) : "");
}

std::string ScriptChecker::faultOfText(const std::string& text, const script::RuleSlot& slot) const try {
    if (slot.projectItem == ProjectItem::Level) static_cast<void>(project_.findLevel(text));
    if (slot.projectItem == ProjectItem::Tag) return project_.faultOfTag(text);
    const AssetKind kind = slot.asset == AssetKind::None ? assets::kindOfFile(text) : slot.asset;
    const std::string file = project_.assets.resolve(text, kind);
    if (kind == AssetKind::None || text.empty() || project_.assets.has(file)) return "";
    return fmt::format("cannot use the {} '{}': {}", nameOf(kind), text, whyMissing(file, "", kind));
} catch (const InputError& error) {
    return error.what();
}

std::string ScriptChecker::faultOfPrefab(const std::string& spelt) const {
    const std::string path = scene::prefabPath(spelt);
    if (project_.assets.has(path)) return "";
    return fmt::format("cannot use the prefab '{}': {}", path, whyMissing(path, scene::prefabSuffix, AssetKind::None));
}

/// A script may ask for one that a game need not have, so only a name that is near another, and begins as it
/// does, is a fault.
std::string ScriptChecker::faultOfScriptName(const std::string& name) const {
    const std::vector<std::string> paths = project_.assets.list(".lua");
    const std::string_view wanted = withoutSuffix(fileName(name), ".lua");
    std::vector<std::string_view> names;
    for (const std::string& path : paths) {
        if (foldedName(withoutSuffix(path, ".lua")).ends_with(foldedName(wanted))) return "";
        const std::string_view known = withoutSuffix(fileName(path), ".lua");
        if (lowerCase(known.substr(0, 1)) == lowerCase(wanted.substr(0, 1))) names.push_back(known);
    }
    const std::string advice = suggestion(wanted, names);
    return advice.empty() ? "" : fmt::format("there is no script '{}'{}", name, advice);
}

/// It suggests a file of the same kind and ending. Only names are compared, or a long folder would make any two alike.
std::string ScriptChecker::whyMissing(const std::string& path, std::string_view suffix, AssetKind kind) const {
    const auto stemOf = [](std::string_view file) { return fileName(file).substr(0, fileName(file).find('.')); };
    std::vector<std::string> files = project_.assets.list(suffix);
    std::erase_if(files, [&](const std::string& file) {
        return (kind != AssetKind::None && assets::kindOfFile(file) != kind) ||
               suggestion(stemOf(path), std::array{stemOf(file)}).empty();
    });
    std::string advice = suggestion(path, std::vector<std::string_view>(files.begin(), files.end()));
    if (advice.empty() && files.size() == 1) advice = fmt::format("; did you mean '{}'?", files.front());
    return project_.assets.whyMissing(path) + advice;
}

scene::Variables variablesFor(const scene::Project& project, const scene::Variables* ofLevel) {
    scene::Variables all = ofLevel ? *ofLevel : scene::Variables();
    all.insert(project.variables.begin(), project.variables.end());
    for (const std::string& path : ofLevel ? std::vector<std::string>() : project.assets.list(scene::levelSuffix)) {
        Diagnostics reportedElsewhere;
        const std::optional<Value> level = project.readJson(path, reportedElsewhere);
        if (!level) continue;
        scene::ObjectReader reader(*level, path, "", reportedElsewhere);
        all.merge(scene::readVariables(reader));
    }
    return all;
}

}  // namespace alcove::game
