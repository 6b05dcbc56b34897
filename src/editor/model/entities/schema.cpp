#include "schema.hpp"

#include "documents/entry_edits.hpp"

#include <alcove/core/text.hpp>
#include <alcove/editor/editor_settings.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/scene/object_reader.hpp>

namespace alcove::editor {
namespace {

/// The keys of an attached script, described as those of a component are.
struct ScriptKeys {
    bool enabled = true;

    static Fields fields() {
        return {field("enabled", &ScriptKeys::enabled, "Whether the script's callbacks are called.")};
    }
};

Schema emptySchema() {
    static const Fields none;
    return {&none};
}

std::string scriptPathOf(const Value* attachment) {
    const Value* file = attachment ? attachment->find("file") : nullptr;
    return file ? std::string(withoutSuffix(file->text, ".lua")) + ".lua" : "";
}

Schema scriptSchema(const LevelDocument& document, const Target& target) {
    const Value* attachment = jsonOf(document, target.with(Target::Part::Script, target.index));
    return {emptySchema().fields, nullptr, document.workspace().script(scriptPathOf(attachment)), true};
}

Schema sectionSchema(const LevelDocument& document, const std::string& key) {
    if (key == editorKey) return schemaOf<Tracing>();
    const Field* section = findField(fieldsOf<scene::LevelSettings>(), key);
    if (!section) return emptySchema();
    // The cursor's default depends on what the level holds.
    if (key == "cursor") return {section->members, &document.level()->settings.cursor, nullptr, true};
    if (key == "retro") return {section->members, &document.workspace().project().settings.retro};
    return {section->members, section->defaultValue};
}

Schema componentSchema(const Value* json) {
    const scene::Kind* kind = json ? kindOf(*json) : nullptr;
    return kind ? Schema{kind->fields, kind->defaults} : emptySchema();
}

Schema ownerSchema(Target::Owner owner) {
    switch (owner) {
        case Target::Owner::Sector: return schemaOf<map::Sector>();
        case Target::Owner::Wall: return schemaOf<map::Wall>();
        case Target::Owner::Entity: return schemaOf<scene::EntityPlan>();
        case Target::Owner::Level: break;
    }
    return emptySchema();
}

}  // namespace

const Field* Schema::find(std::string_view key) const {
    if (script) {
        const auto declared = std::ranges::find(script->fields, key, &script::FieldDeclaration::name);
        const bool isPlain = declared != script->fields.end() && !declared->isList &&
                             declared->sort == script::FieldDeclaration::Sort::Plain;
        return isPlain ? &declared->plain : nullptr;
    }
    const auto found = std::ranges::find(*fields, key, &Field::key);
    return found != fields->end() && found->stored ? &*found : nullptr;
}

const script::FieldDeclaration* Schema::findList(std::string_view key) const {
    if (!script) return nullptr;
    const auto declared = std::ranges::find(script->fields, key, &script::FieldDeclaration::name);
    return declared != script->fields.end() && declared->isList ? &*declared : nullptr;
}

Value Schema::defaultOf(std::string_view key) const {
    if (const auto* list = findList(key)) return scene::listValue(list->initial.items);
    const Field* field = find(key);
    if (!field) return {};
    if (!script) return scene::valueOf(*field, defaults);
    FieldValue value(*field);
    const Value& initial = std::ranges::find(script->fields, key, &script::FieldDeclaration::name)->initial;
    scene::storeValue(initial, *field, value.data());
    return scene::valueOf(*field, value.data());
}

Schema schemaOf(const LevelDocument& document, const Target& target) {
    switch (target.part) {
        case Target::Part::Storey: return schemaOf<map::Storey>();
        case Target::Part::Back: return schemaOf<map::WallFace>();
        case Target::Part::Script: return schemaOf<ScriptKeys>();
        case Target::Part::ScriptFields: return scriptSchema(document, target);
        case Target::Part::Section: return sectionSchema(document, target.section);
        case Target::Part::Component: return componentSchema(jsonOf(document, target));
        case Target::Part::Whole: break;
    }
    return ownerSchema(target.owner);
}

Fields fieldsOf(const LevelDocument& document, const Target& target) {
    const Schema schema = schemaOf(document, target);
    Fields fields = *schema.fields;
    std::erase_if(fields, [](const Field& field) { return !field.stored; });
    return fields;
}

std::shared_ptr<const ScriptInfo> scriptOf(const LevelDocument& document, const Target& script) {
    return schemaOf(document, script.with(Target::Part::ScriptFields, script.index)).script;
}

std::optional<Target> sectionFollowedBy(const Target& target, std::string_view key) {
    if (target.owner != Target::Owner::Sector || target.part != Target::Part::Whole) return std::nullopt;
    for (const char* section : {"world", "audio"}) {
        if (findField(*findField(fieldsOf<scene::LevelSettings>(), section)->members, key))
            return Target::settings(section);
    }
    return std::nullopt;
}

Value defaultAt(const LevelDocument& document, const Target& target, std::string_view key) {
    if (const std::optional<Target> section = sectionFollowedBy(target, key)) return valueAt(document, *section, key);
    return schemaOf(document, target).defaultOf(key);
}

bool namesColor(std::string_view key) {
    const std::string name = lowerCase(key);
    return name.ends_with("color") || name.ends_with("colour") || name == "light" || name == "tint";
}

std::string labelOf(std::string_view key) {
    if (key.size() > 2 && key.ends_with("2D")) return labelOf(key.substr(0, key.size() - 2)) + " 2D";
    const auto isUpper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    std::string label;
    for (std::size_t at = 0; at < key.size(); ++at) {
        const bool endsCapitals = at + 1 < key.size() && !isUpper(key[at + 1]);
        if (at > 0 && isUpper(key[at]) && (!isUpper(key[at - 1]) || endsCapitals)) label += ' ';
        label += key[at] == '_' ? ' ' : key[at];
    }
    return upperFirst(label);
}

}  // namespace alcove::editor
