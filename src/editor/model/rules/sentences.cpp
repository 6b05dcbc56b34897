// A rule in plain words.

#include "documents/entry_edits.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/rules.hpp>
#include <alcove/script/rules.hpp>

#include <fmt/format.h>

namespace alcove::editor {
namespace {

/// "light.intensity" gives "light intensity".
std::string wordsOf(std::string_view path) {
    std::string words = lowerCase(labelOf(path));
    std::ranges::replace_if(
        words, [](char letter) { return letter == '.' || letter == ':'; }, ' ');
    words.erase(std::ranges::unique(words, [](char a, char b) { return a == ' ' && b == ' '; }).begin(), words.end());
    return words;
}

/// A lone verb needs its object: "audioSource.Play" gives "play audio source".
std::string verbOf(std::string_view path) {
    if (path.starts_with("Game.")) path.remove_prefix(5);
    const std::size_t dot = path.find_last_of(".:");
    std::string verb = wordsOf(path.substr(dot + 1));
    return dot == path.npos || verb.find(' ') != verb.npos ? verb : verb + " " + wordsOf(path.substr(0, dot));
}

std::string phrasesOf(const LevelDocument& document, std::span<const Value> values) {
    std::vector<std::string> phrases;
    for (const Value& value : values) phrases.push_back(phraseOf(document, value));
    return fmt::format("{}", fmt::join(phrases, ", "));
}

std::string callPhrase(const LevelDocument& document, const Value& step) {
    std::string phrase = verbOf(step.textAt("call"));
    const std::span<const Value> with = itemsAt(step, "with");
    if (with.size() == 1) phrase += " " + phrasesOf(document, with);
    if (with.size() > 1) phrase += " (" + phrasesOf(document, with) + ")";
    const Value* on = step.find("on");
    if (on && step.textAt("call") == "Destroy") return "destroy " + phraseOf(document, *on);
    return on ? fmt::format("tell {} to {}", phraseOf(document, *on), phrase) : phrase;
}

/// "switch Ghoul on", or "switch the light of Lamp off". Empty for any other step.
std::string switchPhrase(const LevelDocument& document, const Value& step) {
    const std::string path = step.textAt("set");
    const Value* to = step.find("to");
    if (!to || to->kind != Value::Kind::Bool || !(path == "isActive" || path.ends_with(".isActive"))) return "";
    std::string target = phraseOf(document, step.find("on") ? *step.find("on") : scene::toValue("self"));
    if (path != "isActive") target = fmt::format("the {} of {}", wordsOf(withoutSuffix(path, ".isActive")), target);
    return fmt::format("switch {} {}", target, phraseOf(document, *to));
}

std::string changePhrase(const LevelDocument& document, const Value& step) {
    if (std::string phrase = switchPhrase(document, step); !phrase.empty()) return phrase;
    std::string subject = step.find("set") ? wordsOf(step.textAt("set")) : step.textAt("variable");
    if (const Value* on = step.find("on"))
        subject = on->text == "self" ? "its " + subject : fmt::format("“{}” of {}", subject, phraseOf(document, *on));
    const Value* amount = step.find("add");
    const Value* to = step.find("to");
    const std::string phrase = !amount ? fmt::format("set {} to {}", subject, phraseOf(document, to ? *to : Value()))
                               : amount->number < 0 ? fmt::format("take {} from {}", -amount->number, subject)
                                                    : fmt::format("add {} to {}", phraseOf(document, *amount), subject);
    return step.find("over") ? fmt::format("{} over {} s", phrase, phraseOf(document, *step.find("over"))) : phrase;
}

std::string stepsPhrase(const LevelDocument& document, std::span<const Value> steps) {
    std::vector<std::string> phrases;
    for (const Value& step : steps) {
        if (const Value* seconds = step.find("wait")) {
            phrases.push_back(fmt::format("wait {} s", phraseOf(document, *seconds)));
        } else if (step.find("if")) {
            phrases.push_back(fmt::format("if {} ({})", step.textAt("if"), stepsPhrase(document, itemsAt(step, "do"))));
            if (!itemsAt(step, "else").empty())
                phrases.back() += fmt::format(" or else ({})", stepsPhrase(document, itemsAt(step, "else")));
        } else {
            phrases.push_back(step.find("call") ? callPhrase(document, step) : changePhrase(document, step));
        }
    }
    return phrases.empty() ? "do nothing" : fmt::format("{}", fmt::join(phrases, ", then "));
}

std::string triggerPhrase(const LevelDocument& document, const Value& rule) {
    const script::RuleEvent* event = script::findRuleEvent(rule.textAt("when"));
    if (!event) return fmt::format("When “{}”", rule.textAt("when"));
    const Value* which = rule.find(event->key);
    if (event->name == "Timer") return fmt::format("Every {} s", which ? which->number : 1);
    if (event->name == "ConditionMet" && rule.find("if")) return fmt::format("When {} turns true", rule.textAt("if"));

    std::string phrase(event->phrase);
    // These phrases begin "a key", "a signal" and "a ray".
    if (which) phrase.insert(phrase.find(' ', 2), " " + phraseOf(document, *which)).replace(0, 1, "the");
    std::vector<std::string_view> tags;
    for (const Value& tag : itemsAt(rule, "tags")) tags.emplace_back(tag.text);
    constexpr std::string_view anyone = "something";
    const std::string who = fmt::format("{}", fmt::join(tags, " or "));
    if (!tags.empty()) phrase = phrase.starts_with(anyone) ? who + phrase.substr(anyone.size()) : phrase + " by " + who;
    return "When " + phrase + (rule.find("if") ? " and " + rule.textAt("if") : "");
}

}  // namespace

std::string phraseOf(const LevelDocument& document, const Value& value) {
    switch (value.kind) {
        case Value::Kind::Null: return "nothing";
        case Value::Kind::Bool: return value.boolean ? "on" : "off";
        case Value::Kind::Number: return fmt::format("{}", value.number);
        case Value::Kind::List: return "(" + phrasesOf(document, value.items) + ")";
        case Value::Kind::Text:
            return value.text == "self"         ? "itself"
                   : value.text == "instigator" ? "the instigator"
                                                : fmt::format("“{}”", value.text);
        case Value::Kind::Object: break;
    }
    if (value.find("lua")) return value.textAt("lua");
    if (value.find("tag")) return "all tagged " + value.textAt("tag");
    if (value.find("prefab")) return std::string(withoutSuffix(fileName(value.textAt("prefab")), scene::prefabSuffix));
    if (!scene::isReference(value)) return "(" + phrasesOf(document, value.items) + ")";
    const std::optional<Thing> thing = thingReferredTo(document, value);
    if (!thing) return "something that is gone";
    return nameOf(document, *thing) + (value.find("component") ? "’s " + value.textAt("component") : "");
}

std::string sentenceOf(const LevelDocument& document, const Value& rule) {
    const auto numberAt = [&](std::string_view key, double usual) {
        return rule.find(key) ? rule.find(key)->number : usual;
    };
    std::string sentence = triggerPhrase(document, rule);
    if (const double times = numberAt("times", 0); times > 0)
        sentence += times == 1 ? ", once" : fmt::format(", up to {} times", times);
    if (const double chance = numberAt("chance", 1); chance < 1)
        sentence += fmt::format(", {:.4g}% of the time", chance * 100);
    if (const double rest = numberAt("cooldown", 0); rest > 0) sentence += fmt::format(", at most every {} s", rest);
    return sentence + ": " + stepsPhrase(document, itemsAt(rule, "do")) + ".";
}

}  // namespace alcove::editor
