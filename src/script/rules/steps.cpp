#include "steps.hpp"

#include <alcove/core/text.hpp>
#include <alcove/scene/identity.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace alcove::script {
namespace {

using scene::ObjectReader;

constexpr std::array<std::string_view, 5> stepKeys{"call", "set", "variable", "wait", "if"};

/// Each class of thing that has tags, with the function that finds them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> taggedThings{
    {{"Entity", "FindEntitiesWithTag"}, {"Sector", "FindSectorsWithTag"}, {"Wall", "FindWallsWithTag"}}};

std::string_view firstNameOf(std::string_view path) { return trimmed(path.substr(0, path.find_first_of(".:("))); }

const std::string& textOf(const Value& value) {
    if (value.kind != Value::Kind::Text)
        throw InputError(fmt::format("'{}' must be text, not {}", value.key, value.describe()));
    return value.text;
}

}  // namespace

Listing RuleSteps::translate(ObjectReader& owner, std::string_view key) {
    const RulePlace outer = values_.place;
    Listing listing;
    for (std::size_t number = 0; const Value& object : owner.list(key)) {
        const std::string name = fmt::format("{} {}", outer.step.empty() ? "step" : key, ++number);
        values_.place = {object.line, outer.step.empty() ? name : outer.step + ", " + name};
        ObjectReader reader = owner.child(object, name);
        try {
            if (object.isObject()) listing.append(step(reader, object));
        } catch (const InputError& error) {
            reader.error(object, error.what());
            reader.skipTheRest();
        }
    }
    values_.place = outer;
    return listing;
}

Listing RuleSteps::step(ObjectReader& reader, const Value& object) {
    std::vector<const Value*> verbs;
    for (const std::string_view key : stepKeys) {
        if (const Value* verb = reader.take(key)) verbs.push_back(verb);
    }
    if (verbs.size() > 1)
        throw InputError(fmt::format("'{}' and '{}' cannot be in the same step; give each a step of its own",
                                     verbs[0]->key, verbs[1]->key));
    if (verbs.empty()) {
        std::string hint;
        for (const Value& item : object.items)
            hint = hint.empty() && item.key != "on" && item.key != "to" ? suggestion(item.key, stepKeys) : hint;
        throw InputError(fmt::format("a step needs one of {}{}", fmt::join(stepKeys, ", "), hint));
    }

    object_ = &object;
    const Value& verb = *verbs.front();
    if (verb.key == "if") return branch(reader, textOf(verb));
    if (verb.key == "variable") return change(reader, textOf(verb));
    if (verb.key != "wait")
        return act(reader, object, verb.key == "call" ? Member::Kind::Function : Member::Kind::Property, textOf(verb));
    waits_ = true;
    Listing listing;
    listing.add(fmt::format("{}({})", isRealTime_ ? "WaitReal" : "Wait", seconds(verb)), values_.place);
    return listing;
}

std::string RuleSteps::seconds(const Value& given) {
    if (given.number < 0) throw InputError(fmt::format("'{}' cannot be negative", given.key));
    return values_.value(given, {given.key, "number"});
}

Listing RuleSteps::branch(ObjectReader& reader, const std::string& condition) {
    Listing listing;
    listing.open(fmt::format("if {} then", values_.expression(condition)), values_.place);
    listing.append(translate(reader, "do"));
    if (const Listing otherwise = translate(reader, "else"); !otherwise.lines.empty()) {
        listing.turn("else", values_.place);
        listing.append(otherwise);
    }
    listing.close("end", values_.place);
    return listing;
}

std::string RuleSteps::newValue(ObjectReader& reader, const std::string& present, const RuleSlot& slot) {
    reader.take("to");
    const Value* to = object_->find("to");
    const Value* amount = reader.take("add");
    if ((to == nullptr) == (amount == nullptr)) throw InputError("it needs either 'to' or 'add'");
    if (to) return values_.value(*to, slot);

    const bool isText = slot.type == "string" || (slot.type == "any" && amount->kind == Value::Kind::Text);
    if (!isText && slot.type != "any" && slot.type != "number" && slot.type != "integer" &&
        !slot.type.starts_with("Vector"))
        throw InputError(fmt::format("'add' cannot be used on '{}', which is a {}; use 'to'", slot.name, slot.type));
    const std::string code = values_.value(*amount, {slot.name, slot.type});
    if (amount->number < 0) return fmt::format("{} - {}", present, numeral(-amount->number));
    return fmt::format("{} {} {}", present, isText ? ".." : "+", amount->find("lua") ? "(" + code + ")" : code);
}

Listing RuleSteps::change(ObjectReader& reader, const std::string& variable) {
    const RuleSlot slot{variable, std::string(values_.variable(variable).typeName())};
    const std::string value = newValue(reader, fmt::format("Game.GetVariable({})", luaString(variable)), slot);
    Listing listing;
    listing.add(fmt::format("Game.SetVariable({}, {})", luaString(variable), value), values_.place);
    return listing;
}

bool RuleSteps::isGlobal(std::string_view path, Member::Kind kind) const {
    const std::string_view first = firstNameOf(path);
    const Scope* scope = api_.findScope(first);
    if ((scope && scope->kind != Scope::Kind::Class) || api_.findScope("Globals")->find(first)) return true;
    // What no one knows is reported as a function that is not there, and not as one of the owner's scripts.
    const Scope* own = api_.findScope(upperFirst(scene::nameOf(values_.owner())));
    return !own || (kind == Member::Kind::Function && !own->find(first));
}

Listing RuleSteps::act(ObjectReader& reader, const Value& object, Member::Kind kind, const std::string& path) {
    const Value* on = reader.take("on");
    if (!on && object.find("on")) throw InputError("it has no target; choose what the step acts on");
    if (!on && isGlobal(path, kind)) return actOn(reader, {}, kind, path);
    if (!on || on->text == "self") return actOn(reader, {values_.self(), upperFirst(values_.self())}, kind, path);
    if (on->text == "instigator") return actOn(reader, {values_.instigator(), "Entity", *on, true}, kind, path);
    if (scene::isReference(*on)) return actOn(reader, {values_.reference(*on), classOfReference(*on), *on}, kind, path);
    if (on->find("tag")) return actOnTag(reader, *on, kind, path);
    throw InputError(fmt::format(
        R"('on' must be "self", "instigator", a tag as in {{"tag": "lamp"}} or a reference as in {{"entity": 1}}, not {})",
        on->describe()));
}

Listing RuleSteps::actOnTag(ObjectReader& reader, const Value& on, Member::Kind kind, const std::string& path) {
    const std::string& tag = textOf(*on.find("tag"));
    values_.note({.kind = RuleUse::Kind::Text, .name = tag, .slot = {.projectItem = ProjectItem::Tag}});
    const auto knowsPath = [&](const auto& thing) {
        return api_.findScope(thing.first)->find(firstNameOf(path)) != nullptr;
    };
    const bool isOfScripts = std::ranges::none_of(taggedThings, knowsPath);

    Listing listing;
    std::optional<InputError> firstFault;
    for (const auto& thing : taggedThings) {
        const auto [type, finder] = thing;
        if ((!isOfScripts && !knowsPath(thing)) || (tag == scene::playerTag && type != "Entity")) continue;
        try {
            const Listing body = actOn(reader, {"each", std::string(type), on, true}, kind, path);
            const std::string all =
                tag == scene::playerTag ? "FindPlayerEntities()" : fmt::format("{}({})", finder, luaString(tag));
            listing.open(fmt::format("for _, each in ipairs(Game.{}) do", all), values_.place);
            listing.append(body);
            listing.close("end", values_.place);
        } catch (const InputError& error) {
            // An entity's `light` is not a sector's, so a path may suit only some.
            if (!firstFault) firstFault = error;
        }
    }
    if (listing.lines.empty()) throw firstFault.value_or(InputError(fmt::format("an entity has no '{}'", path)));
    return listing;
}

Listing RuleSteps::actOn(ObjectReader& reader, const Target& target, Member::Kind kind, const std::string& path) {
    const RuleMember found = findRuleMember(api_, target.type, path, kind);
    const bool isCall = kind == Member::Kind::Function;
    const std::string statement = isCall ? call(reader, target, found, path) : set(reader, target, found, path);
    if (found.isOfScripts) {
        const Value* given = isCall || path != firstNameOf(path) ? nullptr : object_->find("to");
        values_.note({.kind = isCall ? RuleUse::Kind::Function : RuleUse::Kind::Field,
                      .name = std::string(firstNameOf(path)),
                      .target = target.on,
                      .slot = {.type = target.type},
                      .given = given ? *given : Value()});
    }
    if (!found.component.empty())
        values_.note({.kind = RuleUse::Kind::Component, .name = std::string(found.component), .target = target.on});

    // An entity that has been destroyed takes calls and writes, but has no components.
    std::vector<std::string> guards;
    if (target.on.text == "instigator") guards.push_back(target.code);
    if (target.isLoose && found.isOfScripts)
        guards.push_back(fmt::format("{}:Declares({})", target.code, luaString(firstNameOf(path))));
    if (target.isLoose && !found.component.empty())
        guards.push_back(fmt::format("{}.{}", target.code, found.component));
    const bool readsEntity = !found.component.empty() || (found.isOfScripts && object_->find("add"));
    // An entity that persists outlasts the sectors and walls that its rules name.
    const bool mayOutlast = values_.owner() == scene::OnEntity && (target.type == "Sector" || target.type == "Wall");
    if (scene::isReference(target.on) && (readsEntity || mayOutlast || target.type == "Behaviour"))
        guards.push_back(target.code + ".isValid");

    Listing listing;
    listing.add(guards.empty() ? statement : fmt::format("if {} then {} end", fmt::join(guards, " and "), statement),
                values_.place);
    return listing;
}

std::string RuleSteps::call(ObjectReader& reader, const Target& target, const RuleMember& found,
                            const std::string& path) {
    const std::vector<RuleSlot> slots = found.slots();
    const Value* with = reader.take("with");
    if (with && with->kind != Value::Kind::List)
        throw InputError(fmt::format("'with' must be a list, not {}", with->describe()));
    const std::span<const Value> given = with ? with->items : std::span<const Value>();

    std::vector<std::string_view> names;
    for (const RuleSlot& slot : slots) names.emplace_back(slot.name);
    const bool isShort = given.size() < slots.size() && !slots[given.size()].isOptional();
    if (isShort || (given.size() > slots.size() && (slots.empty() || !slots.back().takesTheRest()))) {
        throw InputError(
            fmt::format("{}({}) is given too {} arguments", path, fmt::join(names, ", "), isShort ? "few" : "many"));
    }

    std::vector<std::string> arguments;
    if (found.isOfScripts) arguments.push_back(luaString(firstNameOf(path)));
    for (std::size_t at = 0; at < given.size(); ++at) {
        // A script does not say what its function takes, so these two words are taken for what they name.
        const std::string& word = given[at].text;
        const bool isThing = found.isOfScripts && (word == "instigator" || word == "self");
        arguments.push_back(isThing ? values_.expression(word)
                                    : values_.value(given[at], slots[std::min(at, slots.size() - 1)]));
    }
    waits_ |= target.code.empty() && found.code.starts_with("Wait");
    return fmt::format("{}{}({})", target.code, found.isOfScripts ? ":Call" : found.code, fmt::join(arguments, ", "));
}

std::string RuleSteps::set(ObjectReader& reader, const Target& target, const RuleMember& found,
                           const std::string& path) {
    const RuleSlot slot = found.member ? found.slots().front() : RuleSlot{path};
    const std::string place =
        found.isOfScripts ? fmt::format("{}:GetField({})", target.code, luaString(path)) : target.code + found.code;
    const std::string value = newValue(reader, place, slot);
    if (const Value* over = reader.take("over")) {
        if (slot.type != "any" && slot.type != "number" && slot.type != "integer" && !slot.type.starts_with("Vector"))
            throw InputError(fmt::format("'{}' is a {}, which cannot change over time", path, slot.type));
        // The table of a global stands in for a target.
        const std::size_t dot = target.code.empty() ? found.code.find('.') : std::string::npos;
        return fmt::format("Game.Glide({}, {}, {}, {}{})",
                           target.code.empty() ? found.code.substr(0, dot) : target.code,
                           luaString(target.code.empty() ? found.code.substr(dot + 1) : path), value, seconds(*over),
                           isRealTime_ ? ", true" : "");
    }
    return found.isOfScripts ? fmt::format("{}:SetField({}, {})", target.code, luaString(path), value)
                             : fmt::format("{} = {}", place, value);
}

}  // namespace alcove::script
