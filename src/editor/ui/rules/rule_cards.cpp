#include "rule_cards.hpp"

#include "rule_fields.hpp"
#include "step_list.hpp"
#include "widgets/card.hpp"

#include <alcove/core/keys.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/prefabs.hpp>
#include <alcove/editor/ui/notices.hpp>
#include <alcove/editor/ui/play.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/game/game.hpp>

#include <QLabel>
#include <QPainter>
#include <QToolButton>
#include <QVBoxLayout>

namespace alcove::editor::ui {
namespace {

QLabel* makeWrappedLabel(const char* name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setContentsMargins(5, 0, 3, 3);
    // A long word must not widen the panel.
    label->setMinimumWidth(1);
    return label;
}

void askForScriptName(const RuleSite& site, std::size_t rule) {
    Editor& editor = site.editor;
    QString stem =
        qt(nameOf(site.level, thingOf(site.level, site.owner)) + rulesOf(site.level, site.owner)[rule].textAt("when"));
    stem.removeIf([](QChar letter) { return !letter.isLetterOrNumber(); });
    const std::string offered = editor.workspace().freePath("Scripts/" + stem.toStdString(), ".lua");
    std::string path;
    const auto convert = [&](const QString& typed) {
        if (typed.isEmpty() || typed.endsWith('/')) throw InputError("type a name");
        path = std::string(withoutSuffix(typed.toStdString(), ".lua")) + ".lua";
        convertToScript(site.level, site.owner, rule, path);
    };
    if (!askForText(editor, "Convert to Script", "Its path in Assets:", qt(withoutSuffix(offered, ".lua")), convert))
        return;
    editor.checkFiles();
    editor.open(path);
}

void addShape(const Value& parent, std::string& shape) {
    // These have rows whether they are written or not.
    constexpr std::array<std::string_view, 8> optional{"tags",     "if",    "times", "chance",
                                                       "cooldown", "every", "type",  "over"};
    constexpr std::array<std::string_view, 9> deciding{"when", "call",   "set",    "variable", "on",
                                                       "tag",  "entity", "sector", "wall"};
    for (const Value& item : parent.items) {
        if (item.kind != Value::Kind::Object && std::ranges::count(optional, item.key) > 0) continue;
        shape += item.key + std::to_string(static_cast<int>(item.kind)) + "(";
        if (std::ranges::count(deciding, item.key) > 0) shape += item.text + std::to_string(item.number);
        addShape(item, shape);
        shape += ')';
    }
}

}  // namespace

class RuleCard : public Card {
public:
    RuleCard(const RuleSite& site, const Binding& rules, std::size_t index)
        : Card(QString("Rule %1").arg(index + 1), "rule"), site_(site), rule_(bindIndex(rules, index)) {
        // Converting destroys this button, so the question waits until its click is over.
        addToTitle(iconButton("script", "Convert to Script", [=] {
            QTimer::singleShot(0, &site.editor, [=] { site.editor.attempt([&] { askForScriptName(site, index); }); });
        }));
        for (QToolButton* button : makeOrderButtons(site, rules, index, objectName())) addToTitle(button);
        sentence_->setStyleSheet("color: " + colors::scripted.lighter(115).name());
        addSummary(sentence_);
        addSummary(faults_);
        addTrigger();
        addTests();
        addWide(makeStepList(site, rule_, "do"));
    }

    void refresh(std::span<const Diagnostic> faults) {
        sentence_->setText(qt(sentenceOf(site_.level, firstValueOf(rule_))));
        QStringList lines;
        for (const Diagnostic& fault : faults) lines << qt(upperFirst(fault.message));
        faults_->setText(lines.join('\n'));
        faults_->setHidden(faults.empty());
        if (!faults.empty())
            faults_->setStyleSheet("color: " +
                                   colorOf(std::ranges::max(faults, {}, &Diagnostic::severity).severity).name());
        for (QWidget* child : findChildren<QWidget*>()) {
            if (auto* field = dynamic_cast<FieldWidget*>(child)) field->refresh();
        }
    }

    void setGlow(double glow) {
        if (glow == property("glow").toDouble()) return;
        setProperty("glow", glow);
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        Card::paintEvent(event);
        const double glow = property("glow").toDouble();
        if (glow == 0) return;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(faded(colors::good, glow), 2));
        painter.setBrush(faded(colors::good, glow / 4));
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 5, 5);
    }

private:
    void addNamed(const char* key, const QString& label, const QString& help, QWidget* field) {
        field->setObjectName(key);
        addRow(label, help, field);
    }

    void addPlain(const char* key, const QString& label, const QString& help, const Field& type, const Value& usual,
                  std::optional<std::pair<double, double>> range = {}) {
        addNamed(key, label, help, makeField(site_.editor, type, {}, bindKey(rule_, key, usual), range));
    }

    void addTrigger() {
        const std::string name = firstValueOf(rule_).textAt("when");
        const script::RuleEvent* event = script::findRuleEvent(name);
        const auto choose = [site = site_, rule = rule_] {
            offerEvents(site, [=](const Value& chosen) {
                site.change(rule, [&](const Value& old) { return withEvent(old, chosen.text); });
            });
        };
        const auto label = [shown = qt(event ? event->phrase : name)](const Value&) { return shown; };
        addNamed("when", "When", event ? qt(event->help) : "", makeChosenField(site_.editor, rule_, label, choose));

        const std::string_view key = event ? event->key : "";
        if (key == "every")
            addPlain("every", "Every", "The time between firings, in seconds.", bareField<double>(), scene::toValue(1));
        if (key == "name")
            addNamed("name", "Name", "The name of the signal that fires the rule.",
                     makeValueField(site_, {"name", "string"}, bindKey(rule_, "name")));
        if (key == "key")
            addNamed("key", "Key", "The key or button that fires the rule.",
                     makeOptionField(site_.editor, alcove::describe(Key::A), bindKey(rule_, "key")));
        if (key == "type")
            addNamed("type", "Ray Type", "Only a ray of this type fires the rule.",
                     makeValueField(site_, {"type", "RayType"}, bindKey(rule_, "type", scene::toValue("Interact"))));
    }

    void addTests() {
        addNamed("tags", "Only By",
                 "The instigator must have one of these tags. If there are none, any entity can fire the rule.",
                 makeTagsField(site_.editor, bindKey(rule_, "tags", scene::listValue()), "Anyone"));
        addNamed("if", "Only If",
                 "A Lua condition. It can use the level's and the project's variables, self and instigator.",
                 makeConditionField(site_, bindKey(rule_, "if", scene::toValue(""))));
        addPlain("times", "Times", "The maximum number of times that the rule fires. 0 means no limit.",
                 bareField<std::int32_t>(), scene::toValue(0));
        addPlain("chance", "Chance", "The chance that the rule fires, from 0 (never) to 1 (always).",
                 bareField<double>(), scene::toValue(1), std::pair(0.0, 1.0));
        addPlain("cooldown", "Cooldown", "After firing, the rule cannot fire again for this many seconds.",
                 bareField<double>(), scene::toValue(0));
    }

    RuleSite site_;
    Binding rule_;
    QLabel* sentence_ = makeWrappedLabel("sentence");
    QLabel* faults_ = makeWrappedLabel("faults");
};

RuleCards::RuleCards(const RuleSite& site, const Binding& rules)
    : site_(site), owner_(thingOf(site.level, site.owner)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (std::size_t at = 0; at < rulesOf(site.level, site.owner).size(); ++at)
        column->addWidget(cards_.emplace_back(new RuleCard(site, rules, at)));
    Play& play = site.editor.play();
    subscriptions_ = {play.advanced.connect([this] { showFirings(); }),
                      play.stateChanged.connect([this] { showFirings(); })};
    showFirings();
}

void RuleCards::refresh() {
    std::vector<std::vector<Diagnostic>> faults = faultsOfRules(site_.level, site_.owner);
    faults.resize(cards_.size());
    for (std::size_t at = 0; at < cards_.size(); ++at) cards_[at]->refresh(faults[at]);
    // An instance overrides its rules as a whole.
    const bool areOwn = owner_.kind == scene::OnEntity && Overrides(site_.level, owner_.id).has(site_.owner, "rules");
    for (RuleCard* card : cards_) card->markAdded(areOwn);
}

void RuleCards::showFirings() {
    const Play& play = site_.editor.play();
    std::map<RuleName, double> glows;
    if (play.page() == site_.editor.levelPage()) glows = play.glows();
    for (std::size_t at = 0; at < cards_.size(); ++at) cards_[at]->setGlow(glows[{owner_, at}]);
}

std::string shapeOfRules(const LevelDocument& level, const Target& owner) {
    const Value rules = valueAt(level, owner, "rules");
    if (rules.items.empty()) return "";
    std::string shape;
    addShape(rules, shape);
    for (const auto& [name, variable] : variablesOf(level)) shape.append(name).append(variable.typeName());
    return shape;
}

void offerNewRule(Editor& editor, LevelDocument& level, const std::vector<Target>& owners) {
    offerEvents({editor, level, owners.front()}, [=, &editor, &level](const Value& event) {
        editor.attempt([&] {
            level.edit("Add Rule", [&] {
                for (const Target& owner : owners) addRule(level, owner, event.text);
            });
        });
    });
}

}  // namespace alcove::editor::ui
