// The Hierarchy, the Inspector, Project Settings, prefabs and the Assets panel.

#include "fixture.hpp"
#include "support/gltf.hpp"
#include "support/patrol.hpp"
#include "view3d/world_view.hpp"

#include <alcove/assets/sound.hpp>
#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/prefabs.hpp>

#include <gmock/gmock.h>

#include <QApplication>
#include <QCheckBox>
#include <QDropEvent>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>
#include <QTest>
#include <QTextDocument>
#include <QTreeWidget>
#include <QWindow>

namespace alcove::editor::ui {
namespace {

using testing::HasSubstr;
using testing::Not;

/// In the level of a new project.
constexpr Id player = 1;
constexpr Id gem = 2;

class Panels : public EditorTest {
protected:
    static QWidget& named(const QString& name) {
        return findWidget(name, [&](const QWidget& each) { return each.objectName() == name; });
    }
    static void choose(const QString& name, Qt::KeyboardModifiers modifiers = {}) {
        click(row(named("hierarchy"), name), modifiers);
    }

    /// A widget of one of the Inspector's cards, scrolled into sight.
    template <class Widget = QWidget>
    static Widget& inCard(const QString& card, const QString& name) {
        auto* found = named(card).findChild<Widget*>(name);
        if (!found) throw std::runtime_error(card.toStdString() + " has no " + name.toStdString());
        return inSight(*found);
    }
    template <class Widget>
    static Widget& inSight(Widget& widget) {
        find<QScrollArea>("inspector").ensureWidgetVisible(&widget);
        return widget;
    }
    static QLineEdit& box(const QString& card, const QString& key, const QString& axis = {}) {
        return *inCard(card, key).findChild<QLineEdit*>(axis);
    }
    static void pressButton(const QString& text) { click(middleOf(inSight(*button(text).widget))); }

    static void chooseFromMenu(const QString& text) {
        auto& menu = find<QMenu>();
        const QList<QAction*> actions = menu.actions();
        const auto action =
            std::ranges::find_if(actions, [&](const QAction* each) { return each->text().startsWith(text); });
        ASSERT_NE(action, actions.end()) << text.toStdString();
        click({&menu, menu.actionGeometry(*action).center()});
    }

    /// A drag between widgets needs the window system's own loop, so this sends only its events.
    static void release(const QMimeData& carried, Place place) {
        QWidget& window = *place.widget->window();
        const QPoint point = place.widget->mapTo(&window, place.point);
        QDragEnterEvent enter(point, Qt::CopyAction, &carried, Qt::LeftButton, {});
        QDragMoveEvent move(point, Qt::CopyAction, &carried, Qt::LeftButton, {});
        QDropEvent end(point, Qt::CopyAction, &carried, Qt::LeftButton, {});
        for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &end})
            QApplication::sendEvent(window.windowHandle(), event);
        hover(place);
    }
    static void dropAsset(const char* path, Place place) {
        QMimeData carried;
        carried.setData(assetMimeType, path);
        release(carried, place);
    }

    void writePicture(const std::string& path) const {
        write(path, "");
        QImage picture(8, 8, QImage::Format_RGB32);
        picture.fill(Qt::darkRed);
        picture.save(scratch.path("Game/" + path).c_str());
    }
};

TEST_F(Panels, TheInspectorEditsSeveralThingsAsOneStep) {
    start();
    choose("Player");
    choose("Gem", Qt::ControlModifier);
    EXPECT_EQ(box("Transform", "position", "x").text(), "64");
    EXPECT_EQ(box("Transform", "position", "z").text(), "");
    fill(box("Transform", "position", "x"), "70");
    EXPECT_EQ(level().entity(player).position, Vec3(70, 0, 56));
    EXPECT_EQ(level().entity(gem).position, Vec3(70, 8, 148));
    press("Ctrl+Z");
    EXPECT_FALSE(level().isModified());
    EXPECT_EQ(box("Transform", "position", "x").text(), "64");
}

TEST_F(Panels, ARefusedValueStaysInItsBox) {
    start();
    choose("Hall");
    fill(box("Floor", "floorHeight"), "50");
    EXPECT_THAT(status(), HasSubstr("above ceilingHeight 40"));
    EXPECT_EQ(box("Floor", "floorHeight").text(), "50");
    fill(box("Floor", "floorHeight"), "2");
    EXPECT_EQ(level().floorAt({8, 8}), 2);
    pressButton("Add Storey");
    EXPECT_EQ(box("Floor of Storey 2", "floorHeight").text(), "48");
}

TEST_F(Panels, ComponentsAreAddedReorderedAndRemoved) {
    start();
    run("Create UI Entity");
    EXPECT_EQ(find<QTreeWidget>("hierarchy").selectedItems().at(0)->parent()->text(0), "UI");
    choose("Gem");
    for (const char* card : {"Entity", "Transform"}) click(middleOf(inCard(card, "title")));
    drag(middleOf(inCard("Collider", "title")), middleOf(inCard("Sprite", "title")));
    EXPECT_EQ(level().entity(gem).plan.components[1].kind->about.name, "Collider");
    click(middleOf(inCard("Collider", "Remove")));
    pressButton("Add Component");
    type("player\n");
    std::string names;
    for (const auto& part : level().entity(gem).plan.components) names += std::string(part.kind->about.name) + " ";
    EXPECT_EQ(names, "Transform Sprite PlayerController Rigidbody Collider Camera ");
}

TEST_F(Panels, ANewCardOrStepIsScrolledIntoSight) {
    start();
    choose("Gem");
    const auto isInSight = [](const QString& card) {
        return waitFor([&] { return named(card).visibleRegion().boundingRect() == named(card).rect(); });
    };
    pressButton("Add Component");
    type("rigidbody\n");
    EXPECT_TRUE(isInSight("Rigidbody"));
    pressButton("Add Rule");
    type("used\n");
    EXPECT_TRUE(isInSight("Rule 1"));
    pressButton("Add Step");
    type("SetMessage\n");
    EXPECT_TRUE(isInSight("Step 1"));
}

TEST_F(Panels, AScriptsFieldsAreSetPickedAndKept) {
    write("Assets/Lever.lua",
          "public Sector door\npublic Entity prize\npublic Texture face\npublic range(1, 5) int uses = 1");
    writePicture("Assets/lever.png");
    start();
    choose("Gem");
    pressButton("Add Script");
    type("lever\n");
    click(middleOf(*inCard("Lever.lua", "door").findChild<QWidget*>("Pick on the map")));
    click(onMap({20, 20}));
    click(middleOf(inCard("Lever.lua", "prize")));
    type("player\n");
    click(middleOf(inCard("Lever.lua", "face")));
    type("lever\n");
    fill(box("Lever.lua", "uses"), "9");
    click({&inCard("Lever.lua", "enabled"), {6, 8}});
    const Value saved = level().entity(gem).json.find("scripts")->items.at(1);
    EXPECT_THAT(
        QString(scene::formatDocument(saved).c_str()).simplified().toStdString(),
        HasSubstr(
            R"("enabled": false, "fields": {"door": {"sector": 0}, "prize": {"entity": 1}, "face": "lever.png", "uses": 5})"));

    write("Assets/Lever.lua", "public oops");
    editor().checkFiles();
    EXPECT_EQ(box("Lever.lua", "face").text(), R"("lever.png")");
    EXPECT_TRUE(scene::isSame(level().entity(gem).json.find("scripts")->items.at(1), saved));
}

TEST_F(Panels, TheHierarchyRenamesAndNests) {
    start();
    choose("Gem");
    press("F2");
    type("Ruby\n");
    EXPECT_EQ(box("Entity", "name").text(), "Ruby");
    auto& tree = find<QTreeWidget>("hierarchy");
    const std::unique_ptr<QMimeData> carried(tree.model()->mimeData({tree.currentIndex()}));
    release(*carried, row(tree, "Player"));
    EXPECT_EQ(level().entity(gem).parent, player);
    EXPECT_EQ(find<QTreeWidget>("hierarchy").selectedItems().at(0)->parent()->text(0), "Player");
}

TEST_F(Panels, APrefabsInstanceIsFoldedUntilOneOfItsMembersIsSelected) {
    write("Assets/Lamp.prefab.json", R"({"format": 1, "entities": [
        {"id": 1, "name": "Lamp", "components": [{"type": "Transform"}]},
        {"id": 2, "name": "Flame", "parent": 1, "components": [{"type": "Transform"}]}]})");
    start();
    dropAsset("Lamp.prefab.json", onMap({32, 96}));
    const Id placed = *level().selection().entities.begin();
    const auto isExpanded = [] {
        return find<QTreeWidget>("hierarchy").findItems("Lamp", Qt::MatchRecursive).at(0)->isExpanded();
    };
    EXPECT_FALSE(isExpanded());
    const auto flame =
        std::ranges::find(level().entities(), placed, [](const auto& each) { return each.second->parent; });
    level().select({.entities = {flame->first}});
    EXPECT_TRUE(waitFor(isExpanded));
    run("Create UI Entity");
    EXPECT_TRUE(isExpanded());
}

TEST_F(Panels, ALongTextIsEditedInALargerBox) {
    start();
    choose("Gem");
    EXPECT_FALSE(inCard("Entity", "Edit in a larger box").isVisible());
    fill(box("Entity", "name"), "Two\\nlines");
    whenAsked([] {
        press("Ctrl+End, Return");
        type("and a third");
        press("Ctrl+Return");
    });
    click(middleOf(inCard("Entity", "Edit in a larger box")));
    EXPECT_EQ(level().entity(gem).plan.name, "Two\nlines\nand a third");
    EXPECT_EQ(box("Entity", "name").text(), "Two\\nlines\\nand a third");
}

TEST_F(Panels, ATagFromProjectSettingsCanBeGiven) {
    start();
    run("Project Settings");
    whenAsked([] { type("loot\n"); });
    click(button("Add Tag"));
    EXPECT_THAT(read("alcove.json"), HasSubstr(R"("loot")"));
    click(button("Close"));
    choose("Gem");
    click(middleOf(inCard("Entity", "tags")));
    chooseFromMenu("loot");
    EXPECT_THAT(level().entity(gem).plan.tags, testing::Contains("loot"));
    press("Ctrl+Z, Ctrl+Z");
    EXPECT_THAT(read("alcove.json"), Not(HasSubstr("loot")));
}

TEST_F(Panels, AFallbackFontIsChosenInTheProjectSettings) {
    write("Assets/Fonts/Chinese.ttc", "font");
    start();
    run("Project Settings");
    click(middleOf(inSight(*button("Add Font").widget)));
    type("Chinese\n");
    EXPECT_TRUE(waitFor([&] { return !editor().project().fallbackFonts.empty(); }));
    EXPECT_THAT(read("alcove.json"), HasSubstr(R"("fallbackFonts": ["Fonts/Chinese.ttc"])"));
}

TEST_F(Panels, AFrameGetsSettingsOfItsOwn) {
    write("Assets/Levels/Start.level.json", R"({"sectors": [{"name": "Pool", "outline": [[0, 0], [64, 0], [0, 64]],
        "floors": [{"floorTextureScale": [2, 2], "floorFrames": ["a.png", "b.png"]}]}]})");
    start();
    choose("Pool");
    const auto frames = [&] { return level().sector(0).plan.sector.storeys[0].floor.slot.frames; };
    click(middleOf(inSight(*inCard("Floor", "Frame 2").findChild<QWidget*>("Show or hide its settings"))));
    EXPECT_EQ(box("Frame 2", "scale", "x").text(), "2");
    fill(box("Frame 2", "duration"), "3");
    click(middleOf(inCard("Floor", "Move up Frame 2")));
    EXPECT_THAT(level().text(), HasSubstr(R"([{"texture": "b.png", "duration": 3}, "a.png"])"));
    EXPECT_EQ(frames().at(0).duration, 3);
    click(middleOf(inCard("Floor", "Remove Frame 1")));
    EXPECT_THAT(level().text(), HasSubstr(R"("floorFrames": ["a.png"])"));
}

TEST_F(Panels, AComponentsListsRecordsAndReferencesAreEdited) {
    start();
    choose("Gem");
    pressButton("Add Component");
    type("Patrol\n");
    const auto patrol = [&] { return *level().entity(gem).plan.components.back().value.as<test::Patrol>(); };
    pressButton("Add Stop");
    pressButton("Add Stop");
    fill(box("Stop 2", "wait"), "5");
    click(middleOf(*inCard("Stop 2", "watch").findChild<QPushButton*>()));
    type("Player\n");
    fill(box("shift", "from"), "6");
    fill(*inCard("ranks", "Rank 2").findChild<QLineEdit*>(), "7");
    click(middleOf(inCard("Patrol", "Remove Stop 1")));
    ASSERT_EQ(patrol().stops.size(), 1U);
    EXPECT_EQ(patrol().stops[0].wait, 5);
    EXPECT_EQ(patrol().stops[0].watch.id, player);
    EXPECT_EQ(box("Stop 1", "wait").text(), "5");
    EXPECT_THAT(level().text(), HasSubstr(R"("shift": {"from": 6})"));
    EXPECT_EQ(patrol().ranks, (std::array{0, 7}));
    press("Ctrl+Z");
    EXPECT_EQ(patrol().stops.size(), 2U);
}

TEST_F(Panels, AClipIsChosenByNameAndPlaysWhileItsEntityIsSelected) {
    test::Gltf gltf = test::Gltf::square();
    const std::string clips = gltf.addSlide(1);
    gltf.write(scratch, "Game/Assets/a.gltf",
               test::Gltf::oneMesh(test::Gltf::squareKeys(), R"("doubleSided": true)") + clips);
    start();
    level().edit("Add Model", [&] {
        addComponent(level(), gem, *scene::findKind("Model"));
        const std::size_t last = level().entity(gem).plan.components.size() - 1;
        setValue(level(), Target::component(gem, last), "fileName", scene::toValue(std::string("a.gltf")));
    });
    choose("Gem");
    pressButton("Add Component");
    type("Animator\n");
    const auto seen = [] { return find<WorldView>().grabFramebuffer(); };
    const QImage atRest = seen();
    click(middleOf(*inCard("Animator", "animation").findChild<QPushButton*>()));
    type("Sli\n");
    EXPECT_THAT(level().text(), HasSubstr(R"({"type": "Animator", "animation": "Slide"})"));
    EXPECT_TRUE(waitFor([&] { return seen() != atRest; }));
    choose("Player");
    EXPECT_EQ(seen(), atRest);
}

TEST_F(Panels, AnEmitterPlaysWhileItsEntityIsSelected) {
    write("Assets/red.png", assets::encodePng({1, 1, {{255, 0, 0, 255}}}));
    start();
    choose("Player");
    level().edit("Add Emitter", [&] {
        addComponent(level(), gem, *scene::findKind("ParticleEmitter"));
        const std::size_t last = level().entity(gem).plan.components.size() - 1;
        const Value pictures{.kind = Value::Kind::List, .items = {scene::toValue(std::string("red.png"))}};
        setValue(level(), Target::component(gem, last), "textures", pictures);
    });
    const auto seen = [] { return find<WorldView>().grabFramebuffer(); };
    const QImage atRest = seen();
    choose("Gem");
    EXPECT_TRUE(waitFor([&] { return seen() != atRest; }));
    choose("Player");
    EXPECT_EQ(seen(), atRest);
}

TEST_F(Panels, APrefabIsMadePlacedAndChangedOnce) {
    start();
    choose("Gem");
    whenAsked([] { press("Return"); });
    run("Make Prefab");
    dropAsset("Prefabs/Gem.prefab.json", onMap({32, 96}));
    const Id placed = *level().selection().entities.begin();
    EXPECT_EQ(level().entity(placed).position, Vec3(32, 4, 96));

    fill(box("Gem.lua", "worth"), "25");
    QWidget& marked = findWidget("an override", [](QWidget& each) { return each.property("isOverride").toBool(); });
    EXPECT_EQ(dynamic_cast<QLabel&>(marked).text(), "Worth");
    click(middleOf(marked), {}, Qt::RightButton);
    chooseFromMenu("Revert to Prefab");
    EXPECT_EQ(box("Gem.lua", "worth").text(), "10");

    fill(box("Gem.lua", "worth"), "50");
    pressButton("Apply");
    const Target worth = Target::entity(gem).with(Target::Part::ScriptFields);
    EXPECT_EQ(valueAt(level(), worth, "worth").number, 50);

    const LevelDocument& hall = level();
    click(middleOf(inCard("Prefab: Gem", "Open the prefab")));
    choose("Gem");
    fill(box("Gem.lua", "worth"), "7");
    press("Ctrl+S");
    EXPECT_EQ(valueAt(hall, worth, "worth").number, 7);
    EXPECT_FALSE(hasOverrides(hall, placed));
}

TEST_F(Panels, APictureIsImportedUsedRenamedAndDeleted) {
    writePicture("ruby.png");
    write("Assets/Paint.lua", "local picture = 'ruby.png'");
    start();
    press("Alt+B");
    QMimeData outside;
    outside.setUrls({QUrl::fromLocalFile(scratch.path("Game/ruby.png").c_str())});
    release(outside, {find<QAbstractScrollArea>("assets").viewport(), {600, 30}});
    EXPECT_EQ(read("Assets/ruby.png"), read("ruby.png"));
    choose("Gem");
    dropAsset("ruby.png", middleOf(inCard("Sprite", "northTextureFileName")));

    fill(named("assetSearch"), "rub");
    click(row(named("assets"), "ruby.png"));
    whenAsked([] { type("Art/red\n"); });
    press("F2");
    EXPECT_THAT(level().text(), HasSubstr(R"("northTextureFileName": "Art/red.png")"));
    QString notice;
    for (const QLabel* label : named("mentions").findChildren<QLabel*>()) notice += label->text();
    EXPECT_THAT(notice.toStdString(), HasSubstr("Assets/Paint.lua:1"));

    fill(named("assetSearch"), "red");
    click(row(named("assets"), "red.png"));
    whenAsked([] {
        EXPECT_THAT(find<QMessageBox>().informativeText().toStdString(), HasSubstr("Levels/Start.level.json"));
        click(button("Delete"));
    });
    press("Delete");
    EXPECT_FALSE(editor().project().assets.has("Art/red.png"));
    EXPECT_TRUE(level().entities().contains(gem));
    press("Ctrl+Z");
    EXPECT_EQ(read("Assets/Art/red.png"), read("ruby.png"));
}

TEST_F(Panels, ASoundIsHeardAndAScriptMadeFromATemplate) {
    qputenv("SDL_AUDIODRIVER", "disk");
    qputenv("SDL_DISKAUDIOFILE", scratch.path("heard").c_str());
    write("Assets/hum.wav", assets::encodeWav(std::vector<std::int16_t>(8000, 16384), 1, 8000));
    start();
    press("Alt+B");
    click(row(named("assets"), "hum.wav"));
    const float half = 0.5F;
    const std::string sample(reinterpret_cast<const char*>(&half), sizeof half);
    EXPECT_TRUE(waitFor([&] { return scratch.read("heard").find(sample) != std::string::npos; }));

    click(button("New"));
    whenAsked([] { type("Coin\n"); });
    chooseFromMenu("New Script");
    EXPECT_THAT(read("Assets/Scripts/Coin.lua"), HasSubstr("function Start"));
}

TEST_F(Panels, ProblemsComeForwardBeforeAnotherPanelCanBeChosen) {
    write("alcove.json", R"({"levels": ["Faulty.level.json"]})");
    write("Assets/Faulty.level.json", R"({"entities": [{"components": [{"type": "Unheard"}]}]})");
    start();
    ASSERT_NO_THROW(row(named("problems"), "Unheard"));
    press("Alt+B");
    QTest::qWait(500);
    EXPECT_NO_THROW(named("assetSearch"));
}

TEST_F(Panels, NamesThatLookLikeMarkupStayText) {
    const std::string name = "<img src=x>";
    write("alcove.json", R"({"name": "<img src=x>", "levels": ["<img src=x>.level.json"], "tags": ["<img src=x>"]})");
    write("Assets/" + name + ".lua", "public string word = '<img src=x>'");
    write("Assets/" + name + ".png", "");
    write("Assets/" + name + ".level.json", R"({"entities": [{"name": "<img src=x>", "tags": ["<img src=x>"],
        "components": [{"type": "Sprite", "northTextureFileName": "<img src=x>.png"}, {"type": "<img src=x>"}],
        "scripts": [{"file": "<img src=x>.lua"}]}]})");
    start();
    choose(QString::fromStdString(name));
    press("Alt+B");
    fill(named("assetSearch"), "img");

    int shown = 0;
    const auto inspect = [&](const QString& text, bool mayBeMarkup) {
        shown += text.contains("img src") ? 1 : 0;
        EXPECT_FALSE(mayBeMarkup && Qt::mightBeRichText(text) && text.contains("<img")) << text.toStdString();
    };
    const auto inspectAll = [&] {
        for (QWidget* widget : QApplication::allWidgets()) {
            inspect(widget->toolTip(), true);
            if (const auto* label = dynamic_cast<QLabel*>(widget))
                inspect(label->text(), label->textFormat() != Qt::PlainText);
            const auto* tabs = dynamic_cast<QTabBar*>(widget);
            for (int at = 0; tabs && at < tabs->count(); ++at) inspect(tabs->tabToolTip(at), true);
            const auto* view = dynamic_cast<QAbstractItemView*>(widget);
            for (int at = 0; view && view->model() && at < view->model()->rowCount(); ++at)
                inspect(view->model()->index(at, 0).data(Qt::ToolTipRole).toString(), true);
        }
    };
    click(row(named("assets"), QString::fromStdString(name + ".png")));
    whenAsked([&] {
        inspectAll();
        click(button("Cancel"));
    });
    press("Delete");
    EXPECT_GT(shown, 10);
}

}  // namespace
}  // namespace alcove::editor::ui
