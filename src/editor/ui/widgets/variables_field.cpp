// The variables of the project or of a level: a row for each, with its first value.

#include "fields.hpp"
#include "places.hpp"

#include <alcove/editor/rules.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/editor/variables.hpp>

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

class VariablesField : public FieldWidget {
public:
    VariablesField(Editor& editor, Binding binding, LevelDocument* level)
        : FieldWidget(editor, std::move(binding)), level_(level) {
        column_->setContentsMargins({});
        column_->setSpacing(2);
        auto* more = new QPushButton(icon("add"), "Add Variable");
        more->setAutoDefault(false);
        column_->addWidget(more);
        connect(more, &QPushButton::clicked, this, [this] { offerTypes(); });
    }

private:
    void offerTypes() {
        const auto choice = [this](const char* type, const char* use, const Value& first) {
            return Choice{type, use, {}, [this, first] { askForName(first); }};
        };
        offerChoices(*this, "What does it hold?",
                     {choice("Number", "for counting", scene::toValue(0)),
                      choice("On or off", "for remembering that something has happened", scene::toValue(false)),
                      choice("Text", "for showing", scene::toValue(""))});
    }

    void askForName(const Value& first) {
        askForText(*window(), "New Variable", "Its name:", "", [binding = binding_, first](const QString& typed) {
            const std::string name = typed.toStdString();
            requireVariableName(name);
            if (binding.read().front().find(name)) throw InputError("there is one of that name already");
            bindKey(binding, name).write([&](const Value&) { return first; }, "");
        });
    }

    void askToRename(const std::string& name) {
        Editor& editor = editor_;  // This widget may be gone before the answer comes.
        std::vector<Location> mentions;
        askForText(*window(), "Rename Variable",
                   "The new name. Rules and text templates that use the variable are updated:", qt(name),
                   [&, level = level_](const QString& typed) {
                       if (level)
                           return static_cast<void>(mentions = renameLevelVariable(*level, name, typed.toStdString()));
                       withHistory(editor, [&](Document& history) {
                           mentions = renameProjectVariable(history, name, typed.toStdString());
                       });
                   });
        editor.checkFiles();
        reportMentions(editor, name, mentions);
    }

    void present(const std::vector<Value>& values) override {
        std::vector<std::pair<std::string, Value::Kind>> wanted;
        for (const Value& variable : values.front().items) wanted.emplace_back(variable.key, variable.kind);
        if (wanted != shown_) {
            for (QWidget* row : std::exchange(rows_, {})) {
                column_->removeWidget(row);
                row->hide();
                row->deleteLater();
            }
            fields_.clear();
            for (const auto& [name, kind] : shown_ = wanted) addRow(name, kind);
        }
        for (FieldWidget* field : fields_) field->refresh();
    }

    void addRow(const std::string& name, Value::Kind kind) {
        const Field type = kind == Value::Kind::Bool   ? bareField<bool>()
                           : kind == Value::Kind::Text ? bareField<std::string>()
                                                       : bareField<double>();
        FieldWidget* field = fields_.emplace_back(makeField(editor_, type, {}, bindKey(binding_, name)));
        field->setObjectName(qt(name));
        auto* label = new QLabel(qt(name));
        label->setTextFormat(Qt::PlainText);
        for (QWidget* each : std::initializer_list<QWidget*>{label, field})
            each->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* line = new QHBoxLayout(rows_.emplace_back(new QWidget));
        line->setContentsMargins({});
        line->addWidget(label, 1);
        line->addWidget(field, 1);
        line->addWidget(iconButton("rename", "Rename " + qt(name), [this, name] {
            // Its row is deleted by the change, so the question is not asked from inside the click.
            QTimer::singleShot(0, this, [this, name] { askToRename(std::string(name)); });
        }));
        line->addWidget(iconButton("close", "Remove " + qt(name), [this, name] {
            change([&](Value all) {
                scene::eraseKey(all, name);
                return all.items.empty() ? Value() : all;
            });
        }));
        column_->insertWidget(column_->count() - 1, rows_.back());
    }

    LevelDocument* level_;
    QVBoxLayout* column_ = new QVBoxLayout(add(new QWidget, 1));
    std::vector<std::pair<std::string, Value::Kind>> shown_;
    std::vector<QWidget*> rows_;
    std::vector<FieldWidget*> fields_;
};

}  // namespace

FieldWidget* makeVariablesField(Editor& editor, Binding binding, LevelDocument* level) {
    return new VariablesField(editor, std::move(binding), level);
}

}  // namespace alcove::editor::ui
