// Convert to Script, and the names that Lua can spell.

#include "documents/entry_edits.hpp"
#include "entities/targets.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/file_edits.hpp>
#include <alcove/editor/rules.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/game/game.hpp>
#include <alcove/script/rules.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

constexpr std::string_view nameLetters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";

bool isLuaName(std::string_view name) {
    constexpr std::array<std::string_view, 22> reserved{
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
    return !name.empty() && name.front() > '9' && name.find_first_not_of(nameLetters) == name.npos &&
           std::ranges::count(reserved, name) == 0;
}

/// "Iron gate" gives "ironGate".
std::string camelCased(std::string_view words) {
    std::string name;
    for (std::size_t at = words.find_first_of(nameLetters); at != words.npos;) {
        const std::size_t end = std::min(words.find_first_not_of(nameLetters, at), words.size());
        name += upperFirst(words.substr(at, end - at));
        at = words.find_first_of(nameLetters, end);
    }
    return lowerFirst(name);
}

/// Whether it stands in the code other than after a dot or a colon, or in quotes of its own.
bool isSpeltIn(std::string_view code, std::string_view name) {
    for (std::size_t at = code.find(name); at != code.npos; at = code.find(name, at + 1)) {
        const char before = at == 0 ? ' ' : code[at - 1];
        const char after = at + name.size() == code.size() ? ' ' : code[at + name.size()];
        if (nameLetters.find(before) == code.npos && nameLetters.find(after) == code.npos && before != '.' &&
            before != ':' && before != '"')
            return true;
    }
    return false;
}

/// After what they refer to, where that hides no name that the script uses.
void nameFields(const LevelDocument& document, Value& fields, std::string_view code) {
    for (Value& field : fields.items) {
        const std::optional<Thing> thing = thingReferredTo(document, field);
        const std::string prefab(withoutSuffix(fileName(field.textAt("prefab")), scene::prefabSuffix));
        const std::string stem =
            camelCased((thing ? nameOf(document, *thing) : prefab) + " " + field.textAt("component"));
        for (const std::string& name : {stem, stem + script::classOfReference(field)}) {
            if (!isLuaName(name) || scene::isReservedName(name) || name == "wall" || fields.find(name) ||
                isSpeltIn(code, name))
                continue;
            field.key = name;
            break;
        }
    }
}

std::string asComment(std::string text) {
    constexpr std::size_t width = 117;
    std::ranges::replace_if(
        text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    std::string comment;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t end = rest.size() <= width ? rest.size() : std::min(rest.rfind(' ', width), rest.size());
        comment += fmt::format("-- {}\n", rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return comment;
}

}  // namespace

void requireVariableName(std::string_view name) {
    if (!isLuaName(name) || name == "self" || name == "instigator")
        throw InputError(
            "a variable's name must be one word of letters and digits, and not a Lua keyword, 'self' or 'instigator'");
}

void convertToScript(LevelDocument& document, const Target& owner, std::size_t rule, const std::string& path) {
    const Thing thing = thingOf(document, owner);
    const scene::Attachments attachments = attachmentsOf(document, thing);
    const std::size_t index = scene::countScripts(attachments) + rule;
    if (index >= attachments.size()) throw InputError("there is no such rule");
    const std::vector<Diagnostic> faults = faultsOfRules(document, owner).at(rule);
    if (const auto error = std::ranges::find(faults, Severity::Error, &Diagnostic::severity); error != faults.end())
        throw InputError("fix the rule first: " + error->message);

    scene::Attachment named = *attachments[index];
    const auto translated = [&] {
        return script::translateRule(named, thing.kind, game::standardApi(), variablesOf(document),
                                     script::RuleForm::Script)
            .text;
    };
    nameFields(document, named.fields, translated());
    const std::string file =
        createFile(document.workspace(), path, asComment(sentenceOf(document, named.rule)) + "\n" + translated());
    Value script = scene::objectValue({{"file", scene::toValue(file)}, {"fields", named.fields}});
    dropIfEmpty(script, "fields");
    document.edit("Convert to Script", [&] {
        editOwner(document, owner, [&](Value& json) {
            rearrange(json, "rules", rule, std::nullopt);
            listAt(json, "scripts").push_back(script);
        });
    });
}

}  // namespace alcove::editor
