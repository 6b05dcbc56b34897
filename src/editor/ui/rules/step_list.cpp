#include "step_list.hpp"

#include "rule_fields.hpp"
#include "widgets/plain_text.hpp"

#include <alcove/core/text.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

using script::RuleSlot;

/// Optional arguments at the end are left out. Those before a given one are null.
Binding bindArgument(const Binding& step, const std::vector<RuleSlot>& slots, std::size_t index) {
    const Binding with = bindKey(step, "with", scene::listValue());
    const auto needed = static_cast<std::size_t>(std::ranges::count(slots, false, &RuleSlot::isOptional));
    const auto read = [=] { return std::vector{firstValueOf(bindIndex(with, index))}; };
    const auto write = [=](const Binding::Change& change, const std::string& mergeKey) {
        const auto changeList = [&](const Value& old) {
            std::vector<Value> items = old.items;
            items.resize(std::max(items.size(), index + 1));
            items[index] = change(items[index]);
            while (items.size() > needed && items.back().kind == Value::Kind::Null) items.pop_back();
            return scene::listValue(std::move(items));
        };
        with.write(changeList, mergeKey);
    };
    return {read, write};
}

QString titleOf(const Value& step) {
    if (step.find("wait")) return "Wait";
    if (step.find("if")) return "If";
    if (step.find("variable")) return "Variable " + qt(step.textAt("variable"));
    const std::string path = step.textAt("call") + step.textAt("set");
    return path.empty() ? "Choose…" : qt(path);
}

class StepRows : public QFrame {
public:
    StepRows(const RuleSite& site, const Binding& list, std::size_t index)
        : site_(site), binding_(bindIndex(list, index)), step_(firstValueOf(binding_)) {
        const QString name = QString("Step %1").arg(index + 1);
        setObjectName(name);
        setProperty("role", "step");
        grid_->setContentsMargins(6, 0, 0, 0);
        grid_->setSpacing(3);
        grid_->setColumnStretch(0, 2);
        grid_->setColumnStretch(1, 5);

        auto* heading = new QHBoxLayout;
        heading->setSpacing(0);
        heading->addWidget(new QLabel(QString("%1  ").arg(index + 1)));
        FieldWidget* title = makeChosenField(site.editor, binding_, titleOf, [this] { chooseAnother(); });
        title->setObjectName("action");
        heading->addWidget(title, 1);
        for (QToolButton* button : makeOrderButtons(site, list, index, name)) heading->addWidget(button);
        grid_->addLayout(heading, 0, 0, 1, 2);

        if (step_.find("wait")) {
            addValue({"seconds", "number"}, bindKey(binding_, "wait"));
        } else if (step_.find("if")) {
            addBranches();
        } else if (step_.find("variable")) {
            const scene::Variables variables = variablesOf(site.level);
            const auto known = variables.find(step_.textAt("variable"));
            addNewValue({"value", known == variables.end() ? "any" : std::string(known->second.typeName())});
        } else {
            addAction();
        }
    }

private:
    [[nodiscard]] TakeValue replacer() const {
        return [site = site_, binding = binding_](const Value& step) {
            site.change(binding, [&](const Value&) { return step; });
        };
    }

    void chooseAnother() const {
        const Value* on = step_.find("on");
        on && on->kind != Value::Kind::Null ? offerActions(site_, *on, replacer()) : offerSteps(site_, replacer());
    }

    void addRow(const QString& text, const QString& help, QWidget* field) {
        auto* label = new QLabel(text);
        label->setTextFormat(Qt::PlainText);
        label->setToolTip(withoutMarkup(help));
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        field->setObjectName(text);
        field->setAccessibleName(text);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        const int row = grid_->rowCount();
        grid_->addWidget(label, row, 0);
        grid_->addWidget(field, row, 1);
    }

    void addValue(const RuleSlot& slot, const Binding& value, const QString& label = "") {
        addRow(!label.isEmpty()      ? label
               : slot.takesTheRest() ? "Value"
                                     : qt(labelOf(slot.name)),
               qt(slot.name + ": " + slot.type + "\n" + action_.help),
               makeValueField(site_, slot, value, action_.options.get()));
    }

    void addBranches() {
        addRow("Condition", "A Lua condition. It can use the level's and the project's variables, self and instigator.",
               makeConditionField(site_, bindKey(binding_, "if")));
        for (const auto& [key, word] : {std::pair{"do", "Then"}, {"else", "Or else"}}) {
            grid_->addWidget(new QLabel(word), grid_->rowCount(), 0, 1, 2);
            grid_->addWidget(makeStepList(site_, binding_, key), grid_->rowCount(), 0, 1, 2);
        }
    }

    /// A new target keeps the action if it can take it.
    void addTarget() {
        const auto take = [site = site_, binding = binding_, replace = replacer()](const Value& on) {
            Value step = firstValueOf(binding);
            if (step.kind != Value::Kind::Object) return;
            scene::setKey(step, "on", on);
            actionOf(site.level, site.owner, step) ? replace(step) : offerActions(site, on, replace);
        };
        const auto label = [&level = site_.level](const Value& on) { return qt(upperFirst(phraseOf(level, on))); };
        addRow("On", "What the step acts on.",
               withButton(makeChosenField(site_.editor, bindKey(binding_, "on"), label,
                                          [=, this] { offerTargets(site_, take); }),
                          "pick", "Pick on the map", [=, this] { pickTarget(site_, Pick::Kind::Any, take); }));
    }

    void addAction() {
        const bool isCall = step_.find("call") != nullptr;
        action_ = actionOf(site_.level, site_.owner, step_).value_or(RuleAction{.slots = {{isCall ? "..." : "value"}}});
        if (step_.find("on")) addTarget();
        if (!isCall) return addNewValue(action_.slots.front());

        // Arguments that are too many get rows too, so that they can be taken out.
        const std::vector<RuleSlot>& slots = action_.slots;
        const std::size_t given = step_.find("with") ? step_.find("with")->items.size() : 0;
        const bool takesMore = !slots.empty() && slots.back().takesTheRest();
        for (std::size_t at = 0; at < std::max(slots.size(), takesMore ? given + 1 : given); ++at)
            addValue(at < slots.size() ? slots[at] : RuleSlot{"..."}, bindArgument(binding_, slots, at));
    }

    void addNewValue(const RuleSlot& slot) {
        const bool adds = step_.find("add") != nullptr;
        const bool isNumeric = slot.type == "number" || slot.type == "integer" || slot.type.starts_with("Vector");
        if (isNumeric || adds) {
            const auto label = [](const Value& step) { return QString(step.find("add") ? "Add to it" : "Replace it"); };
            const auto swap = [](Value step) {
                for (Value& item : step.items)
                    item.key = item.key == "to" ? "add" : item.key == "add" ? "to" : item.key;
                return step;
            };
            addRow("How", "Click to change between replacing the value and adding to it.",
                   makeChosenField(site_.editor, binding_, label, [=, this] { site_.change(binding_, swap); }));
        }
        addValue(slot, bindKey(binding_, adds ? "add" : "to"), adds ? "Add" : "To");
        if (step_.find("over") || (isNumeric && step_.find("set")))
            addValue({"seconds in which it changes evenly", "number"}, bindKey(binding_, "over", scene::toValue(0)),
                     "Over");
    }

    RuleSite site_;
    Binding binding_;
    Value step_;
    RuleAction action_;
    QGridLayout* grid_ = new QGridLayout(this);
};

}  // namespace

std::array<QToolButton*, 2> makeOrderButtons(const RuleSite& site, const Binding& list, std::size_t index,
                                             const QString& name) {
    const auto button = [&](const char* iconName, const QString& tip, auto rearrange) {
        return iconButton(iconName, tip, [=] {
            site.change(list, [&](Value all) {
                if (index < all.items.size())
                    rearrange(all.items, all.items.begin() + static_cast<std::ptrdiff_t>(index));
                return all;
            });
        });
    };
    QToolButton* up = button("up", "Move up " + name, [](auto&, auto item) { std::iter_swap(item, item - 1); });
    up->setEnabled(index > 0);
    return {up, button("close", "Remove " + name, [](auto& items, auto item) { items.erase(item); })};
}

QWidget* makeStepList(const RuleSite& site, const Binding& owner, const std::string& key) {
    const Binding list = bindKey(owner, key, scene::listValue());
    auto* holder = new QWidget;
    holder->setObjectName(qt(key));
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(6);
    const std::size_t count = firstValueOf(list).items.size();
    for (std::size_t at = 0; at < count; ++at) column->addWidget(new StepRows(site, list, at));

    auto* more = new QPushButton(icon("add"), "Add Step");
    more->setObjectName("addStep");
    more->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    column->addWidget(more);
    QObject::connect(more, &QPushButton::clicked, holder, [=] {
        offerSteps(site, [=](const Value& step) {
            site.change(list, [&](const Value& old) {
                Value steps = scene::listValue(old.items);
                steps.items.push_back(step);
                return steps;
            });
        });
    });
    return holder;
}

}  // namespace alcove::editor::ui
