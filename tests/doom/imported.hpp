#pragma once

#include <alcove/doom/convert.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/level.hpp>

namespace alcove::test {

/// A WAD, converted in memory.
struct Imported {
    explicit Imported(const std::string& bytes) : files(doom::convert(doom::Wad(bytes, "a.wad"), "", faults).files) {}

    /// What the level's reader finds is added to `faults`.
    scene::Level level(const std::string& name = "MAP01") {
        const std::string& text = files.at("Assets/Levels/" + name + ".level.json");
        return scene::readLevel(scene::parseJson(text, name, faults).value(), name, faults);
    }

    [[nodiscard]] const std::string& report() const { return files.at(std::string(doom::reportName)); }

    Diagnostics faults;
    doom::Files files;
};

}  // namespace alcove::test
