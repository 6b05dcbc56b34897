#include "support/scratch.hpp"

#include <alcove/editor/level_document.hpp>
#include <alcove/editor/workspace.hpp>

#include <gtest/gtest.h>

namespace alcove::test {
namespace {

void expectEachLevelToBeWrittenBack(const std::string& name) {
    const Scratch scratch;
    editor::Workspace workspace(ALCOVE_BUILT_TEMPLATES "/" + name, scratch.path("state"));
    const std::vector<std::string> levels = workspace.assets().list(scene::levelSuffix);
    EXPECT_EQ(levels.size(), workspace.project().levels.size());
    for (const std::string& path : levels) {
        const editor::LevelDocument opened(workspace, path);
        EXPECT_TRUE(opened.text() == workspace.assets().readText(path)) << path;
        for (const auto& [id, sector] : opened.sectors())
            EXPECT_TRUE(opened.shape(id).problems.empty()) << path << ", sector " << id;
    }
}

TEST(Shooter, TheEditorWritesEachLevelBackAsItIs) { expectEachLevelToBeWrittenBack("shooter"); }

TEST(Horror, TheEditorWritesEachLevelBackAsItIs) { expectEachLevelToBeWrittenBack("horror"); }

}  // namespace
}  // namespace alcove::test
