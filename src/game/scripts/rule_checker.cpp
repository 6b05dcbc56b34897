#include <alcove/core/text.hpp>
#include <alcove/game/detail/rule_checker.hpp>
#include <alcove/game/game.hpp>
#include <alcove/scene/ids.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/object_reader.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace alcove::game {
namespace {

using UseKind = script::RuleUse::Kind;

std::size_t countIn(const scene::EntityPlan& entity, auto isWanted) {
    return static_cast<std::size_t>(
        std::ranges::count_if(entity.components, [&](const auto& part) { return isWanted(*part.kind); }));
}

/// The component or script of an entity that a reference names, if it lacks that.
std::string missingPartOf(const scene::EntityPlan& entity, const Value& reference) {
    if (const auto number = scene::idAt(reference, "script"))
        return *number > scene::countScripts(entity.scripts) ? fmt::format("script {}", *number) : "";
    const std::string name = reference.textAt("component");
    const std::uint32_t number = scene::idAt(reference, "index").value_or(1);
    const bool isThere =
        name.empty() || number <= countIn(entity, [&](const scene::Kind& kind) { return kind.about.name == name; });
    return isThere ? "" : fmt::format("{} {}", name, number);
}

}  // namespace

void RuleChecker::check(const scene::Attachment& rule, scene::OwnerKind kind, Thing owner,
                        const Surroundings& surroundings, Diagnostics& faults) {
    const script::RuleScript translation = script::translateRule(rule, kind, standardApi(), surroundings.variables);
    for (const Diagnostic& fault : translation.faults.all()) faults.add(fault);
    if (const auto program = programs_.findGenerated(translation.text); program->fault)
        faults.add(script::faultInRule(rule, translation.placeOf(program->fault->where.line), program->fault->message));

    // A step on a tag is translated once for each class of thing.
    std::set<std::string> said;
    for (const script::RuleUse& use : translation.uses) {
        const std::string fault = faultOfUse(use, owner, surroundings);
        // A component may be added in play, and a text that looks like a path may be none.
        const bool isDoubtful =
            use.kind == UseKind::Component || (use.kind == UseKind::Text && use.slot.asset == AssetKind::None &&
                                               use.slot.projectItem == ProjectItem::None);
        if (!fault.empty() && said.insert(use.place.step + fault).second)
            faults.add(script::faultInRule(rule, use.place, fault, isDoubtful ? Severity::Warning : Severity::Error));
    }
    for (const ScriptChecker::Fault& fault : scripts_.checkRule(translation.text, surroundings.variables)) {
        const script::RulePlace place = translation.placeOf(fault.line);
        if (said.insert(place.step + fault.message).second)
            faults.add(script::faultInRule(rule, place, fault.message, fault.severity));
    }
}

std::string RuleChecker::faultOfUse(const script::RuleUse& use, Thing owner, const Surroundings& surroundings) {
    if (use.kind == UseKind::Text) return scripts_.faultOfText(use.name, use.slot);
    if (const Value* prefab = use.target.find("prefab"))
        return use.kind == UseKind::Reference ? scripts_.faultOfPrefab(prefab->text) : "";

    Thing target = use.target.kind == Value::Kind::Null ? owner : Thing{};
    for (const scene::EntryList& list : scene::entryLists) {
        const std::optional<std::uint32_t> id = scene::idAt(use.target, list.noun);
        const std::optional<Thing> found = id ? surroundings.find(list.noun, *id) : target;
        if (!found)
            return use.kind == UseKind::Reference
                       ? fmt::format("it refers to {} {}, which does not exist", list.noun, *id)
                       : "";
        target = *found;
    }
    if (use.kind == UseKind::Function || use.kind == UseKind::Field) return faultOfScriptMember(use, target.scripts);
    if (!target.entity) return "";
    if (use.kind == UseKind::Reference) {
        const std::string part = missingPartOf(*target.entity, use.target);
        return part.empty()
                   ? ""
                   : fmt::format("it refers to {} of entity {}, which does not exist", part, target.entity->id);
    }
    const auto kind = std::ranges::find(scene::kinds(), use.name, &scene::Kind::property);
    const bool lacks = kind != scene::kinds().end() &&
                       countIn(*target.entity, [&](const scene::Kind& each) { return &each == &*kind; }) == 0;
    return lacks ? fmt::format("entity {} has no {}", target.entity->id, kind->about.name) : "";
}

std::string RuleChecker::faultOfScriptMember(const script::RuleUse& use, const scene::Attachments* scripts) {
    // Where the target may be anyone, any script of the project will do.
    std::vector<std::string> files = scripts ? std::vector<std::string>() : project_.assets.list(".lua");
    for (std::size_t at = 0; scripts && at < scene::countScripts(*scripts); ++at) files.push_back((*scripts)[at]->file);

    const bool isFunction = use.kind == UseKind::Function;
    std::vector<std::string_view> names;
    for (const std::string& file : files) {
        const std::shared_ptr<const script::Program> program = programs_.find(project_.assets, file);
        if (!program || program->fault) {
            if (scripts) return "";  // That is reported as the script's fault.
            continue;
        }
        const script::Translation& script = program->translation;
        if (script.offers(use.name, isFunction)) {
            const script::FieldDeclaration* field = scripts && !isFunction ? script.findField(use.name) : nullptr;
            const bool isLiteral = use.given.kind != Value::Kind::Null && use.given.kind != Value::Kind::Object;
            if (!field || !isLiteral || field->isList || field->sort != script::FieldDeclaration::Sort::Plain)
                return "";
            FieldValue value(field->plain);
            return scene::storeValue(use.given, field->plain, value.data())
                       ? ""
                       : fmt::format("'{}' {}", use.name, scene::expectation(use.given, field->plain));
        }
        for (const std::string& name : script.publicFunctions) names.emplace_back(name);
        for (const script::FieldDeclaration& field : script.fields) names.emplace_back(field.name);
    }
    for (const script::Member& member :
         standardApi().findScope(use.target.find("tag") ? "Entity" : use.slot.type)->members)
        names.emplace_back(member.name);
    return fmt::format("unknown {} '{}': it is neither the engine's nor public in {}{}",
                       isFunction ? "function" : "property", use.name,
                       scripts ? "a script of the target" : "any script", suggestion(use.name, names));
}

std::vector<std::string> faultsOfTemplates(const scene::EntityPlan& entity, const scene::Variables& variables) {
    std::vector<std::string> faults;
    for (const scene::EntityPlan::Part& part : entity.components) {
        const auto* label = part.value.as<scene::UIText>();
        if (!label) continue;
        scene::fillTemplate(label->textTemplate, [&](std::string_view name) {
            if (!variables.contains(name))
                faults.push_back(fmt::format(
                    "its template shows '{{{}}}', but no such variable is declared in alcove.json or in the level",
                    name));
            return std::nullopt;
        });
    }
    return faults;
}

}  // namespace alcove::game
