// The part of a rule that says when it fires.
#include "steps.hpp"

#include <alcove/core/keys.hpp>
#include <alcove/core/text.hpp>
#include <alcove/scene/identity.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace alcove::script {
namespace {

/// What the player does on a screen must also work in a pause menu.
bool isOfScreen(const RuleEvent& event) {
    return event.name == "Click" || event.name == "Release" || event.name.starts_with("Hover") ||
           event.name == "ValueChanged";
}

/// For an event that has no entity among its parameters; empty if it has no instigator.
std::string_view instigatorOf(const RuleEvent& event, scene::OwnerKind owner) {
    if (isOfScreen(event) || event.key == "key") return "Game.player and Game.player.entity";
    if (event.name.starts_with("Player")) return "player.entity";
    if (owner != scene::OnEntity) return "";
    if (event.name == "Enable" || event.name == "Disable" || event.name == "SectorChange") return "entity";
    if (event.name.starts_with("Pathfinder")) return "entity.pathfinder and entity.pathfinder.target";
    return event.name == "Active" ? "entity.monsterAI and entity.monsterAI.target" : "";
}

class RuleTranslator {
public:
    RuleTranslator(const scene::Attachment& rule, scene::OwnerKind owner, const Api& api,
                   const scene::Variables& variables, RuleForm form, RuleScript& result)
        : rule_(rule),
          api_(api),
          form_(form),
          result_(result),
          reader_(rule.rule, rule.where.file, rule.subject, result.faults),
          values_(rule, owner, api, variables, result.uses),
          here_{rule.where.line, ""} {}

    void translate() {
        values_.place = here_;
        const RuleEvent* event = readEvent();
        if (!event) return reader_.skipTheRest();

        attempt([&] { readTrigger(*event); });
        attempt([&] { readTests(*event); });
        RuleSteps steps(api_, values_, isOfScreen(*event));
        const Listing body = steps.translate(reader_, "do");
        if (result_.faults.errorCount() > 0) return;

        Listing script;
        for (const Value& reference : rule_.fields.items)
            script.add(fmt::format("public {} {}", classOfReference(reference), reference.key), here_);
        for (const Listing& part : {locals_, function(*event, body, steps.waits()), ending_}) {
            if (!script.lines.empty() && !part.lines.empty()) script.add("", here_);
            script.append(part);
        }
        for (const auto& [depth, text, place] : script.lines) {
            result_.text.append(text.empty() ? 0 : 4 * static_cast<std::size_t>(depth), ' ').append(text) += '\n';
            result_.places.push_back(place);
        }
    }

private:
    void attempt(auto action) {
        try {
            action();
        } catch (const InputError& error) {
            reader_.error(rule_.rule, error.what());
            reader_.skipTheRest();
        }
    }

    const RuleEvent* readEvent() {
        std::string name;
        const Value* when = reader_.require("when");
        if (!when || !reader_.convert(*when, "when", name)) return nullptr;
        const RuleEvent* event = findRuleEvent(name);
        if (event && (event->owners & values_.owner()) != 0) return event;

        std::vector<std::string_view> names;
        for (const RuleEvent& each : ruleEvents()) {
            if ((each.owners & values_.owner()) != 0) names.push_back(each.name);
        }
        reader_.error(
            *when, event ? fmt::format("the event '{}' never happens to {} {}", name,
                                       values_.owner() == scene::OnEntity ? "an" : "a", scene::nameOf(values_.owner()))
                         : fmt::format("unknown event '{}'{}", name, suggestion(name, names)));
        return nullptr;
    }

    void refuseIf(const std::string& condition) { tests_.add(fmt::format("if {} then return end", condition), here_); }

    /// One that listens to topics is called only when one is raised.
    void pollWhen(std::vector<std::string> raised) {
        const bool listens = form_ == RuleForm::Running && !raised.empty();
        heading_ = fmt::format("function {}()", listens ? topics::pollFunction : "Update");
        if (listens) result_.topics = std::move(raised);
    }

    void readCallback(const scene::CallbackInfo& callback) {
        for (std::string_view rest = callback.parameter; !rest.empty();) {
            const std::string_view parameter = rest.substr(0, rest.find(", "));
            const bool isEntity = parameter.find(": Entity") != parameter.npos;
            values_.parameters.emplace_back(isEntity ? "instigator" : parameter.substr(0, parameter.find(':')));
            rest.remove_prefix(std::min(parameter.size() + 2, rest.size()));
        }
        heading_ = fmt::format("function {}({})", callback.name, fmt::join(values_.parameters, ", "));
    }

    void readTrigger(const RuleEvent& event) {
        if (event.callback) readCallback(*event.callback);
        const Value* which = event.key.empty() ? nullptr : reader_.take(event.key);
        if (!which && (event.key == "name" || event.key == "key"))
            throw InputError(fmt::format("'{}' is missing", event.key));

        if (event.name == "Signal") {
            refuseIf("name ~= " + values_.value(*which, {"name", "string"}));
            result_.topics.push_back(which->find("lua") ? std::string(topics::anySignal) : topics::signal(which->text));
        } else if (event.name == "Ray") {
            refuseIf("rayType ~= " + (which ? values_.value(*which, {"type", "RayType"}) : "RayType.Interact"));
        } else if (event.name == "Timer") {
            double every = 1;
            if (which) reader_.convert(*which, "every", bareField<double>().within(0), &every);
            heading_ = "local function onTimer()";
            ending_.add(fmt::format("function Start() InvokeRepeating(onTimer, {0}, {0}) end", numeral(every)), here_);
        } else if (event.key == "key") {
            Key key = Key::A;
            reader_.convert(*which, "key", key);
            const bool isPress = event.name == "KeyPress";
            refuseIf(fmt::format("not Input.GetKey{}(Key.{})", isPress ? "Down" : "Up",
                                 describe(key).nameOf(static_cast<std::int32_t>(key))));
            pollWhen({topics::key(static_cast<std::size_t>(key), isPress)});
        }
    }

    void readTags() {
        std::vector<std::string> tags;
        reader_.read("tags", tags);
        if (tags.empty()) return;
        std::vector<std::string> tests;
        for (const std::string& tag : tags) {
            values_.note({.kind = RuleUse::Kind::Text, .name = tag, .slot = {.projectItem = ProjectItem::Tag}});
            tests.push_back(values_.instigator() +
                            (tag == scene::playerTag ? ".isPlayer" : fmt::format(":HasTag({})", luaString(tag))));
        }
        refuseIf(tests.size() == 1 ? fmt::format("not (instigator and {})", tests.front())
                                   : fmt::format("not (instigator and ({}))", fmt::join(tests, " or ")));
    }

    /// A condition that holds from the start must first be false.
    void watch(const std::string& condition) {
        RuleValues::Reads reads;
        const std::string test = values_.expression(condition, &reads);
        // Variables can be read before any `Start` has changed them. All else must wait for `OnEnable`.
        locals_.add("local hasHeld = " + (reads.isMore ? "true" : test), here_);
        tests_.add("local hadHeld = hasHeld", here_);
        tests_.add("hasHeld = " + test, here_);
        // Its own steps may make it false, and something else true again before the next test.
        if (!reads.isMore) afterSteps_.add("hasHeld = " + test, here_);
        refuseIf("hadHeld or not hasHeld");

        std::vector<std::string> raised;
        for (const std::string& variable : reads.isMore ? std::vector<std::string>() : reads.variables)
            raised.push_back(topics::variable(variable));
        pollWhen(std::move(raised));
        ending_.add(fmt::format("function OnEnable() {} end", heading_.substr(heading_.find(' ') + 1)), here_);
    }

    void readTests(const RuleEvent& event) {
        std::string condition;
        std::int32_t times = 0;
        double chance = 1;
        double cooldown = 0;
        reader_.read("if", condition);
        if (const Value* given = reader_.take("times"))
            reader_.convert(*given, "times", bareField<std::int32_t>().within(0), &times);
        if (const Value* given = reader_.take("chance"))
            reader_.convert(*given, "chance", bareField<double>().within(0, 1), &chance);
        if (const Value* given = reader_.take("cooldown"))
            reader_.convert(*given, "cooldown", bareField<double>().within(0), &cooldown);

        const bool isWatched = event.name == "ConditionMet";
        if (isWatched && trimmed(condition).empty()) throw InputError("'if' is missing");
        if (isWatched) watch(condition);
        if (times > 0) {
            locals_.add(fmt::format("local timesLeft = {}", times), here_);
            refuseIf("timesLeft == 0");
            counting_.add("timesLeft = timesLeft - 1", here_);
        }
        if (cooldown > 0) {
            locals_.add("local isResting = false", here_);
            refuseIf("isResting");
            counting_.add("isResting = true", here_);
            counting_.add(fmt::format("{}(function() isResting = false end, {})",
                                      isOfScreen(event) ? "InvokeReal" : "Invoke", numeral(cooldown)),
                          here_);
        }
        readTags();
        if (!isWatched && !trimmed(condition).empty()) refuseIf(fmt::format("not ({})", values_.expression(condition)));
        if (chance < 1) refuseIf(fmt::format("mathT.RandomF() >= {}", numeral(chance)));
    }

    Listing function(const RuleEvent& event, const Listing& body, bool waits) {
        Listing listing;
        listing.open(heading_, here_);
        if (values_.usesInstigator && std::ranges::count(values_.parameters, "instigator") == 0) {
            const std::string_view instigator = instigatorOf(event, values_.owner());
            if (instigator.empty())
                result_.faults.add(faultInRule(
                    rule_, here_, fmt::format("the event '{}' has no instigator", event.name), Severity::Warning));
            listing.add(fmt::format("local instigator = {}", instigator.empty() ? "nil" : instigator), here_);
        }
        listing.append(tests_);
        listing.append(counting_);
        if (form_ == RuleForm::Running) listing.add("Debug.Mark()", here_);
        if (!tests_.lines.empty() && !body.lines.empty()) listing.add("", here_);
        if (waits) listing.open("StartCoroutine(function()", here_);
        listing.append(body);
        if (waits) listing.close("end)", here_);
        listing.append(afterSteps_);
        listing.close("end", here_);
        return listing;
    }

    const scene::Attachment& rule_;
    const Api& api_;
    RuleForm form_;
    RuleScript& result_;
    scene::ObjectReader reader_;
    RuleValues values_;
    RulePlace here_;

    // The parts of the script, in order.
    Listing locals_;
    std::string heading_;
    Listing tests_;
    Listing counting_;
    Listing afterSteps_;
    Listing ending_;
};

}  // namespace

RulePlace RuleScript::placeOf(int line) const {
    const auto index = static_cast<std::size_t>(line - 1);
    return index < places.size() ? places[index] : RulePlace{};
}

RuleScript translateRule(const scene::Attachment& rule, scene::OwnerKind owner, const Api& api,
                         const scene::Variables& variables, RuleForm form) {
    RuleScript result;
    RuleTranslator(rule, owner, api, variables, form, result).translate();
    return result;
}

Diagnostic faultInRule(const scene::Attachment& rule, const RulePlace& place, std::string_view message,
                       Severity severity) {
    return {severity,
            {rule.where.file, place.line > 0 ? place.line : rule.where.line},
            fmt::format("{}{}{}: {}", rule.subject, place.step.empty() ? "" : ", ", place.step, message)};
}

}  // namespace alcove::script
