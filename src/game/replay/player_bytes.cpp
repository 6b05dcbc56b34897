#include <alcove/ecs/errors.hpp>
#include <alcove/game/detail/input_log.hpp>
#include <alcove/game/detail/player_bytes.hpp>

namespace alcove::game {
namespace {

/// The bits of the byte that begins a player's frame. The numbers are part of the format.
enum Change : std::uint8_t {
    Motion = 1,
    Presses = 2,
    Axes = 4,
    Position = 8,
    Scroll = 16,
    Window = 32,
    Typing = 64,
};

/// Most of these are a small whole number of steps, and then take one byte.
void writeAmount(ByteWriter& out, float value, float steps = 1) {
    constexpr float most = 1e6F;
    const float count = std::abs(value) < most ? std::round(value * steps) + 0.0F : 0;
    const bool isExact = std::bit_cast<std::uint32_t>(count / steps) == std::bit_cast<std::uint32_t>(value);
    out.integer(isExact ? static_cast<std::int64_t>(count) + (count >= 0 ? 1 : 0) : 0);
    if (!isExact) out.fixed(value);
}

float readAmount(ByteReader& in, float steps = 1) {
    const std::int64_t code = in.integer();
    return code == 0 ? in.fixed<float>() : static_cast<float>(code > 0 ? code - 1 : code) / steps;
}

void writePoint(ByteWriter& out, Vec2 point) {
    writeAmount(out, point.x);
    writeAmount(out, point.y);
}

Vec2 readPoint(ByteReader& in) { return Vec2{readAmount(in), readAmount(in)}; }

template <class T>
bool differInBits(const T& first, const T& second) {
    return std::memcmp(&first, &second, sizeof(T)) != 0;  // NOLINT(bugprone-suspicious-memory-comparison)
}

void writeSet(ByteWriter& out, const Buttons& buttons) {
    out.whole(buttons.count());
    for (std::size_t button = 0; button < buttons.size(); ++button) {
        if (buttons[button]) out.whole(button);
    }
}

Buttons readSet(ByteReader& in) {
    Buttons buttons;
    for (std::size_t left = in.count(); left > 0; --left)
        buttons.set(in.below(buttons.size(), "it names a button that does not exist"));
    return buttons;
}

void writeAxes(ByteWriter& out, const FrameInput& now, const FrameInput& before) {
    std::bitset<std::tuple_size_v<decltype(now.axes)>> moved;
    for (std::size_t axis = 0; axis < moved.size(); ++axis)
        moved[axis] = differInBits(now.axes[axis], before.axes[axis]);
    out.whole(moved.to_ulong());
    for (std::size_t axis = 0; axis < moved.size(); ++axis) {
        if (moved[axis]) writeAmount(out, now.axes[axis], axisSteps);
    }
}

Saves::Saved readSaved(ecs::Reader& in) {
    const auto finite = [](auto value) {
        requireThat(areFinite(value), "a saved number is not finite");
        return value;
    };
    switch (in.next<std::uint8_t>()) {
        case 0: return in.next<std::int64_t>();
        case 1: return finite(in.next<double>());
        case 2: return readText(in);
        case 3: return in.next<bool>();
        case 4: return finite(std::make_from_tuple<Vec3>(in.next<std::array<float, 3>>()));
        case 5: return SavedTable::parse(readText(in));
        default: throw InputError("a saved value has an unknown type");
    }
}

}  // namespace

void writeSaves(ecs::Writer& out, const Saves::Files& saves) {
    out.write(static_cast<std::uint32_t>(saves.size()));
    for (const auto& [file, values] : saves) {
        out.write(file, static_cast<std::uint32_t>(values.size()));
        for (const auto& [name, value] : values) {
            out.write(name, static_cast<std::uint8_t>(value.index()));
            std::visit(
                [&]<class T>(const T& held) {
                    if constexpr (std::is_same_v<T, Vec3>) {
                        out.write(held.x, held.y, held.z);
                    } else if constexpr (std::is_same_v<T, SavedTable>) {
                        writeText(out, held.json);
                    } else {
                        out.write(held);
                    }
                },
                value);
        }
    }
}

Saves::Files readSaves(ecs::Reader& in) {
    Saves::Files saves;
    for (auto files = in.next<std::uint32_t>(); files > 0; --files) {
        Saves::File& file = saves[readText(in)];
        for (auto values = in.next<std::uint32_t>(); values > 0; --values) {
            const std::string name = readText(in);
            file[name] = readSaved(in);
        }
    }
    return saves;
}

std::string packSaves(const Saves::Files& saves) {
    ecs::Writer out;
    writeSaves(out, saves);
    return {reinterpret_cast<const char*>(out.bytes().data()), out.bytes().size()};
}

Saves::Files unpackSaves(std::string_view bytes) try {
    ecs::Reader in(std::as_bytes(std::span(bytes)));
    return readSaves(in);
} catch (const ecs::BadBytes&) {
    throw InputError("its saves end too soon");
}

void writeProfile(ByteWriter& out, const Profile& profile) {
    out.text(profile.name);
    out.fixed(profile.saves.has_value());
    if (profile.saves) out.text(packSaves(*profile.saves));
}

Profile readProfile(ByteReader& in) {
    Profile profile{std::string(in.text())};
    if (in.flag()) profile.saves = unpackSaves(in.text());
    return profile;
}

void writeDevices(ByteWriter& out, const FrameInput& now, const FrameInput& before) {
    const auto when = [](bool holds, Change change) { return holds ? unsigned{change} : 0U; };
    const unsigned changes = when(differInBits(now.mouseDelta, Vec2(0)), Motion) |
                             when(now.held != before.held || now.tapped.any(), Presses) |
                             when(differInBits(now.axes, before.axes), Axes) |
                             when(differInBits(now.mousePosition, before.mousePosition), Position) |
                             when(differInBits(now.mouseScroll, 0.0F), Scroll) | when(!now.typed.empty(), Typing) |
                             when(now.windowSize != before.windowSize || now.isFullScreen != before.isFullScreen ||
                                      now.hasGamepad != before.hasGamepad,
                                  Window);
    out.whole(changes);
    if ((changes & Motion) != 0) writePoint(out, now.mouseDelta);
    if ((changes & Presses) != 0) {
        writeSet(out, now.held ^ before.held);
        writeSet(out, now.tapped);
    }
    if ((changes & Axes) != 0) writeAxes(out, now, before);
    if ((changes & Position) != 0) writePoint(out, now.mousePosition);
    if ((changes & Scroll) != 0) writeAmount(out, now.mouseScroll);
    if ((changes & Window) != 0) {
        writePoint(out, now.windowSize);
        out.fixed(now.isFullScreen);
        out.fixed(now.hasGamepad);
    }
    if ((changes & Typing) != 0) out.text(now.typed);
}

void readDevices(ByteReader& in, FrameInput& devices) {
    const std::size_t changes = in.below(std::size_t{2} * Typing, "a player's input is of an unknown kind");
    devices.beginNext();
    if ((changes & Motion) != 0) devices.mouseDelta = readPoint(in);
    if ((changes & Presses) != 0) {
        devices.held ^= readSet(in);
        devices.tapped = readSet(in);
    }
    const std::uint64_t moved = (changes & Axes) != 0 ? in.whole() : 0;
    for (std::size_t axis = 0; axis < devices.axes.size(); ++axis) {
        if ((moved >> axis & 1U) != 0) devices.axes[axis] = readAmount(in, axisSteps);
    }
    if ((changes & Position) != 0) devices.mousePosition = readPoint(in);
    if ((changes & Scroll) != 0) devices.mouseScroll = readAmount(in);
    if ((changes & Window) != 0) {
        devices.windowSize = readPoint(in);
        devices.isFullScreen = in.flag();
        devices.hasGamepad = in.flag();
    }
    if ((changes & Typing) != 0) devices.typed = in.text();
    checkRanges(devices);
}

void writePlayers(ByteWriter& out, std::span<const PlayerInput> now, std::span<const PlayerInput> before) {
    static const PlayerInput stranger{nobody, nullptr};
    const auto earlier = [&](const PlayerInput& player) -> const PlayerInput& {
        const auto found = std::ranges::find(before, player.number, &PlayerInput::number);
        return found == before.end() || found->profile != player.profile ? stranger : *found;
    };
    const auto isKnown = [&](const PlayerInput& player) { return &earlier(player) != &stranger; };
    const bool areSame = now.size() == before.size() && std::ranges::all_of(now, isKnown);
    out.whole(areSame ? 0 : now.size() + 1);
    for (const PlayerInput& player : now) {
        if (!areSame) {
            out.whole(static_cast<std::size_t>(player.number));
            out.fixed(isKnown(player));
        }
        if (!isKnown(player)) writeProfile(out, *player.profile);
        writeDevices(out, player.devices, earlier(player).devices);
    }
}

void readPlayers(ByteReader& in, std::vector<PlayerInput>& players) {
    constexpr std::string_view fault = "its list of players is out of order";
    const std::size_t countAndOne = in.below(scene::mostPlayers + 2, fault);
    if (countAndOne == 0) {
        for (PlayerInput& player : players) readDevices(in, player.devices);
        return;
    }
    std::vector<PlayerInput> listed;
    while (listed.size() + 1 < countAndOne) {
        const auto number = static_cast<PlayerNumber>(in.below(scene::mostPlayers + 1, fault));
        const auto known = std::ranges::find(players, number, &PlayerInput::number);
        const bool isKnown = in.flag();
        requireThat(number > (listed.empty() ? nobody : listed.back().number) && (!isKnown || known != players.end()),
                    fault);
        listed.push_back(isKnown ? *known : PlayerInput{number, std::make_shared<Profile>(readProfile(in))});
        readDevices(in, listed.back().devices);
    }
    players = std::move(listed);
}

}  // namespace alcove::game
