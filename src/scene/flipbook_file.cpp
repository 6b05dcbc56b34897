#include <alcove/scene/callbacks.hpp>
#include <alcove/scene/flipbook_file.hpp>
#include <alcove/scene/object_reader.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace alcove::scene {

const EnumType& describe(FlipbookLoop) {
    static const EnumType type =
        EnumType::counted("FlipbookLoop", "What a flipbook does after its last frame.", {"Once", "Loop", "PingPong"});
    return type;
}

FlipbookFile readFlipbook(const Value& document, const std::string& file, Diagnostics& faults) {
    constexpr double defaultFps = 10;
    FlipbookFile book;
    ObjectReader reader(document, file, "", faults);
    if (!reader.checkFormat()) return book;
    double fps = defaultFps;
    reader.read("fps", fps);
    reader.read("loop", book.loop);
    reader.read("playOnStart", book.playOnStart);

    std::set<std::string> names;
    for (const Value& object : reader.list("frames")) {
        FlipbookFile::Frame& frame = book.frames.emplace_back();
        ObjectReader frameReader = reader.child(object, fmt::format("frame {}", book.frames.size()));
        frame.line = object.line;
        frameReader.read("name", frame.name);
        if (!names.insert(frame.name).second) frame.name.clear();
        frameReader.read("duration", frame.duration);
        if (frame.duration <= 0) frame.duration = 1 / (fps > 0 ? fps : defaultFps);
        frameReader.read("event", frame.event);
        if (isReservedName(frame.event)) {
            faults.warn(frameReader.where(object),
                        fmt::format("'{}' is the engine's own name, so it is not used as an event",
                                    std::exchange(frame.event, {})));
        }
        std::vector<std::string> pictures = frameReader.texts("textures");
        if (pictures.size() > frame.pictures.size()) frameReader.error(object, "'textures' has more than 8 pictures");
        pictures.resize(frame.pictures.size());
        std::ranges::move(pictures, frame.pictures.begin());
    }
    for (std::size_t at = 0, number = 1; at < book.frames.size(); ++at) {
        for (number = std::max(number, at + 1); book.frames[at].name.empty(); ++number) {
            const auto [name, isFree] = names.insert(fmt::format("Frame{}", number));
            if (isFree) book.frames[at].name = *name;
        }
    }
    return book;
}

}  // namespace alcove::scene
