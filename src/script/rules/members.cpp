// What rules can name: events, and the paths to the API's functions and properties.
#include <alcove/core/text.hpp>
#include <alcove/script/lexer.hpp>
#include <alcove/script/rules.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace alcove::script {
namespace {

using Kind = Member::Kind;

/// One name of a path. A method that takes a number may stand in the middle, as `GetFloor(2)` does.
struct Segment {
    std::string_view name;
    std::string_view argument;
};

std::vector<Segment> segmentsOf(std::string_view path) {
    std::vector<Segment> segments;
    const std::vector<Token> tokens = tokenize(path);
    for (auto token = tokens.begin(); token->isName() || token->is("end"); ++token) {
        Segment& segment = segments.emplace_back(Segment{token++->text, {}});
        if (tokens.end() - token > 3 && token->is("(") && token[1].kind == Token::Kind::Number && token[2].is(")")) {
            segment.argument = token[1].text;
            token += 3;
        }
        if (token->kind == Token::Kind::End && segment.argument.empty() && trimmed(path).ends_with(segment.name))
            return segments;
        if (!token->is(".") && !token->is(":")) break;
    }
    throw InputError(fmt::format("'{}' is not a path such as light.intensity", path));
}

std::string_view withoutNil(std::string_view type) { return withoutSuffix(type, "?"); }

bool isTable(const Scope* scope) {
    return scope && (scope->kind == Scope::Kind::Table || scope->kind == Scope::Kind::Object);
}

const Scope* classNamed(const Api& api, std::string_view type) {
    const Scope* scope = api.findScope(withoutNil(type));
    return scope && scope->kind == Scope::Kind::Class ? scope : nullptr;
}

bool isThing(std::string_view type) { return type == "Entity" || type == "Sector" || type == "Wall"; }

/// The name of a table inside a scope, such as `Game.Sky`.
std::string nameWithin(const Scope& scope, std::string_view name) {
    return scope.kind == Scope::Kind::Globals ? std::string(name) : fmt::format("{}.{}", scope.name, name);
}

[[noreturn]] void refuseName(const Api& api, const Scope& scope, std::string_view name, Kind kind) {
    std::vector<std::string_view> names;
    for (const Member& member : scope.members) names.emplace_back(member.name);
    for (const Scope& inner : api.scopes) {
        const std::string prefix = nameWithin(scope, "");
        if (isTable(&inner) && inner.name.starts_with(prefix))
            names.push_back(std::string_view(inner.name).substr(prefix.size()));
    }
    throw InputError(fmt::format("unknown {} '{}'{}", kind == Kind::Function ? "function" : "property",
                                 nameWithin(scope, name), suggestion(name, names)));
}

void requireKind(const Member* member, std::string_view path, Kind kind) {
    if (kind == Kind::Function && (!member || member->kind != Kind::Function))
        throw InputError(fmt::format("'{}' is not a function", path));
    if (kind == Kind::Property && (!member || !member->set))
        throw InputError(fmt::format("'{}' {}", path,
                                     member && member->kind != Kind::Function ? "is read-only" : "is not a property"));
}

void listWithin(const Api& api, const Scope& scope, const std::string& prefix, Kind kind, bool goesDeeper,
                std::vector<std::pair<std::string, const Member*>>& found) {
    for (const Member& member : scope.members) {
        if (member.isAlias || member.name.starts_with("__")) continue;
        if (kind == Kind::Function ? member.kind == kind : member.set != nullptr)
            found.emplace_back(prefix + member.name, &member);
        const Scope* inner = goesDeeper ? classNamed(api, member.type) : nullptr;
        if (!inner || member.isVector() || isThing(inner->name)) continue;
        if (member.kind == Kind::Property) listWithin(api, *inner, prefix + member.name + ".", kind, false, found);
        if (inner->name == "SectorFloor") listWithin(api, *inner, prefix + member.name + "(1).", kind, false, found);
    }
}

}  // namespace

std::span<const RuleEvent> ruleEvents() {
    static const std::vector<RuleEvent> events = [] {
        std::vector<RuleEvent> all{
            {"Timer", "its timer comes round", "Repeatedly, at an interval in seconds.", scene::OnAny, "every"},
            {"KeyPress", "a key goes down", "When a key or a button is pressed, even while the game is paused.",
             scene::OnAny, "key"},
            {"KeyRelease", "a key comes up", "When a key or a button is released, even while the game is paused.",
             scene::OnAny, "key"},
            {"ConditionMet", "its condition turns true",
             "Each time that the rule's `if` condition changes from false to true."},
        };
        for (const scene::CallbackInfo& callback : scene::callbacks) {
            const std::string_view name = callback.name.substr(callback.name.starts_with("On") ? 2 : 0);
            const std::string_view key = name == "Signal" ? "name" : name == "Ray" ? "type" : "";
            all.push_back({name, callback.phrase, callback.help, callback.owners, key, &callback});
        }
        return all;
    }();
    return events;
}

const RuleEvent* findRuleEvent(std::string_view name) {
    const auto found = std::ranges::find(ruleEvents(), name, &RuleEvent::name);
    return found == ruleEvents().end() ? nullptr : &*found;
}

std::vector<std::string_view> RuleSlot::alternatives() const {
    std::vector<std::string_view> parts;
    int depth = 0;
    for (std::size_t first = 0, at = 0; at <= type.size(); ++at) {
        const char letter = at < type.size() ? type[at] : '|';
        depth += letter == '(' || letter == '{' ? 1 : letter == ')' || letter == '}' ? -1 : 0;
        if (letter != '|' || depth > 0) continue;
        parts.push_back(withoutNil(std::string_view(type).substr(first, at - first)));
        first = at + 1;
    }
    return parts;
}

std::vector<RuleSlot> RuleMember::slots() const {
    if (!member) return {{.name = "..."}};
    if (member->kind != Kind::Function) {
        const Field* field = member->field;
        return {{member->name, member->type, field ? field->asset : AssetKind::None,
                 field ? field->projectItem : ProjectItem::None}};
    }
    // The API calls a parameter after what it names.
    std::vector<RuleSlot> found;
    for (const auto& [name, type] : member->parameters) {
        const AssetKind asset = name == "sound"                          ? AssetKind::Sound
                                : name == "texture" || name == "picture" ? AssetKind::Picture
                                                                         : AssetKind::None;
        found.push_back({name, type, asset,
                         name == "tag"     ? ProjectItem::Tag
                         : name == "level" ? ProjectItem::Level
                                           : ProjectItem::None});
    }
    return found;
}

RuleMember findRuleMember(const Api& api, std::string_view type, std::string_view path, Kind kind) {
    const std::vector<Segment> segments = segmentsOf(path);
    const Scope* scope = api.findScope(type.empty() ? "Globals" : type);
    if (!scope) throw InputError(fmt::format("unknown component '{}'", type));
    if (isThing(type) && !scope->find(segments.front().name)) {
        if (kind == Kind::Function && segments.size() > 1)
            refuseName(api, *scope, segments.front().name, Kind::Property);
        return {.isOfScripts = true};
    }

    RuleMember found;
    for (const Segment& segment : segments) {
        const bool isLast = &segment == &segments.back();
        const Member* member = scope ? scope->find(segment.name) : nullptr;
        const Scope* inner = scope && !member ? api.findScope(nameWithin(*scope, segment.name)) : nullptr;
        if (scope && !member && !isTable(inner) && !scope->readOther)
            refuseName(api, *scope, segment.name, isLast ? kind : Kind::Property);
        const bool isFunction = member ? member->kind == Kind::Function : isLast && kind == Kind::Function;
        if (!isLast && isFunction == segment.argument.empty())
            throw InputError(
                fmt::format("in '{}', '{}' is {}a function", path, segment.name, isFunction ? "" : "not "));

        const bool isMethod = isFunction && scope && scope->kind == Scope::Kind::Class;
        const bool isFirstGlobal = type.empty() && found.code.empty();
        found.code += segment.name == "end" ? R"(["end"])"
                                            : (isFirstGlobal ? ""
                                               : isMethod    ? ":"
                                                             : ".") +
                                                  std::string(segment.name);
        if (!segment.argument.empty()) found.code += fmt::format("({})", segment.argument);
        if (isLast && (member || inner)) requireKind(member, path, kind);
        if (type == "Entity" && &segment == &segments.front() && !isLast && !isFunction) found.component = member->name;

        found.member = member;
        scope = member ? classNamed(api, member->type) : inner;
        if (member && !scope && !isLast && member->type != "table")
            throw InputError(
                fmt::format("in '{}', '{}' is a {}, which has no parts", path, segment.name, member->type));
        // A part of a vector is written by writing the vector.
        if (member && member->isVector() && !isLast && kind == Kind::Property) requireKind(member, path, kind);
    }
    return found;
}

std::vector<std::pair<std::string, const Member*>> listRuleMembers(const Api& api, std::string_view type, Kind kind) {
    std::vector<std::pair<std::string, const Member*>> found;
    for (const Scope& scope : api.scopes) {
        const bool isGlobals = scope.kind == Scope::Kind::Globals;
        if (type.empty() ? isGlobals || isTable(&scope) : scope.name == type)
            listWithin(api, scope, type.empty() && !isGlobals ? scope.name + "." : "", kind, !type.empty(), found);
    }
    return found;
}

std::string classOfReference(const Value& reference) {
    if (reference.find("sector")) return "Sector";
    if (reference.find("wall")) return "Wall";
    if (reference.find("script")) return "Behaviour";
    return reference.find("component") ? reference.textAt("component") : "Entity";
}

}  // namespace alcove::script
