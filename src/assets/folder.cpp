#include <alcove/assets/folder.hpp>
#include <alcove/assets/kinds.hpp>
#include <alcove/core/diagnostics.hpp>
#include <alcove/core/digest.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>

#include <algorithm>
#include <filesystem>
#include <set>

namespace alcove::assets {

namespace fs = std::filesystem;

struct Folder::Pins {
    std::map<std::string, bool> present;
    std::map<std::string, std::shared_ptr<const std::string>> bytes;
    std::map<std::string, std::vector<std::string>> listings;
};

namespace {

template <class T>
const T& remembered(std::map<std::string, T>& answers, const std::string& question, auto ask) {
    const auto known = answers.find(question);
    return known != answers.end() ? known->second : answers.emplace(question, ask()).first->second;
}

std::string keyOf(std::string_view path) { return normalizeAssetPath(path).value_or(""); }

}  // namespace

AssetKind kindOfFile(std::string_view path) {
    static const std::map<AssetKind, std::vector<std::string_view>> suffixes{
        {AssetKind::Picture, {".png", ".jpg", ".jpeg"}},
        {AssetKind::Model, {".gltf", ".glb", ".obj", ".fbx", ".dae", ".3ds", ".ply", ".stl"}},
        {AssetKind::Sound, {".wav", ".ogg", ".flac", ".mp3"}},
        {AssetKind::Font, {".ttf", ".otf"}},
        {AssetKind::Flipbook, {".flipbook.json", ".fpk"}}};
    const std::string name = lowerCase(fileName(path));
    const auto endsName = [&](std::string_view suffix) {
        return name.size() > suffix.size() && name.ends_with(suffix);
    };
    for (const auto& [kind, own] : suffixes) {
        if (std::ranges::any_of(own, endsName)) return kind;
    }
    return AssetKind::None;
}

const Folder::Overlay* Folder::overlayAt(std::string_view path) const {
    if (overlays_.empty()) return nullptr;
    const auto found = overlays_.find(keyOf(path));
    return found == overlays_.end() ? nullptr : &found->second;
}

std::string Folder::diskPath(std::string_view path) const {
    const std::optional<std::string> normal = normalizeAssetPath(path);
    if (!normal) return "";
    // Links are followed first, so that one cannot lead out.
    std::error_code failed;
    const std::string real = fs::canonical(fs::path(root_) / *normal, failed).string();
    if (failed || !fs::is_regular_file(real, failed)) return "";
    return real.starts_with((fs::canonical(root_, failed) / "").string()) && !failed ? real : "";
}

bool Folder::has(std::string_view path) const {
    const auto isOnDisk = [&] { return !diskPath(path).empty(); };
    return overlayAt(path) || (pins_ ? remembered(pins_->present, keyOf(path), isOnDisk) : isOnDisk());
}

std::string Folder::read(std::string_view path) const {
    if (const Overlay* laid = overlayAt(path)) return *laid->bytes;
    const auto fromDisk = [&] {
        const std::string real = !pins_ || has(path) ? diskPath(path) : "";
        if (real.empty()) throw InputError(whyMissing(path));
        return readFile(real);
    };
    if (!pins_) return fromDisk();
    return *remembered(pins_->bytes, keyOf(path), [&] { return std::make_shared<const std::string>(fromDisk()); });
}

std::string Folder::readText(std::string_view path) const { return decodeText(read(path)); }

std::string Folder::whyMissing(std::string_view path) const {
    const std::optional<std::string> normal = normalizeAssetPath(path);
    const std::string name(fileName(root_));
    std::error_code ignored;
    if (!normal || fs::is_regular_file(fs::path(root_) / *normal, ignored)) return "it lies outside " + name;
    for (const std::string& file : list()) {
        if (lowerCase(file) == lowerCase(*normal)) return "the letter case is wrong: the file is '" + file + "'";
    }
    return "there is no such file in " + name;
}

std::vector<std::string> Folder::listDisk(std::string_view suffix) const {
    std::vector<std::string> found;
    std::error_code failed;
    for (fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied, failed), end;
         !failed && entry != end; entry.increment(failed)) {
        std::error_code ignored;
        if (entry->path().filename().native().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->path().native().ends_with(suffix) && entry->is_regular_file(ignored)) {
            found.push_back(entry->path().lexically_relative(root_).generic_string());
        }
    }
    return found;
}

std::vector<std::string> Folder::list(std::string_view suffix) const {
    const auto fromDisk = [&] { return listDisk(suffix); };
    const std::vector<std::string> onDisk =
        pins_ ? remembered(pins_->listings, std::string(suffix), fromDisk) : fromDisk();
    std::set<std::string> found(onDisk.begin(), onDisk.end());
    for (const auto& [path, laid] : overlays_) {
        if (path.ends_with(suffix)) found.insert(path);
    }
    return {found.begin(), found.end()};
}

std::string Folder::resolve(std::string_view path, AssetKind kind) const {
    std::string spelt(path);
    if (kind == AssetKind::Flipbook && path.ends_with(".fpk"))
        return std::string(withoutSuffix(path, ".fpk")) + ".flipbook.json";
    if (kind != AssetKind::Sound || has(path)) return spelt;
    for (const char* extension : {".wav", ".ogg", ".flac", ".mp3"}) {
        if (has(spelt + extension)) return spelt + extension;
    }
    return spelt;
}

std::string Folder::displayName(std::string_view path) const {
    return std::string(fileName(root_)) + "/" + normalizeAssetPath(path).value_or(std::string(path));
}

void Folder::overlay(std::string_view path, std::string bytes) {
    const std::optional<std::string> normal = normalizeAssetPath(path);
    if (!normal || normal->empty())
        throw InputError("'" + std::string(path) + "' is not a path inside " + std::string(fileName(root_)));
    const auto revision = static_cast<unsigned>(digestOf(bytes)) | 1U;
    overlays_[*normal] = {std::make_shared<const std::string>(std::move(bytes)), revision};
}

std::vector<std::string> Folder::catchUp(Overlays& copy) const {
    std::vector<std::string> paths;
    if (copy == overlays_) return paths;
    for (const auto& [path, laid] : copy) {
        if (!overlays_.contains(path)) paths.push_back(path);
    }
    for (const auto& [path, laid] : overlays_) {
        if (!copy.contains(path) || copy.at(path).revision != laid.revision) paths.push_back(path);
    }
    copy = overlays_;
    return paths;
}

void Folder::pin() { pins_ = std::make_shared<Pins>(); }

std::shared_ptr<const std::string> Folder::pinned(std::string_view path) const {
    return pins_ && pins_->bytes.contains(keyOf(path)) ? pins_->bytes.at(keyOf(path)) : nullptr;
}

unsigned Folder::revisionOf(std::string_view path) const {
    const Overlay* laid = overlayAt(path);
    return laid ? laid->revision : 0;
}

}  // namespace alcove::assets
