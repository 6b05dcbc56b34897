#include "saved_json.hpp"

#include <alcove/assets/folder.hpp>
#include <alcove/core/assert.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/limits.hpp>
#include <alcove/core/text.hpp>
#include <alcove/game/saves.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/object_reader.hpp>
#include <alcove/scene/writing.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace alcove::game {
namespace {

using Kind = Value::Kind;
using Saved = Saves::Saved;

constexpr std::size_t longestFileName = 100;

/// About what a value takes in its file.
std::size_t sizeOf(const std::string& name, const Saved& value) {
    constexpr std::size_t overhead = 32;
    const auto* table = std::get_if<SavedTable>(&value);
    const std::string* text = table ? &table->json : std::get_if<std::string>(&value);
    return overhead + name.size() + (text ? text->size() : 0);
}

std::size_t sizeOf(const Saves::File& file) {
    std::size_t size = 0;
    for (const auto& [name, value] : file) size += sizeOf(name, value);
    return size;
}

}  // namespace

Saves::Saves(std::string folder, script::Console& console) : folder_(std::move(folder)), console_(console) {
    readFolder();
}

void Saves::readFolder() {
    if (folder_.empty()) return;
    for (const std::string& path : assets::Folder(folder_).list(suffix)) {
        if (path.find('/') == std::string::npos) read(std::string(withoutSuffix(path, suffix)));
    }
}

std::string Saves::faultOfName(const std::string& file) {
    if (file.empty() || file.size() > 2 * longestFileName || countCodePoints(file) > longestFileName)
        return "must have 1 to 100 characters";
    const std::string fault = faultOfNameOnWindows(file);
    return fault.empty() && file.starts_with('.') ? "cannot start with a dot" : fault;
}

void Saves::requireName(const std::string& file) {
    if (const std::string fault = faultOfName(file); !fault.empty())
        throw InputError(fmt::format("the file name '{}' {}", file, fault));
}

std::string Saves::pathOf(const std::string& file) const {
    return fmt::format("{}/{}{}", folder_, fileName(file), suffix);
}

void Saves::read(const std::string& file) {
    const std::string path = pathOf(file);
    Diagnostics faults;
    File values;
    try {
        if (const std::optional<Value> document = scene::parseJson(decodeText(readFile(path)), path, faults)) {
            scene::ObjectReader reader(*document, path, "", faults);
            if (!reader.checkFormat()) {
                untouchable_.insert(file);
                return console_.log(faults.all().back());
            }
            const Value* all = reader.require("values");
            if (all) reader.child(*all, "values").skipTheRest();
            for (const Value& each : all ? std::span(all->items) : std::span<const Value>{}) {
                const std::optional<Saved> value = decodeSaved(each);
                value ? static_cast<void>(values[percentDecoded(each.key)] = *value)
                      : reader.error(each, "not a value that can be saved");
            }
        }
    } catch (const InputError& error) {
        faults.error({}, error.what());
    }
    if (faults.errorCount() == 0) {
        bytes_ += sizeOf(values);
        files_[file] = std::move(values);
        return;
    }
    std::error_code ignored;
    const std::string first = path + ".unreadable";
    const std::string aside = std::filesystem::exists(first, ignored) ? unusedPath(first, 2) : first;
    std::filesystem::rename(path, aside, ignored);
    Diagnostic warning = faults.all().front();
    console_.log({Severity::Warning, warning.where, warning.message + "; the file is kept as " + aside});
}

const Saved* Saves::find(const std::string& file, const std::string& name) const {
    if (!hasFile(file)) return nullptr;
    const auto found = files_.at(file).find(name);
    return found == files_.at(file).end() ? nullptr : &found->second;
}

void Saves::set(const std::string& file, const std::string& name, Saved value) {
    const Saved* old = find(file, name);
    if (name.empty()) throw InputError("a value's name cannot be empty");
    if (old && *old == value) return;
    const std::size_t bytes = bytes_ + sizeOf(name, value) - (old ? sizeOf(name, *old) : 0);
    if (bytes > bytes_) limits::saveSize.enforce(bytes);
    if (!files_.contains(file)) limits::saveFiles.enforce(files_.size() + 1);
    bytes_ = bytes;
    files_[file][name] = std::move(value);
    changed_.insert(file);
}

bool Saves::erase(const std::string& file, const std::string& name) {
    const Saved* old = find(file, name);
    if (!old) return false;
    ALCOVE_ASSERT(bytes_ >= sizeOf(name, *old));
    bytes_ -= sizeOf(name, *old);
    files_[file].erase(name);
    changed_.insert(file);
    return true;
}

bool Saves::hasFile(const std::string& file) const { return files_.contains(file); }

bool Saves::eraseFile(const std::string& file) {
    if (!hasFile(file)) return false;
    bytes_ -= sizeOf(files_.at(file));
    files_.erase(file);
    changed_.insert(file);
    return true;
}

std::vector<std::string> Saves::fileNames() const {
    std::vector<std::string> names;
    for (const auto& [name, values] : files_) names.push_back(name);
    return names;
}

void Saves::addCopies(int player, const Files& files, std::span<const std::string> names) {
    for (const std::string& name : names) {
        if (files.contains(name) && files_.emplace(keyOfCopy(player, name), files.at(name)).second)
            bytes_ += sizeOf(files.at(name));
    }
}

void Saves::removeCopies(int player) {
    for (const std::string& key : fileNames()) {
        if (key.starts_with(keyOfCopy(player, ""))) eraseFile(key);
    }
}

void Saves::beginVisit(std::set<std::string> ownKeys) {
    flush(true);
    ownKeys_ = std::move(ownKeys);
}

void Saves::endVisit() {
    ownKeys_.reset();
    files_.clear();
    bytes_ = 0;
    changed_.clear();
    unwritten_.clear();
    readFolder();
}

bool Saves::isOnDisk(const std::string& key) const {
    if (folder_.empty() || untouchable_.contains(std::string(fileName(key)))) return false;
    // A copy is removed when its player leaves, which must not take their file along.
    return ownKeys_ ? ownKeys_->contains(key) && files_.contains(key) : key.find('/') == std::string::npos;
}

void Saves::restore(const Files& files) {
    if (files == files_) return;
    for (const auto& [name, values] : files_) {
        if (!files.contains(name)) changed_.insert(name);
    }
    bytes_ = 0;
    for (const auto& [name, values] : files) {
        bytes_ += sizeOf(values);
        if (!files_.contains(name) || files_.at(name) != values) changed_.insert(name);
    }
    files_ = files;
}

std::string Saves::textOf(const std::string& file) const {
    Value values{.kind = Kind::Object, .key = "values"};
    for (const auto& [name, value] : files_.at(file)) values.items.emplace_back(encodeSaved(value)).key = escaped(name);
    return scene::formatDocument(
        {.kind = Kind::Object,
         .items = {{.kind = Kind::Number, .number = scene::fileFormat, .key = "format"}, values}});
}

void Saves::backUp() {
    if (folder_.empty() || changed_.empty()) return;
    const std::string copies = unusedPath(folder_ + "/rewound/", 1);
    std::error_code ignored;
    for (const std::string& file : changed_) {
        const std::string path = pathOf(file);
        if (!isOnDisk(file) || !std::filesystem::exists(path, ignored)) continue;
        try {
            const std::string bytes = readFile(path);
            if (files_.contains(file) && bytes == textOf(file)) continue;
            const std::string copy = fmt::format("{}/{}{}", copies, file, suffix);
            writeFile(copy, bytes);
            console_.log({Severity::Warning, {path}, "rewinding undoes this save; a copy is kept as " + copy});
        } catch (const InputError& error) {
            untouchable_.insert(file);
            console_.log(
                {Severity::Error,
                 {path},
                 fmt::format("this run will not write the file again, since no copy can be kept: {}", error.what())});
        }
    }
}

void Saves::flush(bool isLastChance) {
    if (isHeld || (changed_.empty() && !isLastChance)) return;
    changed_.merge(unwritten_);
    unwritten_.clear();
    for (const std::string& file : std::exchange(changed_, {})) {
        if (!isOnDisk(file)) continue;
        try {
            files_.contains(file) ? writeFile(pathOf(file), textOf(file)) : removeFile(pathOf(file));
        } catch (const InputError& error) {
            unwritten_.insert(file);
            console_.log({Severity::Error, {}, error.what()});
        }
    }
}

}  // namespace alcove::game
