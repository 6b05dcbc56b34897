// Project Settings: alcove.json. Each change is written at once, so closing the window loses nothing.

#include "help/manual.hpp"
#include "widgets/card.hpp"

#include <alcove/editor/file_edits.hpp>
#include <alcove/editor/properties.hpp>
#include <alcove/editor/rules.hpp>
#include <alcove/editor/ui/notices.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace alcove::editor::ui {
namespace {

class ProjectSettingsDialog : public QDialog {
public:
    explicit ProjectSettingsDialog(Editor& editor) : QDialog(&editor), editor_(editor) {
        setObjectName("projectSettings");
        setWindowTitle("Project Settings");
        setAttribute(Qt::WA_DeleteOnClose);
        auto* sheet = new QWidget;
        auto* columns = new QHBoxLayout(sheet);
        columns->setContentsMargins({});
        const std::array cards{new QVBoxLayout, new QVBoxLayout};
        addCards(*cards[0], *cards[1]);
        for (QVBoxLayout* each : cards) {
            each->addStretch();
            columns->addLayout(each, 1);
        }
        auto* scroller = new QScrollArea;
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setWidgetResizable(true);
        scroller->setWidget(sheet);

        auto* note = new QLabel("Changes are saved as they are made, and can be undone.");
        note->setProperty("role", "faint");
        auto* close = new QPushButton("Close");
        close->setAutoDefault(false);
        connect(close, &QPushButton::clicked, this, &QDialog::accept);
        auto* bottom = new QHBoxLayout;
        bottom->addWidget(note, 1);
        bottom->addWidget(close);
        auto* column = new QVBoxLayout(this);
        column->addWidget(scroller);
        column->addLayout(bottom);
        addActions({editor.commands().named("Undo"), editor.commands().named("Redo"),
                    editor.commands().named("Explain This")});
        setTopic(*this, referenceTo("alcove.json"));
        resize(920, 620);

        subscription_ = editor.workspace().filesChanged.connect([this] { refresh(); });
        refresh();
    }

    void done(int result) override {
        if (focusWidget()) focusWidget()->clearFocus();
        QDialog::done(result);
    }

private:
    Binding bind(const std::string& key, const std::function<Value()>& read) {
        const auto write = [=, this](const Binding::Change& change, const std::string& mergeKey) {
            withHistory(editor_, [&](Document& history) {
                history.edit(
                    "Set " + labelOf(key), [&] { setProjectValue(history, key, change(read())); }, mergeKey);
            });
        };
        return {[read] { return std::vector{read()}; }, write};
    }

    Binding bind(const Field& field) {
        return bind(field.key, [this, &field] {
            const scene::Manifest& manifest = editor_.project();
            return scene::valueOf(field, &manifest);
        });
    }

    Binding bindArt(const Field& field) {
        const auto read = [this] {
            Value all = scene::objectValue();
            scene::writeChanged(all, editor_.workspace().art());
            return all;
        };
        return bindKey(bind(editorKey, read), field.key, scene::valueOf(field, &defaultOf<ArtSettings>()));
    }

    Binding bindVariables() {
        return bind("variables", [this] {
            Value all = scene::objectValue();
            for (const auto& [name, variable] : editor_.project().variables)
                scene::setKey(all, name, valueOf(variable));
            return all;
        });
    }

    /// One card for the plain settings, and one for each list or record. Lists of names go on the right.
    void addCards(QLayout& left, QLayout& right) {
        auto* game = new Card("Game", "settings");
        left.addWidget(game);
        for (const Field& field : fieldsOf<scene::Manifest>()) {
            FieldWidget* widget = fields_.emplace_back(makeField(editor_, field, {}, bind(field)));
            widget->setObjectName(qt(field.key));
            setTopic(*widget, referenceTo("alcove.json", field.key));
            const QString label = qt(labelOf(field.key)).replace("Ui ", "UI ");
            if (!field.compound) {
                game->addRow(label, qt(field.help), widget);
                continue;
            }
            const char* iconName = !field.item ? "eye" : field.item->projectItem == ProjectItem::Level ? "map" : "text";
            auto* card = new Card(label, iconName);
            card->addNote(qt(field.help), colors::faint);
            card->addWide(widget);
            (field.item && field.item->type == FieldType::Text ? right : left).addWidget(card);
        }
        auto* art = new Card("Editor", "picture");
        for (const Field& field : fieldsOf<ArtSettings>()) {
            FieldWidget* widget = fields_.emplace_back(makeField(editor_, field, {}, bindArt(field)));
            widget->setObjectName(qt(field.key));
            art->addRow(qt(labelOf(field.key)), qt(field.help), widget);
        }
        right.addWidget(art);
        auto* variables = new Card("Variables", "variable");
        variables->addNote(
            "Variables that rules and scripts share, with their starting values. They keep their values from level to "
            "level.",
            colors::faint);
        variables->addWide(fields_.emplace_back(makeVariablesField(editor_, bindVariables(), nullptr)));
        right.addWidget(variables);
    }

    void refresh() {
        for (FieldWidget* field : fields_) field->refresh();
    }

    Editor& editor_;
    std::vector<FieldWidget*> fields_;
    Subscription subscription_;
};

bool isInLevelList(const scene::Project& project, const std::string& path) {
    return std::ranges::any_of(project.levels, [&](const scene::Manifest::ListedLevel& listed) {
        try {
            return project.findLevel(listed.path) == path;
        } catch (const InputError&) {
            return false;
        }
    });
}

void offerPlaceInLevelList(Editor& editor, const std::string& path) {
    const auto insert = [&editor, path](bool isFirst) {
        if (!editor.project().assets.has(path) || isInLevelList(editor.project(), path)) return;
        std::vector<std::string> levels;
        for (const scene::Manifest::ListedLevel& listed : editor.project().levels) levels.push_back(listed.path);
        levels.insert(isFirst ? levels.begin() : levels.end(), path);
        editor.attempt([&] {
            withHistory(editor, [&](Document& history) { setProjectValue(history, "levels", scene::toValue(levels)); });
        });
    };
    editor.notices().post(
        "unlistedLevel", Severity::Info, qt(scene::levelNameOf(path)) + " is not in the game's list of levels yet.",
        {{"Add It at the End", [insert] { insert(false); }}, {"Start the Game in It", [insert] { insert(true); }}});
}

}  // namespace

void addProjectSettings(Editor& editor) {
    editor.keep(editor.saver().saved.connect(
        [&editor, known = std::make_shared<std::vector<std::string>>(editor.project().assets.list(scene::levelSuffix))](
            Page& page) {
            const std::string& path = page.document().path();
            if (!path.ends_with(scene::levelSuffix) || std::ranges::count(*known, path) > 0) return;
            known->push_back(path);
            if (!isInLevelList(editor.project(), path)) offerPlaceInLevelList(editor, path);
        }));
    editor.commands().add({.name = "Project Settings…",
                           .menu = "File",
                           .group = 5,
                           .keys = "Ctrl+,",
                           .icon = "settings",
                           .help = "The game's name, its levels, its tags, its variables and its fallback fonts.",
                           .run = [&editor] {
                               QDialog* dialog = editor.findChild<QDialog*>("projectSettings");
                               if (!dialog) dialog = new ProjectSettingsDialog(editor);
                               dialog->show();
                               dialog->activateWindow();
                           }});
}

}  // namespace alcove::editor::ui
