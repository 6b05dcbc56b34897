// The API, and the keys of files, as a page of the manual.

#include <alcove/core/text.hpp>
#include <alcove/scene/callbacks.hpp>
#include <alcove/scene/flipbook_file.hpp>
#include <alcove/scene/level.hpp>
#include <alcove/scene/project.hpp>
#include <alcove/script/stack.hpp>
#include <alcove/tools/project_tools.hpp>

#include <fmt/format.h>

namespace alcove::tools {
namespace {

using script::Member;
using script::Scope;

std::string row(std::initializer_list<std::string> cells) {
    std::string line = "|";
    for (const std::string& cell : cells) {
        line += ' ';
        for (const char letter : cell) line += letter == '|' ? "\\|" : std::string(1, letter);
        line += " |";
    }
    return line + "\n";
}

std::string header(std::initializer_list<std::string> titles) {
    std::string rule = "|";
    for (std::size_t column = 0; column < titles.size(); ++column) rule += "---|";
    return "\n" + row(titles) + rule + "\n";
}

std::string code(std::string_view text) { return text.empty() ? "" : fmt::format("`{}`", text); }

std::string valueText(const Field& field, const void* owner);

/// As Lua writes a table. A record's members have rows of their own.
std::string compoundText(const Field& field, const void* owner) {
    if (field.type == FieldType::Record) return "{...}";
    std::vector<std::string> items;
    for (std::size_t at = 0; at < field.sizeIn(owner); ++at)
        items.push_back(valueText(*field.item, field.itemIn(owner, at)));
    return fmt::format("{{{}}}", fmt::join(items, ", "));
}

std::string valueText(const Field& field, const void* owner) {
    if (field.compound) return compoundText(field, owner);
    if (field.type == FieldType::Reference) return "nil";
    return field.visit(owner, [&]<class T>(const T& value) {
        if constexpr (std::is_same_v<T, std::int32_t>) {
            return field.enumType ? std::string(field.enumType->nameOf(value)) : std::to_string(value);
        } else if constexpr (std::is_same_v<T, std::string>) {
            return fmt::format("\"{}\"", value);
        } else if constexpr (std::is_arithmetic_v<T>) {
            return fmt::format("{}", value);
        } else {
            return fmt::format("{}", fmt::join(&value.x, &value.x + T::length(), ", "));
        }
    });
}

/// Visits the members, at any depth, of a record or a list of records, each with a path such as `stops[].wait` and
/// with the record that holds its default. `spelling` chooses between names and keys.
void eachMember(const Field& field, const std::string& path, std::string Field::*spelling,
                const std::function<void(const Field&, const std::string& path, const void* defaults)>& visit) {
    if (field.item) eachMember(*field.item, path + "[]", spelling, visit);
    if (!field.members) return;
    for (const Field& member : *field.members) {
        if (spelling == &Field::key ? !member.stored : !member.readable) continue;
        visit(member, path + "." + member.*spelling, field.defaultValue);
        eachMember(member, path + "." + member.*spelling, spelling, visit);
    }
}

std::string memberRows(const Field& field) {
    std::string rows;
    eachMember(field, field.name, &Field::name,
               [&](const Field& member, const std::string& path, const void* defaults) {
                   const std::string type = member.writable
                                                ? code(script::typeOf(member) + " = " + valueText(member, defaults))
                                                : code(script::typeOf(member)) + ", read-only";
                   rows += row({code(path), type, std::string(member.help)});
               });
    return rows;
}

std::string signatureOf(const Member& member) {
    std::vector<std::string> parameters;
    for (const auto& [name, type] : member.parameters) parameters.push_back(fmt::format("{}: {}", name, type));
    return fmt::format("{}({})", member.name, fmt::join(parameters, ", "));
}

std::string scopeSection(const Scope& scope) {
    const scene::Kind* kind = scene::findKind(scope.name);
    std::string properties;
    std::string functions;
    std::vector<std::string> aliases;
    for (const Member& member : scope.members) {
        if (member.isAlias) {
            aliases.push_back(code(member.name));
        } else if (member.kind == Member::Kind::Function) {
            functions += row({code(signatureOf(member)), code(member.type), member.help});
        } else {
            const std::string initial =
                kind && member.field && member.set ? " = " + valueText(*member.field, kind->defaults) : "";
            const std::string inFiles = kind && member.field && member.field->key != member.name
                                            ? fmt::format(" In files it is `{}`.", member.field->key)
                                            : "";
            const char* access = member.set ? (member.field && !member.field->stored ? ", not stored in files" : "")
                                 : member.kind == Member::Kind::Constant ? ", constant"
                                                                         : ", read-only";
            properties += row({code(member.name), code(member.type + initial) + access, member.help + inFiles});
            if (member.field) properties += memberRows(*member.field);
        }
    }
    std::string section = fmt::format("\n## {}\n\n{}\n", scope.name, scope.help);
    if (!properties.empty()) section += header({"Property", "Type", "Meaning"}) + properties;
    if (!functions.empty())
        section +=
            header({scope.kind == Scope::Kind::Class ? "Method, called with `:`" : "Function", "Returns", "Does"}) +
            functions;
    if (!aliases.empty()) section += fmt::format("\nOlder spellings that still work: {}.\n", fmt::join(aliases, ", "));
    return section;
}

template <class Owner>
std::string keysSection(std::string_view title) {
    std::string section = fmt::format("\n### {}\n", title) + header({"Key", "Default", "Meaning"});
    const auto addRow = [&](const Field& field, const std::string& path, const void* defaults) {
        section += row({code(path), code(field.item ? "[]" : valueText(field, defaults)), std::string(field.help)});
    };
    for (const Field& each : fieldsOf<Owner>()) {
        addRow(each, each.key, &defaultOf<Owner>());
        eachMember(each, each.key, &Field::key, addRow);
    }
    return section;
}

}  // namespace

std::string formatReference(const script::Api& api) {
    std::string page =
        "# Lua reference\n\n`alcove api` generates this page from the engine's source. A `?` after a type marks a "
        "value that may be nil, or an\nargument that may be left out. Distances are in map units unless a line says "
        "otherwise.\n";
    page += "\n## Callbacks\n" + header({"Define", "It is called"});
    for (const auto& [name, parameter, help, phrase, owners] : scene::callbacks)
        page += row({code(fmt::format("{}({})", name, parameter)), std::string(help)});
    for (const Scope& scope : api.scopes) page += scopeSection(scope);
    for (const script::Record& record : api.records) {
        page += fmt::format("\n## {}\n\n{}\n", record.name, record.help) + header({"Key", "Type", "Meaning"});
        for (const auto& [name, type, help] : record.entries) page += row({code(name), code(type), std::string(help)});
    }
    page += "\n## Enums\n" + header({"Table", "Names", "Meaning"});
    for (const EnumType* type : api.enums)
        page += row({code(type->name), fmt::format("{}", fmt::join(type->names(), ", ")), std::string(type->help)});

    page +=
        "\n## Settings in files\n\nA level's `sky`, `retro`, `cursor` and `messageBox` have the keys of `Game.Sky`, "
        "`Game.Retro`, `Cursor` "
        "and `Game.MessageBox`.\n";
    return page + keysSection<scene::Manifest>("alcove.json") + keysSection<scene::WorldSettings>("A level's `world`") +
           keysSection<scene::AudioSettings>("A level's `audio`") +
           keysSection<scene::MusicSettings>("A level's `music`") + keysSection<scene::EntityPlan>("An entity") +
           keysSection<scene::FlipbookFile>("A flipbook");
}

}  // namespace alcove::tools
