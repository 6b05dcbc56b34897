#include "targets/targets.hpp"

#include <alcove/core/files.hpp>

#include <gtest/gtest.h>

namespace alcove::fuzz {
namespace {

TEST(Fuzzing, EverySeedAndFindingIsTakenOrRefused) {
    for (const auto& [name, target] : targets()) {
        const assets::Folder cases(ALCOVE_SOURCE_DIR "/tests/fuzz/cases/" + std::string(name));
        EXPECT_FALSE(cases.list().empty()) << name;
        for (const std::string& file : cases.list()) EXPECT_NO_THROW(target(cases.read(file))) << name << "/" << file;
    }
}

}  // namespace
}  // namespace alcove::fuzz
