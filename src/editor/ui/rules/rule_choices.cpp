#include "rule_choices.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/scene/identity.hpp>

namespace alcove::editor::ui {
namespace {

using scene::objectValue;
using scene::toValue;

class ChoiceList {
public:
    ChoiceList(const RuleSite& site, TakeValue take) : site_(site), take_(std::move(take)) {}

    void addAction(const QString& text, const char* iconName, const QString& help, std::function<void()> run) {
        choices_.push_back({text, help.section(". ", 0, 0).remove('`'), iconNamed(iconName), std::move(run), help});
    }

    void add(const QString& text, const char* iconName, const QString& help, const Value& value) {
        addAction(text, iconName, help, [take = take_, value] { take(value); });
    }

    void preferLast() { choices_.back().isPreferred = true; }

    void addActionsOn(const Value* on, const QString& prefix = "") {
        for (const RuleAction& action : actionsOn(site_.level, site_.owner, on))
            add(prefix + qt(action.signature()), action.isCall ? "play" : "settings", qt(action.help),
                stepFor(action, on));
    }

    /// `kinds` are bits of `scene::OwnerKind`.
    void addThings(unsigned kinds) {
        const Pick::Kind kind = kinds == scene::OnEntity   ? Pick::Kind::Entity
                                : kinds == scene::OnSector ? Pick::Kind::Sector
                                : kinds == scene::OnWall   ? Pick::Kind::Wall
                                                           : Pick::Kind::Any;
        addAction("Pick in the map…", "pick", "Click it in the map, the 3D view or the Hierarchy.",
                  [site = site_, kind, take = take_] { pickTarget(site, kind, take); });
        if ((thingOf(site_.level, site_.owner).kind & kinds) != 0)
            add("Itself", "rule", "What this rule is on.", toValue("self"));
        if ((kinds & scene::OnEntity) != 0)
            add("The instigator", "player", "The entity that caused the event.", toValue("instigator"));
        for (const Thing thing : allThings(site_.level)) {
            if ((thing.kind & kinds) == 0) continue;
            const std::string noun(scene::nameOf(thing.kind));
            add(qt(nameOf(site_.level, thing)), noun.c_str(), QString("%1 %2").arg(qt(noun)).arg(thing.id),
                objectValue({{noun, toValue(thing.id)}}));
        }
    }

    void offer(const QString& prompt) { offerChoices(site_.editor, prompt, std::move(choices_)); }

private:
    /// A list has hundreds of rows, and few icons.
    const QIcon& iconNamed(const std::string& name) {
        if (!icons_.contains(name)) icons_[name] = icon(name);
        return icons_[name];
    }

    RuleSite site_;
    TakeValue take_;
    std::vector<Choice> choices_;
    std::map<std::string, QIcon> icons_;
};

void addVariableSteps(ChoiceList& list, const scene::Variables& variables) {
    for (const auto& [name, variable] : variables) {
        list.add("Set variable " + qt(name), "variable", "Gives the variable a new value.",
                 objectValue({{"variable", toValue(name)}, {"to", blankOf(variable.typeName())}}));
        if (variable.type == scene::Variable::Type::Number)
            list.add("Add to variable " + qt(name), "variable",
                     "Adds a number to the variable. A negative number subtracts.",
                     objectValue({{"variable", toValue(name)}, {"add", toValue(1)}}));
    }
}

void addPlainValues(ChoiceList& list, const script::RuleSlot& slot) {
    std::vector<std::string_view> types = slot.alternatives();
    if (types.front() == "any") types = {"string", "number", "boolean", "Vector3"};
    for (const std::string_view type : types) {
        const QString name = type == "string" ? "Text" : type == "boolean" ? "On or off" : qt(upperFirst(type));
        if (const Value blank = blankOf(type, slot.name); blank.kind != Value::Kind::Null)
            list.add(name, "text", "A value that you give here.", blank);
    }
}

/// The components or scripts of that type, on any entity.
void addPartsOfEntities(ChoiceList& list, const LevelDocument& level, std::string_view type) {
    for (const auto& [id, entity] : level.entities()) {
        const auto add = [&, &name = entity->plan.name](std::string_view part, const Value& reference) {
            list.add(qt(name) + ": " + qt(part), "entity", "", reference);
        };
        const scene::Attachments& scripts = entity->plan.scripts;
        for (std::size_t at = 0; type == "Behaviour" && at < scene::countScripts(scripts); ++at)
            add(fileName(scripts[at]->file), objectValue({{"entity", toValue(id)}, {"script", toValue(at + 1)}}));
        std::map<std::string_view, int> counts;
        for (const scene::EntityPlan::Part& part : entity->plan.components) {
            const std::string_view name = part.kind->about.name;
            if (name != type && type != "AnyComponent") continue;
            add(name, objectValue(
                          {{"entity", toValue(id)}, {"component", toValue(name)}, {"index", toValue(++counts[name])}}));
        }
    }
}

std::vector<std::string> tagsWithPlayer(const scene::Project& project) {
    std::vector<std::string> tags = project.tags;
    if (std::ranges::count(tags, scene::playerTag) == 0) tags.emplace_back(scene::playerTag);
    return tags;
}

}  // namespace

void RuleSite::change(const Binding& binding, const Binding::Change& change) const {
    editor.attempt([&] { binding.write(change, ""); });
}

void offerEvents(const RuleSite& site, const TakeValue& take) {
    ChoiceList list(site, take);
    for (const script::RuleEvent& event : script::ruleEvents()) {
        if ((event.owners & thingOf(site.level, site.owner).kind) == 0) continue;
        list.add(qt(event.phrase) + "  (" + qt(event.name) + ")", "rule", qt(event.help), toValue(event.name));
        // What the player does to a thing is wanted more often than what happens to all.
        if (event.name == "Use" || event.name.ends_with("Enter") || event.name == "Cross") list.preferLast();
    }
    list.offer("When…");
}

void offerSteps(const RuleSite& site, const TakeValue& take) {
    ChoiceList list(site, take);
    const auto actOn = [=](const Value& on) { offerActions(site, on, take); };
    list.addAction("Act on something in the map…", "pick", "Click it, and then choose what it does.",
                   [=] { pickTarget(site, Pick::Kind::Any, actOn); });
    list.addAction("Act on something from a list…", "search",
                   "Choose something by its name, the instigator, or everything with a tag.",
                   [=] { offerTargets(site, actOn); });
    list.add("Wait", "timeline", "Lets some seconds pass before the next step.", objectValue({{"wait", toValue(1)}}));
    list.add("If", "help", "Runs some steps if a condition is true, and others if it is not.",
             objectValue({{"if", toValue("true")}}));
    addVariableSteps(list, variablesOf(site.level));
    const Value self = toValue("self");
    list.addActionsOn(&self, "self.");
    list.addActionsOn(nullptr);
    list.offer("Do what? Type part of a name or of its help");
}

void offerActions(const RuleSite& site, const Value& on, const TakeValue& take) {
    ChoiceList list(site, take);
    list.addActionsOn(&on);
    list.offer("Do what with " + qt(phraseOf(site.level, on)) + "?");
}

void offerTargets(const RuleSite& site, const TakeValue& take) {
    ChoiceList list(site, take);
    list.addThings(scene::OnThing);
    for (const std::string& tag : tagsWithPlayer(site.editor.project()))
        list.add("All tagged " + qt(tag), "text", "Each entity, sector and wall that has the tag.",
                 objectValue({{"tag", toValue(tag)}}));
    list.offer("Act on what?");
}

void pickTarget(const RuleSite& site, Pick::Kind kind, const TakeValue& take) {
    const auto refer = [=](const Selection& picked) {
        const Target thing = ownersIn(picked).front();
        Value reference = objectValue({{scene::nameOf(thingOf(site.level, thing).kind), toValue(thing.id)}});
        if (thing.owner == Target::Owner::Wall)
            site.level.edit("Refer to Wall", [&] { reference = referenceTo(site.level, thing.edge); });
        take(reference);
    };
    site.editor.requestPick(Pick{kind, refer});
}

void offerValues(const RuleSite& site, const script::RuleSlot& slot, const TakeValue& take) {
    ChoiceList list(site, take);
    const std::vector<std::string_view> types = slot.alternatives();
    const auto takes = [&](std::string_view type) {
        return std::ranges::count(types, type) > 0 || types.front() == "any";
    };
    addPlainValues(list, slot);
    if (slot.isOptional()) list.add("Default", "minus", "Leaves the argument out, so that it takes its default.", {});
    for (const std::string& tag :
         slot.projectItem == ProjectItem::Tag ? site.editor.project().tags : std::vector<std::string>())
        list.add("Tag " + qt(tag), "text", "", toValue(tag));
    for (const auto& [name, variable] : variablesOf(site.level)) {
        if (takes(variable.typeName()) || (takes("integer") && variable.typeName() == "number"))
            list.add("Variable " + qt(name), "variable", "The variable's value when the step runs.",
                     objectValue({{"lua", toValue(name)}}));
    }
    list.add("Expression", "script", "A Lua expression, such as fuses * 2, that is evaluated when the step runs.",
             objectValue({{"lua", toValue("nil")}}));

    // Where a point is wanted, an entity stands for its place.
    const unsigned kinds = (takes("Entity") || takes("Vector3") ? unsigned{scene::OnEntity} : 0) |
                           (takes("Sector") ? unsigned{scene::OnSector} : 0) |
                           (takes("Wall") ? unsigned{scene::OnWall} : 0);
    if (kinds != 0) list.addThings(kinds);
    for (const std::string_view type : types) addPartsOfEntities(list, site.level, type);
    for (const std::string& path :
         takes("Entity") ? site.editor.project().assets.list(scene::prefabSuffix) : std::vector<std::string>())
        list.add(qt(fileName(path)), "prefab", qt(path), objectValue({{"prefab", toValue(path)}}));
    list.offer("What is " + qt(slot.name) + "?");
}

void offerConditions(const RuleSite& site, const TakeValue& take) {
    ChoiceList list(site, take);
    const auto add = [&](const QString& words, const char* iconName, const QString& code) {
        list.add(words, iconName, code, toValue(code.toStdString()));
    };
    for (const auto& [key, variable] : variablesOf(site.level)) {
        const QString name = qt(key);
        if (variable.type == scene::Variable::Type::Boolean) {
            add(name + " is on", "variable", name);
            add(name + " is off", "variable", "not " + name);
        } else if (variable.type == scene::Variable::Type::Text) {
            add(name + " is empty", "variable", name + R"( == "")");
        } else {
            add(name + " is at least 1", "variable", name + " >= 1");
            add(name + " is 0", "variable", name + " == 0");
        }
    }
    add("The instigator is a player", "player", "instigator and instigator.isPlayer");
    for (const std::string& tag : site.editor.project().tags) {
        const QString test = QString(R"(instigator and instigator:HasTag("%1"))")
                                 .arg(qt(tag).replace('\\', R"(\\)").replace('"', R"(\")"));
        add("The instigator has the tag " + qt(tag), "player", test);
        add("The instigator lacks the tag " + qt(tag), "player", "not (" + test + ")");
    }
    list.offer("Only if…");
}

}  // namespace alcove::editor::ui
