#pragma once

#include <alcove/core/files.hpp>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace alcove::test {

/// A temporary folder, removed with all that is in it.
class Scratch {
public:
    Scratch() : root_((std::filesystem::temp_directory_path() / "alcove-XXXXXX").string()) {
        if (!mkdtemp(root_.data())) throw std::runtime_error("cannot make " + root_);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { std::filesystem::remove_all(root_); }

    [[nodiscard]] std::string path(const std::string& inside = "") const { return root_ + "/" + inside; }
    [[nodiscard]] std::string read(const std::string& inside) const { return readFile(path(inside)); }
    void write(const std::string& inside, std::string_view bytes) const { writeFile(path(inside), bytes); }

private:
    std::string root_;
};

}  // namespace alcove::test
