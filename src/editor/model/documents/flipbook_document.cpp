#include <alcove/core/files.hpp>
#include <alcove/editor/flipbook_document.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/scene/callbacks.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/writing.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace alcove::editor {
namespace {

using scene::setKey;
using scene::toValue;

constexpr std::string_view digits = "0123456789";

std::vector<Value>& framesOf(Value& json) {
    Value* frames = scene::findKey(json, "frames");
    return (frames ? *frames : setKey(json, "frames", scene::listValue())).items;
}

void setUnlessBlank(Value& object, std::string_view key, bool isBlank, Value value) {
    isBlank ? scene::eraseKey(object, key) : void(setKey(object, key, std::move(value)));
}

double numberAt(const Value& object, std::string_view key) {
    const Value* found = object.find(key);
    return found ? std::max(found->number, 0.0) : 0;
}

}  // namespace

FlipbookDocument::FlipbookDocument(Workspace& workspace, std::string path)
    : Document(workspace, std::move(path)),
      contents_(parse(this->path().empty() ? R"({"format": 1, "frames": []})" : textOnDisk())) {}

FlipbookDocument::Contents FlipbookDocument::parse(const std::string& text) const {
    const std::string file = workspace().assets().displayName(path());
    Diagnostics faults;
    Contents parsed{text, scene::parseJson(text, file, faults).value_or(Value{})};
    if (faults.errorCount() == 0) parsed.book = scene::readFlipbook(parsed.json, file, faults);
    if (faults.errorCount() > 0) throw InputError(faults.text());
    return parsed;
}

std::string FlipbookDocument::text() const { return scene::formatDocument(contents_.json, contents_.source); }

void FlipbookDocument::setText(const std::string& stepName, const std::string& text) {
    Contents contents = parse(text);
    if (scene::formatDocument(contents.json, text) != this->text()) replace(stepName, std::move(contents));
}

void FlipbookDocument::change(const std::string& name, const std::function<void(Value&)>& alter,
                              const std::string& mergeKey) {
    Value json = contents_.json;
    alter(json);
    if (!scene::isSame(json, contents_.json))
        replace(name, parse(scene::formatDocument(json, contents_.source)), mergeKey);
}

void FlipbookDocument::replace(const std::string& name, Contents contents, const std::string& mergeKey) {
    const auto other = std::make_shared<Contents>(std::move(contents));
    edit(
        name, [&] { perform([this, other] { std::swap(contents_, *other); }); }, mergeKey);
}

double FlipbookDocument::fps() const {
    const double written = numberAt(contents_.json, "fps");
    return written > 0 ? written : 1 / parse(R"({"format": 1, "frames": [{}]})").book.frames.front().duration;
}

double FlipbookDocument::ownDuration(std::size_t frame) const {
    return numberAt(contents_.json.find("frames")->items.at(frame), "duration");
}

void FlipbookDocument::setFps(double fps) {
    change(
        "Set Frame Rate", [&](Value& json) { setKey(json, "fps", toValue(fps)); }, "fps");
}

void FlipbookDocument::setLoop(scene::FlipbookLoop loop) {
    const std::string_view name = describe(loop).nameOf(static_cast<std::int32_t>(loop));
    change("Set Loop", [&](Value& json) { setKey(json, "loop", toValue(name)); });
}

void FlipbookDocument::setPlayOnStart(bool plays) {
    change("Set Play on Start", [&](Value& json) { setKey(json, "playOnStart", toValue(plays)); });
}

std::string FlipbookDocument::freeName(const Value& json, const std::string& wanted) const {
    const auto isTaken = [&](const std::string& name) {
        return std::ranges::count(book().frames, name, &scene::FlipbookFile::Frame::name) > 0 ||
               std::ranges::any_of(json.find("frames")->items, [&](const Value& frame) {
                   return frame.find("name") && frame.find("name")->text == name;
               });
    };
    std::string name = wanted;
    for (int number = 2; isTaken(name); ++number) name = fmt::format("{} {}", wanted, number);
    return name;
}

void FlipbookDocument::insertFrames(std::size_t at, const std::vector<std::string>& pictures) {
    change("Add Frames", [&](Value& json) {
        std::vector<Value>& frames = framesOf(json);
        for (const std::string& picture : pictures) {
            const std::string_view file = picture.empty() ? "blank" : fileName(picture);
            const std::string name = freeName(json, std::string(file.substr(0, file.rfind('.'))));
            frames.insert(frames.begin() + static_cast<std::ptrdiff_t>(std::min(at++, frames.size())),
                          scene::objectValue({{"name", toValue(name)}, {"textures", toValue(std::vector{picture})}}));
        }
    });
}

void FlipbookDocument::duplicateFrame(std::size_t frame) {
    change("Duplicate Frame", [&](Value& json) {
        Value copy = framesOf(json).at(frame);
        setKey(copy, "name", toValue(freeName(json, book().frames[frame].name)));
        framesOf(json).insert(framesOf(json).begin() + static_cast<std::ptrdiff_t>(frame + 1), std::move(copy));
    });
}

void FlipbookDocument::removeFrame(std::size_t frame) {
    change("Delete Frame", [&](Value& json) {
        std::vector<Value>& frames = framesOf(json);
        frames.erase(frames.begin() + (&frames.at(frame) - frames.data()));
    });
}

void FlipbookDocument::moveFrame(std::size_t from, std::size_t to) {
    change("Move Frame", [&](Value& json) {
        std::vector<Value>& frames = framesOf(json);
        for (; from < to; ++from) std::swap(frames.at(from), frames.at(from + 1));
        for (; from > to; --from) std::swap(frames.at(from), frames.at(from - 1));
    });
}

void FlipbookDocument::setName(std::size_t frame, const std::string& name) {
    if (name == book().frames.at(frame).name) return;
    if (name.empty()) throw InputError("A frame needs a name.");
    if (freeName(contents_.json, name) != name) throw InputError("Another frame is named '" + name + "'.");
    change("Rename Frame", [&](Value& json) { setKey(framesOf(json).at(frame), "name", toValue(name)); });
}

void FlipbookDocument::setDuration(std::size_t frame, double seconds) {
    const auto alter = [&](Value& json) {
        setUnlessBlank(framesOf(json).at(frame), "duration", seconds <= 0, toValue(seconds));
    };
    change("Set Duration", alter, fmt::format("duration {}", frame));
}

void FlipbookDocument::setEvent(std::size_t frame, const std::string& function) {
    if (scene::isReservedName(function))
        throw InputError("'" + function + "' is one of the engine's own names. Choose another name for the function.");
    const auto isLetter = [](char each) {
        return each == '_' || (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
    };
    if (!function.empty() && !(isLetter(function.front()) && std::ranges::all_of(function, [&](char each) {
                                   return isLetter(each) || digits.find(each) != std::string_view::npos;
                               })))
        throw InputError(
            "A function's name can have only letters, digits and underscores, and cannot start with a digit.");
    change("Set Event", [&](Value& json) {
        setUnlessBlank(framesOf(json).at(frame), "event", function.empty(), toValue(function));
    });
}

void FlipbookDocument::setPicture(std::size_t frame, std::size_t side, const std::string& picture) {
    const scene::SidePictures& sides = book().frames.at(frame).pictures;
    std::vector<std::string> pictures(sides.begin(), sides.end());
    pictures.at(side) = picture;
    while (pictures.size() > 1 && pictures.back().empty()) pictures.pop_back();
    change("Set Picture", [&](Value& json) { setKey(framesOf(json).at(frame), "textures", toValue(pictures)); });
}

std::vector<std::string> numberedRun(const Workspace& workspace, const std::string& first) {
    std::vector<std::string> run{first};
    const std::size_t dot = first.rfind('.');
    if (dot == std::string::npos || dot == 0) return run;
    const std::size_t start = first.find_last_not_of(digits, dot - 1) + 1;
    const std::size_t width = dot - start;
    if (width == 0 || width > 6) return run;
    for (int number = std::stoi(first.substr(start, width)) + 1;; ++number) {
        std::string next = fmt::format("{}{:0{}}{}", first.substr(0, start), number, width, first.substr(dot));
        if (!workspace.assets().has(next)) return run;
        run.push_back(std::move(next));
    }
}

}  // namespace alcove::editor
