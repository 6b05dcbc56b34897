// The file of a recording. docs/reference/files.md has its layout.

#include <alcove/core/digest.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/limits.hpp>
#include <alcove/ecs/errors.hpp>
#include <alcove/game/detail/compression.hpp>
#include <alcove/game/detail/player_bytes.hpp>
#include <alcove/game/recording.hpp>

#include <fmt/core.h>

#include <cstring>
#include <filesystem>

namespace alcove::game {
namespace {

constexpr std::string_view magic = "Alcove recording\n";
constexpr std::uint32_t format = 1;
constexpr std::size_t mostFramesInARecord = 1024;
/// 100 hours at 240 frames a second.
constexpr std::int64_t mostFrames = 86'400'000;

enum class Record : std::uint8_t {
    Start,
    Frames,
    Hash,
    File,
    Timeout,
    Truncate,
    End,
    SlotHead,
    SlotBytes,
    Load,
    Resume
};

ecs::Reader readerOf(std::string_view bytes) { return ecs::Reader(std::as_bytes(std::span(bytes))); }

void readStart(ecs::Reader& in, Recording& recording) {
    in.read(recording.engine, recording.level, recording.seed, recording.content);
    const std::vector<FrameInput> first = readInputs(in);
    if (first.size() != 1) throw InputError("it has no first input");
    recording.firstInput = first.front();
    recording.saves = readSaves(in);
}

void readRecord(ecs::Reader& in, Recording& recording) {
    const auto kind = in.next<Record>();
    if ((kind == Record::Start) != recording.engine.empty() || recording.isWhole)
        throw InputError("its parts are out of order");
    const auto readFrame = [&] {
        const auto frame = in.next<std::int64_t>();
        if (frame < 0 || frame > recording.inputs.size()) throw InputError("it names a frame that it does not have");
        return frame;
    };
    if (kind == Record::Start) {
        readStart(in, recording);
    } else if (kind == Record::Frames) {
        for (FrameInput& input : readInputs(in)) recording.inputs.append(std::move(input));
        if (recording.inputs.size() > mostFrames) throw InputError("it has more frames than a recording may");
    } else if (kind == Record::Hash) {
        in.read(recording.hashes[readFrame()].parts);
    } else if (kind == Record::File) {
        ChangedFile file = readChangedFile(in);
        recording.files.emplace(std::move(file.path), std::move(file.bytes));
    } else if (kind == Record::Timeout) {
        recording.timeout = readFrame();
    } else if (kind == Record::Truncate) {
        recording.truncate(readFrame());
    } else if (kind == Record::SlotHead || kind == Record::SlotBytes) {
        FoundSlot& slot = recording.slots[readText(in)];
        (kind == Record::SlotHead ? slot.head : slot.bytes.emplace()) = readText(in);
    } else if (kind == Record::Load || kind == Record::Resume) {
        (kind == Record::Load ? recording.slot : recording.savedGame) = readText(in);
    } else if (kind == Record::End) {
        recording.isWhole = true;
    } else {
        throw InputError("it has a part of an unknown kind");
    }
}

}  // namespace

std::string_view engineVersion() { return ALCOVE_VERSION; }

Recording Recording::read(std::string_view bytes, const std::string& name) {
    const std::size_t firstBlock = magic.size() + sizeof(format);
    if (bytes.empty() || !magic.starts_with(bytes.substr(0, magic.size())))
        throw InputError(name + ": not an Alcove recording");
    const auto found = bytes.size() < firstBlock ? format : readerOf(bytes.substr(magic.size())).next<std::uint32_t>();
    if (found != format) {
        throw InputError(fmt::format("{}: the recording has format {}, and this Alcove reads format {}{}", name, found,
                                     format, found > format ? "; it needs a newer Alcove" : ""));
    }

    Recording recording{.isWhole = false};
    std::size_t at = std::min(firstBlock, bytes.size());
    const auto damaged = [&](std::string_view how) {
        return InputError(fmt::format("{}: the recording is damaged at byte {}: {}", name, at, how));
    };
    try {
        std::size_t unpacked = 0;
        std::string_view rest = bytes.substr(at);
        for (; const std::optional<std::string> block = takeBlock(rest, limits::recordingSize);
             at = bytes.size() - rest.size()) {
            limits::recordingSize.enforce(unpacked += block->size());
            for (ecs::Reader in = readerOf(*block); !in.atEnd();) readRecord(in, recording);
        }
    } catch (const InputError& error) {
        throw damaged(error.what());
    } catch (const ecs::BadBytes&) {
        throw damaged("a block ends in the middle of a part");
    }
    if (recording.engine.empty()) throw InputError(name + ": the recording is cut short before its first frame");
    if (recording.isWhole && at < bytes.size()) throw damaged("it has extra data after its end");
    return recording;
}

Recording Recording::beginning() const { return {level, seed, firstInput, saves, files, slots, slot, savedGame}; }

void Recording::truncate(std::int64_t frame) {
    inputs.truncate(frame);
    hashes.erase(hashes.upper_bound(frame), hashes.end());
    if (timeout > frame) timeout.reset();
}

std::map<std::string, std::uint64_t> contentOf(const scene::Project& project) {
    std::map<std::string, std::uint64_t> content;
    const auto add = [&](const std::string& name, auto digest) {
        try {
            content[name] = digest();
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the game cannot read it either.
        }
    };
    add(std::string(scene::Project::fileName), [&] { return digestOf(readFile(project.file())); });
    for (const std::string& path : project.assets.list()) {
        if (!path.ends_with(Recording::suffix))
            add(project.assets.displayName(path), [&] { return project.assets.digestOf(path); });
    }
    return content;
}

std::vector<std::string> Recording::caveatsFor(const scene::Project& project) const {
    std::map<std::string, std::string_view> changes;
    const std::map<std::string, std::uint64_t> now = contentOf(project);
    for (const auto& [name, digest] : content) {
        if (!now.contains(name)) changes[name] = "has been removed";
    }
    for (const auto& [name, digest] : now) {
        if (!content.contains(name)) changes[name] = "has been added";
        if (content.contains(name) && content.at(name) != digest) changes[name] = "has changed";
    }
    // The recording brings its own copies of these.
    for (const auto& [path, bytes] : files) changes.erase(project.assets.displayName(path));
    for (std::int64_t frame = 0; frame < inputs.size() && !changes.empty(); ++frame) {
        for (const ChangedFile& file : inputs.at(frame).files) changes.erase(project.assets.displayName(file.path));
    }
    std::vector<std::string> lines;
    for (const auto& [name, how] : changes)
        lines.push_back(fmt::format("{} {} since the recording was made", name, how));
    if (!isWhole)
        lines.push_back(fmt::format("the recording is cut short; its first {} frames are whole", inputs.size()));
    if (timeout)
        lines.push_back(fmt::format(
            "a script was stopped in frame {} for exceeding a limit, so the recording is exact only before that",
            *timeout));
    return lines;
}

struct Recorder::Parts {
    std::string path;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{nullptr, &std::fclose};
    ecs::Writer block;
    std::vector<FrameInput> frames;  ///< Not yet in the block.

    void closeFrames() {
        if (frames.empty()) return;
        block.write(Record::Frames);
        writeInputs(block, frames);
        frames.clear();
    }

    ecs::Writer& begin(Record kind) {
        closeFrames();
        block.write(kind);
        return block;
    }

    void put(std::span<const std::byte> bytes) const {
        if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
            std::fflush(file.get()) != 0)
            throw InputError(fmt::format("{}: cannot write the recording: {}", path, std::strerror(errno)));
    }
};

Recorder::Recorder(const std::string& path, const Recording& recording) : parts_(new Parts{path}) {
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    parts_->file.reset(std::fopen(path.c_str(), "wb"));
    ecs::Writer heading;
    heading.writeBytes(std::as_bytes(std::span(magic)));
    heading.write(format);
    parts_->put(heading.bytes());

    ecs::Writer& out = parts_->begin(Record::Start);
    out.write(recording.engine, recording.level, recording.seed, recording.content);
    writeInputs(out, {&recording.firstInput, 1});
    writeSaves(out, recording.saves);
    for (const auto& [name, bytes] : recording.files) addFile({name, bytes});
    for (const auto& [name, slot] : recording.slots) {
        writeChangedFile(parts_->begin(Record::SlotHead), {name, slot.head});
        if (slot.bytes) addSlot(name, *slot.bytes);
    }
    if (!recording.slot.empty()) writeText(parts_->begin(Record::Load), recording.slot);
    if (!recording.savedGame.empty()) writeText(parts_->begin(Record::Resume), recording.savedGame);
    for (std::int64_t frame = 0; frame <= recording.inputs.size(); ++frame) {
        if (frame > 0) addFrame(recording.inputs.at(frame - 1));
        if (recording.hashes.contains(frame)) addHash(frame, recording.hashes.at(frame));
    }
    if (recording.timeout) addTimeout(*recording.timeout);
    flush();
}

Recorder::~Recorder() = default;

const std::string& Recorder::path() const { return parts_->path; }

void Recorder::addFrame(const FrameInput& input) {
    parts_->frames.push_back(input);
    if (parts_->frames.size() == mostFramesInARecord) parts_->closeFrames();
}

void Recorder::addHash(std::int64_t frame, const StateHash& hash) {
    parts_->begin(Record::Hash).write(frame, hash.parts);
}
void Recorder::addFile(const ChangedFile& original) { writeChangedFile(parts_->begin(Record::File), original); }
void Recorder::addSlot(const std::string& name, const std::string& bytes) {
    writeChangedFile(parts_->begin(Record::SlotBytes), {name, bytes});
}
void Recorder::addTimeout(std::int64_t frame) { parts_->begin(Record::Timeout).write(frame); }
void Recorder::truncate(std::int64_t frame) { parts_->begin(Record::Truncate).write(frame); }

void Recorder::flush() {
    parts_->closeFrames();
    const std::vector<std::byte> whole = std::exchange(parts_->block, {}).take();
    if (whole.empty()) return;
    const std::string block = packBlock({reinterpret_cast<const char*>(whole.data()), whole.size()});
    parts_->put(std::as_bytes(std::span(block)));
}

void Recorder::finish() {
    parts_->begin(Record::End);
    flush();
}

}  // namespace alcove::game
