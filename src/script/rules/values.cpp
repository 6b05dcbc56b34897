#include "values.hpp"

#include <alcove/core/text.hpp>
#include <alcove/scene/ids.hpp>
#include <alcove/scene/kind.hpp>
#include <alcove/scene/writing.hpp>
#include <alcove/script/lexer.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace alcove::script {
namespace {

using ValueKind = Value::Kind;

constexpr std::array<std::string_view, 14> luaGlobals{"math",     "string", "table",  "utf8",  "tonumber",
                                                      "tostring", "type",   "ipairs", "pairs", "next",
                                                      "select",   "assert", "error",  "pcall"};
constexpr std::array<std::string_view, 7> keywordsOfExpressions{"and", "or", "not", "nil", "true", "false", "function"};

template <class List>
bool isAmong(const List& list, std::string_view word) {
    return std::ranges::find(list, word) != list.end();
}

/// A handle, or where a point is wanted, the place of an entity.
std::optional<std::string> handleAs(std::string_view type, std::string_view own, const std::string& code) {
    if (type == own || type == "any" || (type == "AnyComponent" && scene::findKind(own))) return code;
    return own == "Entity" && type == "Vector3" ? std::optional(code + ".transform.position") : std::nullopt;
}

/// Says what is wrong with a token that stands outside all brackets.
void requireInExpression(const Token& token) {
    if (token.is("=")) throw InputError("'=' assigns; to compare, write ==, or ~= for 'is not'");
    if (token.is(",") || token.is(";") || token.is("::") ||
        (token.kind == Token::Kind::Keyword && !isAmong(keywordsOfExpressions, token.text)))
        throw InputError(fmt::format("'{}' is not allowed in an expression", token.text));
}

}  // namespace

std::string luaString(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '\n') {
            literal += "\\n";
        } else if (byte < ' ' || byte == 127) {
            literal += fmt::format("\\{:03}", byte);
        } else {
            literal.append(letter == '"' || letter == '\\' ? "\\" : "") += letter;
        }
    }
    return literal + '"';
}

std::string numeral(double number) {
    if (std::isnan(number)) throw InputError("a number is NaN");
    return std::isinf(number) ? (number < 0 ? "-math.huge" : "math.huge") : fmt::format("{}", number);
}

std::string RuleValues::self() const {
    if (owner_ == scene::OnLevel)
        throw InputError("a rule of the level has no 'self'; name the entity, sector or wall that you mean");
    return std::string(scene::nameOf(owner_));
}

std::string RuleValues::instigator() {
    usesInstigator = true;
    return "instigator";
}

const scene::Variable& RuleValues::variable(std::string_view name) const {
    if (const auto found = variables_.find(name); found != variables_.end()) return found->second;
    std::vector<std::string_view> names;
    for (const auto& [known, ignored] : variables_) names.emplace_back(known);
    throw InputError(fmt::format("unknown variable '{}'{}", name, suggestion(name, names)));
}

void RuleValues::note(RuleUse use) {
    use.place = place;
    uses_.push_back(std::move(use));
}

std::string RuleValues::reference(const Value& given) {
    const auto isSound = [&](const Value& item) {
        const bool isId = std::ranges::count(scene::entryLists, item.key, &scene::EntryList::noun) > 0;
        if (isId || item.key == "script" || item.key == "index") return item.isWhole(isId ? 0 : 1, scene::highestId);
        return item.key == "prefab" ? !item.text.empty() : item.key == "component" && scene::findKind(item.text);
    };
    if (const auto odd = std::ranges::find_if_not(given.items, isSound); odd != given.items.end())
        throw InputError(fmt::format("a reference cannot have {} as its '{}'", odd->describe(), odd->key));
    note({.kind = RuleUse::Kind::Reference, .target = given});
    return std::ranges::find_if(rule_.fields.items, [&](const Value& each) { return scene::isSame(each, given); })->key;
}

std::string RuleValues::name(std::string_view word, Reads& reads, bool mayBeLocal) {
    if (variables_.contains(word)) {
        if (!isAmong(reads.variables, word)) reads.variables.emplace_back(word);
        return fmt::format("Game.GetVariable({})", luaString(word));
    }
    reads.isMore = true;
    if (word == "self") return self();
    if (word == "instigator") return instigator();
    const bool isKnown = mayBeLocal || isAmong(parameters, word) || isAmong(luaGlobals, word) || api_.findScope(word) ||
                         api_.findEnum(word) || api_.findScope("Globals")->find(word) || word == scene::nameOf(owner_);
    if (!isKnown) static_cast<void>(variable(word));
    return std::string(word);
}

std::string RuleValues::expression(std::string_view text, Reads* reads) {
    std::vector<Token> tokens = tokenize(text);
    const std::string_view last = tokens.size() > 1 ? tokens[tokens.size() - 2].text : text.substr(0, 0);
    if (!trimmed(text.substr(static_cast<std::size_t>(last.data() - text.data()) + last.size())).empty())
        throw InputError(fmt::format("a quote or a comment is left open in: {}", text));
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::Comment; });
    if (tokens.size() == 1) throw InputError("the expression is empty");

    Reads own;
    const bool hasLocals = std::ranges::count(tokens, "function", &Token::text) > 0;
    std::string code;
    int depth = 0;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (depth == 0) requireInExpression(token);
        depth += nestingOf(token);
        if (depth < 0) break;
        if (at > 0 && tokens[at - 1].text.end() != token.text.begin()) code += ' ';

        const bool isKey =
            (at > 0 && (tokens[at - 1].is(".") || tokens[at - 1].is(":"))) || (depth > 0 && tokens[at + 1].is("="));
        if (token.isName() && !isKey) {
            code += name(token.text, reads ? *reads : own, hasLocals);
        } else {
            code += token.kind == Token::Kind::String && token.text.find_first_of("\r\n") != token.text.npos
                        ? luaString(stringValue(token.text))
                        : std::string(token.text);
        }
    }
    if (depth != 0) throw InputError(fmt::format("the brackets do not match in: {}", text));
    return code;
}

std::optional<std::string> RuleValues::text(const std::string& given, std::string_view type, const RuleSlot& slot) {
    if (const EnumType* options = api_.findEnum(type))
        return options->valueOf(given) ? std::optional(fmt::format("{}.{}", type, given)) : std::nullopt;
    if (type == "string" || type == "any") {
        note({.kind = RuleUse::Kind::Text, .name = given, .slot = slot});
        return luaString(given);
    }
    if (isAmong(slot.alternatives(), "string")) return std::nullopt;
    if (given == "self") return handleAs(type, upperFirst(self()), self());
    return given == "instigator" ? handleAs(type, "Entity", instigator()) : std::nullopt;
}

std::optional<std::string> RuleValues::list(const Value& given, std::string_view type) {
    const std::size_t size = given.items.size();
    const std::string vector = fmt::format("Vector{}", size);
    const auto isNumber = [](const Value& item) { return item.kind == ValueKind::Number; };
    const bool isVector =
        type == vector || (type == "any" && size >= 2 && size <= 4 && std::ranges::all_of(given.items, isNumber));
    if (!isVector && !type.ends_with("[]") && type != "any" && type != "table") return std::nullopt;

    std::string_view itemType = isVector ? "number" : type.ends_with("[]") ? withoutSuffix(type, "[]") : "any";
    if (itemType.starts_with('(')) itemType = itemType.substr(1, itemType.size() - 2);
    std::vector<std::string> items;
    for (const Value& item : given.items) items.push_back(value(item, {"an item", std::string(itemType)}));
    return isVector ? fmt::format("{}({})", vector, fmt::join(items, ", "))
                    : fmt::format("{{ {} }}", fmt::join(items, ", "));
}

std::optional<std::string> RuleValues::object(const Value& given, std::string_view type) {
    if (scene::isReference(given)) return handleAs(type, classOfReference(given), reference(given));
    const bool isRecord = type.starts_with('{') || std::ranges::count(api_.records, type, &Record::name) > 0;
    if (!isRecord && type != "any" && type != "table") return std::nullopt;
    std::vector<std::string> entries;
    for (const Value& item : given.items)
        entries.push_back(fmt::format("[{}] = {}", luaString(item.key), value(item, {item.key})));
    return fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

std::optional<std::string> RuleValues::valueAs(const Value& given, std::string_view type, const RuleSlot& slot) {
    const auto when = [&](bool suits, const std::string& code) {
        return suits || type == "any" ? std::optional(code) : std::nullopt;
    };
    const EnumType* options = api_.findEnum(type);
    const bool isWhole = given.isWhole(INT32_MIN, UINT32_MAX);
    switch (given.kind) {
        case ValueKind::Null: return when(slot.isOptional(), "nil");
        case ValueKind::Bool: return when(type == "boolean", given.boolean ? "true" : "false");
        case ValueKind::Number:
            return when(type == "number" || (isWhole && type == "integer") ||
                            (isWhole && options && !options->nameOf(static_cast<std::int64_t>(given.number)).empty()),
                        numeral(given.number));
        case ValueKind::Text: return text(given.text, type, slot);
        case ValueKind::List: return list(given, type);
        case ValueKind::Object: break;
    }
    return object(given, type);
}

std::string RuleValues::value(const Value& given, const RuleSlot& slot) {
    if (const Value* lua = given.find("lua")) {
        if (lua->kind != ValueKind::Text) throw InputError(fmt::format("'lua' must be text, not {}", lua->describe()));
        return expression(lua->text);
    }
    // From the last, so that `Vector3|Entity` takes an entity as it is. An option comes before a text like it.
    std::vector<std::string_view> types = slot.alternatives();
    std::ranges::reverse(types);
    std::ranges::stable_partition(types, [&](std::string_view type) { return api_.findEnum(type) != nullptr; });
    for (const std::string_view type : types) {
        if (std::optional<std::string> code = valueAs(given, type, slot)) return *code;
    }
    const EnumType* options = api_.findEnum(types.front());
    throw InputError(fmt::format("'{}' must be {}{}, not {}{}", slot.name, options ? "the name of a " : "of the type ",
                                 fmt::join(slot.alternatives(), " or "), given.describe(),
                                 options ? suggestion(given.text, options->names()) : ""));
}

}  // namespace alcove::script
