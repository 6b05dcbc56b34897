#include "live_edits.hpp"

#include <alcove/editor/level_document.hpp>
#include <alcove/editor/ui/editor.hpp>
#include <alcove/editor/ui/play.hpp>
#include <alcove/player/player.hpp>

namespace alcove::editor::ui {
namespace {

bool isLevelOrPrefab(std::string_view path) {
    return path.ends_with(scene::levelSuffix) || path.ends_with(scene::prefabSuffix);
}

}  // namespace

LiveEdits::LiveEdits(Editor& editor, player::Player& player) : editor_(editor), player_(player) {
    subscriptions_ = {
        editor.levelChanged.connect([this](const Change& change) {
            if (!change.touchesContents()) return;
            noteEdit(*editor_.levelPage());
            if (editor_.play().isPaused())
                editor_.say("The game gets this edit when it resumes. Press F6, or F8 for one frame.");
        }),
        // Its unsaved edits go with it.
        editor.pages().removing.connect([this](Page& page) {
            if (page.document().isModified()) noteEdit(page);
        }),
        editor.assetsChanged.connect([this](const std::vector<std::string>& paths) { noteSaved(paths); }),
    };
}

void LiveEdits::noteEdit(Page& page) {
    if (std::string path = editor_.play().pathOf(page); isLevelOrPrefab(path)) edited_.insert(std::move(path));
}

void LiveEdits::noteSaved(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        if (isLevelOrPrefab(path)) {
            edited_.insert(path);
        } else {
            editor_.attempt([&] { player_.reload({path}, editor_.project().assets); });
        }
    }
}

void LiveEdits::send() {
    const std::vector<Page*> pages = edited_.empty() ? std::vector<Page*>() : editor_.pages().all();
    const assets::Folder& disk = editor_.project().assets;
    for (const std::string& path : std::exchange(edited_, {})) {
        const auto page = std::ranges::find(pages, path, [&](Page* each) { return editor_.play().pathOf(*each); });
        if (page == pages.end() && !disk.has(path)) continue;
        editor_.attempt([&] {
            player_.timeline().reload({path, page == pages.end() ? disk.read(path) : (*page)->document().text(), true});
        });
    }
}

void LiveEdits::sendAround(const std::function<void()>& tick) {
    constexpr qint64 longestInDrag = 250;  // Milliseconds.
    const bool awaitsDrop = lastCost_ > longestInDrag && editor_.level() && editor_.level()->isDragging();
    if (edited_.empty() || !rest_.hasExpired() || awaitsDrop) return tick();
    QElapsedTimer spent;
    spent.start();
    send();
    tick();
    lastCost_ = spent.elapsed();
    rest_.setRemainingTime(std::clamp<qint64>(3 * lastCost_, 30, 500));
}

}  // namespace alcove::editor::ui
