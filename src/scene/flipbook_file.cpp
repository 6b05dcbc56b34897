#include <alcove/scene/callbacks.hpp>
#include <alcove/scene/flipbook_file.hpp>
#include <alcove/scene/object_reader.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace alcove::scene {
namespace {

/// Gives a name of its own to each frame that has none, or has that of an earlier one.
void nameFrames(std::span<FlipbookFile::Frame> frames) {
    std::set<std::string> names;
    for (FlipbookFile::Frame& frame : frames) {
        if (!names.insert(frame.name).second) frame.name.clear();
    }
    for (std::size_t at = 0, number = 1; at < frames.size(); ++at) {
        for (number = std::max(number, at + 1); frames[at].name.empty(); ++number) {
            const auto [name, isFree] = names.insert(fmt::format("Frame{}", number));
            if (isFree) frames[at].name = *name;
        }
    }
}

}  // namespace

const EnumType& describe(FlipbookLoop) {
    static const EnumType type =
        EnumType::counted("FlipbookLoop", "What a flipbook does after its last frame.", {"Once", "Loop", "PingPong"});
    return type;
}

Fields FlipbookFile::Frame::fields() {
    return {
        field("name", &Frame::name,
              "The name by which scripts refer to the frame. A missing or duplicate name is replaced."),
        field("duration", &Frame::duration, "How long the frame is shown, in seconds. At 0, `fps` decides."),
        field("event", &Frame::event,
              "The name of a function to call in the entity's scripts when the frame is reached."),
        field("textures", &Frame::pictures,
              "Up to eight textures, one for each side. They start at the front, and go round by the entity's right.")
            .names(AssetKind::Picture),
    };
}

Fields FlipbookFile::fields() {
    using T = FlipbookFile;
    return {
        field("fps", &T::fps, "The frame rate, in frames per second, for frames that have no `duration`."),
        field("loop", &T::loop, "What it does after its last frame."),
        field("playOnStart", &T::playOnStart, "Whether it starts playing without a call to `Play`."),
        field("frames", &T::frames, "The frames, in the order in which they are shown.").numberedAs("frame"),
    };
}

FlipbookFile readFlipbook(const Value& document, const std::string& file, Diagnostics& faults) {
    FlipbookFile book;
    ObjectReader reader(document, file, "", faults);
    if (!reader.checkFormat()) return book;
    reader.readFields(book);
    if (book.fps <= 0) book.fps = defaultOf<FlipbookFile>().fps;
    for (std::size_t at = 0; at < book.frames.size(); ++at) {
        FlipbookFile::Frame& frame = book.frames[at];
        frame.line = document.find("frames")->items[at].line;
        if (frame.duration <= 0) frame.duration = 1 / book.fps;
        if (isReservedName(frame.event)) {
            faults.warn({file, frame.line}, fmt::format("'{}' is the engine's own name, so it is not used as an event",
                                                        std::exchange(frame.event, {})));
        }
    }
    nameFrames(book.frames);
    return book;
}

}  // namespace alcove::scene
