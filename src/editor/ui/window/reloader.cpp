#include "reloader.hpp"

#include "status_line.hpp"

#include <alcove/editor/ui/notices.hpp>
#include <alcove/editor/ui/pictures.hpp>
#include <alcove/editor/workspace.hpp>

#include <QApplication>
#include <algorithm>

namespace alcove::editor::ui {

Reloader::Reloader(Workspace& workspace, Pictures& pictures, PageTabs& pages, Notices& notices, StatusLine& status)
    : workspace_(workspace),
      pictures_(pictures),
      pages_(pages),
      notices_(notices),
      status_(status),
      watcher_(workspace.project().root, {"Assets", "Tests", std::string(scene::Project::fileName)}),
      subscription_(pages.removing.connect([this](Page& page) { withdrawNotice(page); })) {
    timer_.callOnTimeout([this] {
        if (!mustWait()) takeUp(watcher_.poll());
    });
    timer_.start(std::chrono::milliseconds(50));
}

void Reloader::checkNow() {
    if (!mustWait()) takeUp(watcher_.flush());
}

void Reloader::withdrawNotice(const Page& page) { notices_.withdraw(noticeKeyOf(page, "reload")); }

/// A drag or a dialog holds on to what would be reloaded.
bool Reloader::mustWait() const {
    return QApplication::activeModalWidget() ||
           std::ranges::any_of(pages_.all(), [](Page* page) { return page->document().isDragging(); });
}

void Reloader::takeUp(const std::vector<std::string>& paths) {
    if (paths.empty()) return;
    constexpr std::string_view inAssets = "Assets/";
    std::vector<std::string> assets;
    for (const std::string& path : paths) {
        if (path.starts_with(inAssets)) pictures_.forget(assets.emplace_back(path.substr(inAssets.size())));
    }
    workspace_.refresh();
    for (Page* page : pages_.all()) {
        // A test's document has a path such as "../Tests/door.test.lua".
        const std::string& path = page->document().path();
        const std::string inProject = path.starts_with("../") ? path.substr(3) : std::string(inAssets) + path;
        if (std::ranges::binary_search(paths, inProject) && page->document().hasChangedOnDisk()) reloadOrAsk(*page);
    }
    pages_.updateTitles();
    assetsChanged(assets);
}

void Reloader::reloadOrAsk(Page& page) {
    Document& document = page.document();
    const auto keepMine = [&document] { document.ignoreChangeOnDisk(); };
    if (!document.existsOnDisk()) {
        keepMine();
        return notices_.post(noticeKeyOf(page, "reload"), Severity::Warning,
                             titleOf(document) + " was removed by another program. Saving puts it back.");
    }
    const auto reload = [this, &document] {
        return status_.attempt([&] {
            document.reload();
            status_.say(titleOf(document) +
                        " was changed by another program, and has been reloaded. Undo restores the earlier version.");
        });
    };
    if (!document.isModified() && reload()) return withdrawNotice(page);
    notices_.post(noticeKeyOf(page, "reload"), Severity::Warning,
                  titleOf(document) + " was changed by another program.",
                  {{"Reload", reload}, {"Keep Mine", keepMine}});
}

}  // namespace alcove::editor::ui
