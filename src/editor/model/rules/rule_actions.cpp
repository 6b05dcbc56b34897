#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/properties.hpp>
#include <alcove/editor/rule_actions.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/game/game.hpp>

#include <fmt/format.h>

namespace alcove::editor {
namespace {

using scene::toValue;
using script::Member;
using script::RuleSlot;

/// What is known of a step's target.
struct Addressee {
    std::vector<std::string> classes;
    std::optional<Thing> thing;  ///< Nothing if it may be anyone.
    bool hasScripts = true;
};

Addressee addresseeOf(const LevelDocument& document, const Target& owner, const Value* on) {
    if (!on) return {{""}, std::nullopt, false};
    if (on->find("tag")) return {{"Entity", "Sector", "Wall"}};
    if (on->text == "instigator") return {{"Entity"}};
    if (scene::isReference(*on))
        return {{script::classOfReference(*on)}, thingReferredTo(document, *on), !on->find("component")};
    const Thing self = thingOf(document, owner);
    if (on->text != "self" || self.kind == scene::OnLevel) return {.hasScripts = false};
    return {{upperFirst(scene::nameOf(self.kind))}, self};
}

RuleSlot slotOf(const script::FieldDeclaration& field) {
    std::string type = field.typeName;
    if (field.sort == script::FieldDeclaration::Sort::Plain) {
        const FieldType plain = field.plain.type;
        if (plain == FieldType::Text) type = "string";
        if (plain == FieldType::Bool) type = "boolean";
        if (plain == FieldType::Integer) type = "integer";
        if (plain == FieldType::Number || plain == FieldType::Double) type = "number";
    }
    return {field.name, field.isList ? type + "[]" : type, field.plain.asset, field.plain.projectItem};
}

void addScriptActions(const Workspace& workspace, const std::string& file, std::vector<RuleAction>& actions) {
    const std::shared_ptr<const ScriptInfo> script = workspace.script(file);
    const auto helpOf = [&](const std::string& own) {
        return fmt::format("{}{}From {}.", own, own.empty() ? "" : " ", fileName(file));
    };
    for (const ScriptInfo::Function& function : script->functions) {
        actions.push_back({true, function.name, helpOf(function.help)});
        for (const auto& [name, type] : function.parameters) actions.back().slots.push_back({name, type});
    }
    for (const script::FieldDeclaration& field : script->fields) {
        if (field.visibility == script::FieldDeclaration::Visibility::Exposed) continue;
        const auto help = script->fieldHelp.find(field.name);
        actions.push_back({false,
                           field.name,
                           helpOf(help == script->fieldHelp.end() ? "" : help->second),
                           {slotOf(field)},
                           field.isList ? nullptr : field.options});
    }
}

bool needsMissingComponent(const LevelDocument& document, const Addressee& target, std::string_view path) {
    if (!target.thing || target.thing->kind != scene::OnEntity) return false;
    const auto kind = std::ranges::find(scene::kinds(), path.substr(0, path.find('.')), &scene::Kind::property);
    return kind != scene::kinds().end() && std::ranges::count(document.entity(target.thing->id).plan.components, &*kind,
                                                              &scene::EntityPlan::Part::kind) == 0;
}

/// A function that only answers a question does nothing as a step.
bool onlyReads(const Member& member) {
    constexpr std::array<std::string_view, 6> beginnings{"Get", "Find", "Is", "Has", "Can", "Distance"};
    if (member.kind != Member::Kind::Function) return false;
    return member.scope->name == "mathT" || member.name.starts_with("Vector") ||
           (!member.type.empty() &&
            std::ranges::any_of(beginnings, [&](std::string_view each) { return member.name.starts_with(each); }));
}

bool needsCode(const Member& member) {
    return std::ranges::any_of(member.parameters, [](const script::Parameter& parameter) {
        return parameter.type.starts_with("fun") && !parameter.type.ends_with('?');
    });
}

std::optional<RuleAction> findInEngine(std::span<const std::string> classes, const Value& step) {
    const bool isCall = step.find("call") != nullptr;
    const std::string path = step.textAt(isCall ? "call" : "set");
    for (const std::string& type : path.empty() ? std::span<const std::string>() : classes) {
        try {
            const script::RuleMember found = script::findRuleMember(
                game::standardApi(), type, path, isCall ? Member::Kind::Function : Member::Kind::Property);
            if (found.member) return RuleAction{isCall, path, found.member->help, found.slots()};
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it may be of the next class.
        }
    }
    return std::nullopt;
}

std::vector<RuleAction> scriptActionsOn(const LevelDocument& document, const Addressee& target) {
    std::vector<RuleAction> actions;
    if (!target.hasScripts) return actions;
    if (!target.thing) {
        for (const std::string& file : document.workspace().assets().list(".lua"))
            addScriptActions(document.workspace(), file, actions);
        return actions;
    }
    for (const auto& each : attachmentsOf(document, *target.thing)) {
        if (!each->isRule()) addScriptActions(document.workspace(), each->file, actions);
    }
    return actions;
}

}  // namespace

std::string RuleAction::signature() const {
    if (!isCall) return fmt::format("{} = {}", path, slots.front().type);
    std::vector<std::string_view> names;
    for (const RuleSlot& slot : slots) names.emplace_back(slot.name);
    return fmt::format("{}({})", path, fmt::join(names, ", "));
}

std::vector<RuleAction> actionsOn(const LevelDocument& document, const Target& owner, const Value* on) {
    const Addressee target = addresseeOf(document, owner, on);
    std::vector<RuleAction> actions = scriptActionsOn(document, target);
    for (const std::string& type : target.classes) {
        for (const Member::Kind kind : {Member::Kind::Function, Member::Kind::Property}) {
            for (const auto& [path, member] : script::listRuleMembers(game::standardApi(), type, kind)) {
                if (onlyReads(*member) || needsCode(*member) || needsMissingComponent(document, target, path)) continue;
                actions.push_back(
                    {kind == Member::Kind::Function, path, member->help, script::RuleMember{.member = member}.slots()});
            }
        }
    }
    std::set<std::string> seen;
    std::erase_if(actions, [&](const RuleAction& action) { return !seen.insert(action.signature()).second; });
    return actions;
}

std::optional<RuleAction> actionOf(const LevelDocument& document, const Target& owner, const Value& step) {
    const Value self = toValue("self");
    const Value* on = step.find("on");
    Addressee target = addresseeOf(document, owner, on ? on : &self);
    if (!on) target.classes.emplace_back();
    if (std::optional<RuleAction> found = findInEngine(target.classes, step)) return found;
    for (const RuleAction& action : scriptActionsOn(document, target)) {
        if (action.path == step.textAt(action.isCall ? "call" : "set")) return action;
    }
    return std::nullopt;
}

std::vector<RuleSlot> engineSlotsOf(const Value& step) {
    static const std::vector<std::string> classes{"", "Entity", "Sector", "Wall"};
    return findInEngine(classes, step).value_or(RuleAction()).slots;
}

Value blankOf(std::string_view type, std::string_view slotName) {
    const std::string name = lowerCase(slotName);
    if (const EnumType* options = game::standardApi().findEnum(type)) return toValue(options->options.front().name);
    // Whole numbers are mostly places in lists, which count from 1, and nothing moves at a speed of 0.
    if (type == "integer") return toValue(1);
    if (type == "number") return toValue(name == "speed" ? 40 : name == "duration" || name == "volume" ? 1 : 0);
    if (type == "boolean") return toValue(true);
    if (type == "string" || type == "any") return toValue("");
    if (type.ends_with("[]") || type == "table") return scene::listValue();
    if (type.size() == 7 && type.starts_with("Vector")) {
        const double white = type == "Vector3" ? 255 : 1;
        return toValue(std::vector(static_cast<std::size_t>(type.back() - '0'), namesColor(name) ? white : 0));
    }
    return type.starts_with('{') ? scene::objectValue() : Value();
}

Value stepFor(const RuleAction& action, const Value* on) {
    const auto blank = [&](const RuleSlot& slot) {
        return action.options ? toValue(action.options->options.front().value)
                              : blankOf(slot.alternatives().front(), slot.name);
    };
    Value step = scene::objectValue();
    if (on) scene::setKey(step, "on", *on);
    scene::setKey(step, action.isCall ? "call" : "set", toValue(action.path));
    if (!action.isCall) {
        scene::setKey(step, "to", blank(action.slots.front()));
        return step;
    }
    std::vector<Value> with;
    for (const RuleSlot& slot : action.slots) with.push_back(slot.isOptional() ? Value() : blank(slot));
    while (!with.empty() && action.slots[with.size() - 1].isOptional()) with.pop_back();
    if (!with.empty()) scene::setKey(step, "with", scene::listValue(std::move(with)));
    return step;
}

}  // namespace alcove::editor
