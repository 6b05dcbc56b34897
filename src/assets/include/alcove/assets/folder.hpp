#pragma once

#include <alcove/core/field.hpp>

#include <map>

namespace alcove::assets {

/// A folder of a project, such as Assets. It gives out no file from outside itself.
class Folder {
public:
    explicit Folder(std::string root) : root_(std::move(root)) {}

    [[nodiscard]] bool has(std::string_view path) const;
    /// Throws `InputError`, whose text gives the cause and leaves naming the file to the caller.
    [[nodiscard]] std::string read(std::string_view path) const;
    [[nodiscard]] std::string readText(std::string_view path) const;
    /// Why `has` is false, with the true name if only the letter case is wrong.
    [[nodiscard]] std::string whyMissing(std::string_view path) const;

    /// The files whose names end so, sorted.
    [[nodiscard]] std::vector<std::string> list(std::string_view suffix = "") const;

    /// The path that a script means: sounds may leave out their extension, and flipbooks may use Tilky's.
    [[nodiscard]] std::string resolve(std::string_view path, AssetKind kind) const;

    /// How messages name one of its files.
    [[nodiscard]] std::string displayName(std::string_view path) const;

    /// Lays a file over the folder, in memory only.
    void overlay(std::string_view path, std::string bytes);
    /// How often a file has been laid over, so that a cache can tell when its copy is stale.
    [[nodiscard]] unsigned revisionOf(std::string_view path) const;

private:
    struct Overlay {
        std::string bytes;
        unsigned revision = 0;
    };

    [[nodiscard]] const Overlay* overlayAt(std::string_view path) const;
    /// Empty if there is no such file inside the folder.
    [[nodiscard]] std::string diskPath(std::string_view path) const;

    std::string root_;
    std::map<std::string, Overlay, std::less<>> overlays_;
};

}  // namespace alcove::assets
