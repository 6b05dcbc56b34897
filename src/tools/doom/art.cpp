#include "cursor.hpp"

#include <alcove/assets/sound.hpp>
#include <alcove/doom/art.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace alcove::doom {
namespace {

using assets::Image;
using glm::ivec2;

/// Many lumps may share their bytes, so a small file could ask for any number. Real WADs stay far below this.
constexpr std::int64_t mostPixels = 1'000'000'000;
/// Doom draws feet a few pixels into the floor, over it. Here the floor would hide them, so they are lifted.
constexpr int deepestFeet = 8;

bool isPng(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

/// Editors keep a PNG's offsets in a chunk named grAb.
ivec2 originOfPng(std::string_view bytes) {
    const std::size_t chunk = bytes.substr(0, bytes.find("IDAT")).find("grAb");
    if (chunk == std::string_view::npos || chunk + 12 > bytes.size()) return ivec2(0);
    const auto lowHalf = [&](std::size_t at) {
        return static_cast<std::int16_t>(static_cast<std::uint8_t>(bytes[at + 2]) * 256 +
                                         static_cast<std::uint8_t>(bytes[at + 3]));
    };
    return {lowHalf(chunk + 4), lowHalf(chunk + 8)};
}

ivec2 sizeOf(const Image& image) { return {image.width, image.height}; }

ivec2 readPair(Cursor& cursor) {
    const int x = cursor.i16();
    return {x, cursor.i16()};
}

void put(Image& image, ivec2 at, assets::Pixel pixel) {
    if (pixel.a == 0 || at.x < 0 || at.y < 0 || at.x >= image.width || at.y >= image.height) return;
    image.pixels[static_cast<std::size_t>(at.y) * static_cast<std::size_t>(image.width) +
                 static_cast<std::size_t>(at.x)] = pixel;
}

/// Doom's own sounds have 8 bits, and 16 samples of padding at each end.
std::string wavOf(const Lump& lump) {
    constexpr std::size_t padding = 16;
    Cursor cursor(lump);
    if (cursor.u16() != 3) {
        static_cast<void>(assets::SoundDecoder(std::make_shared<std::string>(lump.bytes())));
        return std::string(lump.bytes());
    }
    const int rate = cursor.u16();
    if (rate == 0) throw InputError("its sample rate is 0");
    std::string_view bytes = cursor.take(cursor.u32());
    if (bytes.size() > 2 * padding) bytes = bytes.substr(padding, bytes.size() - 2 * padding);
    std::vector<std::int16_t> samples;
    for (const char each : bytes)
        samples.push_back(static_cast<std::int16_t>((static_cast<std::uint8_t>(each) - 128) * 256));
    return assets::encodeWav(samples, 1, rate);
}

}  // namespace

void draw(Image& canvas, const Image& image, ivec2 corner, bool isMirrored) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            put(canvas, corner + ivec2(x, y), image.at(isMirrored ? image.width - 1 - x : x, y));
    }
}

template <class Make>
void Art::attempt(const std::string& subject, Make make) {
    try {
        make();
    } catch (const InputError& error) {
        faults_.error({wad_.file()}, fmt::format("cannot convert {}: {}", subject, error.what()));
    }
}

template <class Make>
const Picture* Art::save(std::string_view folder, std::string_view name, Make make) {
    const std::string path = fmt::format("{}/{}.png", folder, safeName(lumpName(name)));
    const auto [place, isNew] = pictures_.try_emplace(path);
    Picture& picture = place->second;
    if (isNew) {
        attempt(path, [&] {
            const std::optional<Patch> made = make();
            if (!made) return;
            files[path] = assets::encodePng(made->image);
            picture = {path, sizeOf(made->image), made->origin,
                       std::ranges::any_of(made->image.pixels, [](assets::Pixel each) { return each.a == 0; })};
        });
    }
    return picture.path.empty() ? nullptr : &picture;
}

Art::Art(const Wad& wad, Diagnostics& faults) : wad_(wad), faults_(faults) {
    attempt("the palette", [&] {
        const Lump* lump = use("PLAYPAL", {Section::Global});
        const std::string_view bytes = lump ? Cursor(*lump).take(768) : "";
        for (std::size_t at = 0; at < bytes.size(); at += 3)
            palette_.emplace_back(bytes[at], bytes[at + 1], bytes[at + 2], 255);
    });
    attempt("the list of textures", [&] { readRecipes(); });
    attempt("the list of animations", [&] { readAnimations(); });
}

const Lump* Art::use(std::string_view name, std::initializer_list<Section> sections) {
    for (const Section section : sections) {
        if (const Lump* lump = wad_.find(name, section)) return *used_.insert(lump).first;
    }
    return nullptr;
}

void Art::readRecipes() {
    std::vector<std::string> patchNames;
    if (const Lump* lump = use("PNAMES", {Section::Global})) {
        Cursor cursor(*lump);
        for (const std::size_t count = cursor.u32(); patchNames.size() < count;) patchNames.push_back(cursor.name());
    }
    for (const std::string_view listName : {"TEXTURE1", "TEXTURE2"}) {
        const Lump* lump = use(listName, {Section::Global});
        if (!lump) continue;
        Cursor list(*lump);
        for (std::size_t count = list.u32(); count > 0; --count) {
            Cursor entry(*lump, list.u32());
            const std::string name = entry.name();
            entry.take(4);
            Recipe recipe{readPair(entry)};
            entry.take(4);
            for (int patches = entry.i16(); patches > 0; --patches) {
                const ivec2 corner = readPair(entry);
                const std::size_t number = entry.u16();
                entry.take(4);
                recipe.patches.emplace_back(corner,
                                            number < patchNames.size() ? patchNames[number] : std::to_string(number));
            }
            if (recipes_.emplace(name, std::move(recipe)).second) textureOrder_.push_back(name);
        }
    }
}

void Art::readAnimations() {
    if (const Lump* lump = use("ANIMATED", {Section::Global})) {
        constexpr std::uint8_t endMark = 255;
        Cursor cursor(*lump);
        for (std::uint8_t kind = cursor.u8(); kind != endMark; kind = cursor.u8()) {
            const std::string last = cursor.name(9);
            const std::string first = cursor.name(9);
            addAnimation(kind % 2 == 0, first, last, static_cast<int>(std::clamp(cursor.u32(), 1U, 65535U)));
        }
        return;
    }
    using Range = std::pair<std::string_view, std::string_view>;
    constexpr int tics = 8;
    for (const auto& [first, last] : {Range{"NUKAGE1", "NUKAGE3"},
                                      {"FWATER1", "FWATER4"},
                                      {"SWATER1", "SWATER4"},
                                      {"LAVA1", "LAVA4"},
                                      {"BLOOD1", "BLOOD3"},
                                      {"RROCK05", "RROCK08"},
                                      {"SLIME01", "SLIME04"},
                                      {"SLIME05", "SLIME08"},
                                      {"SLIME09", "SLIME12"}})
        addAnimation(true, first, last, tics);
    for (const auto& [first, last] : {Range{"BLODGR1", "BLODGR4"},
                                      {"SLADRIP1", "SLADRIP3"},
                                      {"BLODRIP1", "BLODRIP4"},
                                      {"FIREWALA", "FIREWALL"},
                                      {"GSTFONT1", "GSTFONT3"},
                                      {"FIRELAV3", "FIRELAVA"},
                                      {"FIREMAG1", "FIREMAG3"},
                                      {"FIREBLU1", "FIREBLU2"},
                                      {"ROCKRED1", "ROCKRED3"},
                                      {"BFALL1", "BFALL4"},
                                      {"SFALL1", "SFALL4"},
                                      {"WFALL1", "WFALL4"},
                                      {"DBRAIN1", "DBRAIN4"}})
        addAnimation(false, first, last, tics);
}

/// An animation is whatever lies between its first and last pictures, in the WAD's order.
void Art::addAnimation(bool isFlat, std::string_view first, std::string_view last, int tics) {
    constexpr std::size_t longest = 256;
    Animation animation{{}, tics};
    const auto offer = [&](const std::string& name) {
        if (!animation.names.empty() || name == first) animation.names.push_back(name);
        return name == last;
    };
    const auto offerFlat = [&](const Lump& lump) { return lump.section == Section::Flats && offer(lump.name); };
    const bool ends = isFlat ? std::ranges::any_of(wad_.lumps(), offerFlat) : std::ranges::any_of(textureOrder_, offer);
    if (ends && animation.names.size() > 1 && animation.names.size() <= longest)
        animations_[isFlat ? 1 : 0].push_back(std::move(animation));
}

Animation Art::animationOf(std::string_view name, bool isFlat) const {
    for (const Animation& each : animations_[isFlat ? 1 : 0]) {
        const auto found = std::ranges::find(each.names, name);
        if (found == each.names.end()) continue;
        Animation turned{{}, each.tics};
        std::ranges::rotate_copy(each.names, found, std::back_inserter(turned.names));
        return turned;
    }
    return {};
}

void Art::spend(ivec2 pixels) {
    pixelsMade_ += pixels.x * pixels.y;
    if (pixelsMade_ > mostPixels) throw InputError("the WAD's pictures are too large in all");
}

Image Art::blank(ivec2 size) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > Image::largestSide)
        throw InputError(fmt::format("a picture cannot be {}x{} pixels", size.x, size.y));
    spend(size);
    return {size.x, size.y, {static_cast<std::size_t>(size.x * size.y), assets::Pixel(0)}};
}

Art::Patch Art::decode(const Lump& lump) {
    if (isPng(lump.bytes())) {
        spend(ivec2(0));  // Its size is known only once it is decoded.
        Patch patch{assets::decodeImage(lump.bytes()), originOfPng(lump.bytes())};
        spend(sizeOf(patch.image));
        return patch;
    }
    if (palette_.empty()) throw InputError("there is no PLAYPAL lump to colour it");
    Cursor header(lump);
    if (lump.section == Section::Flats) {
        const int side = static_cast<int>(std::sqrt(header.left()));
        Patch patch{blank(ivec2(side))};
        for (assets::Pixel& pixel : patch.image.pixels) pixel = palette_[header.u8()];
        return patch;
    }
    Patch patch{blank(readPair(header)), readPair(header)};
    constexpr int endMark = 255;
    for (int x = 0; x < patch.image.width; ++x) {
        Cursor column(lump, header.u32());
        int top = -1;
        for (int start = column.u8(), posts = 0; start != endMark && posts < Image::largestSide;
             start = column.u8(), ++posts) {
            top = start <= top ? top + start : start;  // So a patch can be taller than a byte counts.
            const int length = column.u8();
            const std::string_view post = column.take(static_cast<std::size_t>(length) + 2).substr(1);
            for (int y = 0; y < std::min(length, patch.image.height - top); ++y)
                put(patch.image, {x, top + y}, palette_[static_cast<std::uint8_t>(post[static_cast<std::size_t>(y)])]);
        }
    }
    return patch;
}

std::optional<Art::Patch> Art::compose(std::string_view name) {
    if (const Lump* whole = use(name, {Section::Textures})) return decode(*whole);
    const auto recipe = recipes_.find(lumpName(name));
    if (recipe == recipes_.end()) return std::nullopt;
    Patch texture{blank(recipe->second.size)};
    for (const auto& [corner, patchName] : recipe->second.patches) {
        const Lump* lump = use(patchName, {Section::Patches, Section::Global, Section::Sprites});
        if (!lump && wad_.lacksBase()) return std::nullopt;
        if (!lump) throw InputError(fmt::format("its patch {} is missing", safeName(patchName)));
        // Doom starts a patch at the top if it is placed above that, and maps are aligned to suit.
        Image patch = decode(*lump).image;
        if (corner.y < 0 && recipe->second.patches.size() > 1) patch.height += corner.y;
        draw(texture.image, patch, {corner.x, std::max(corner.y, 0)});
    }
    return texture;
}

const Picture* Art::texture(std::string_view name) {
    return save("Textures", name, [&] { return compose(name); });
}

const Picture* Art::solidTexture(std::string_view name) {
    const Picture* plain = texture(name);
    if (!plain || !plain->hasHoles) return plain;
    return save("Textures/Solid", name, [&] {
        std::optional<Patch> patch = compose(name);
        for (assets::Pixel& pixel : patch->image.pixels) pixel.a = 255;
        return patch;
    });
}

const Picture* Art::flat(std::string_view name) {
    return save("Flats", name, [&] {
        const Lump* lump = use(name, {Section::Flats});
        return lump ? std::optional(decode(*lump)) : std::nullopt;
    });
}

const Picture* Art::sky(std::string_view name) {
    return save("Skies", name, [&] {
        std::optional<Patch> patch = compose(name);
        if (patch) draw(patch->image, Image(patch->image), ivec2(0), true);
        return patch;
    });
}

const Picture* Art::picture(std::string_view name) {
    return save("Pictures", name, [&] {
        const Lump* lump = use(name, {Section::Global, Section::Sprites, Section::Patches});
        return lump ? std::optional(decode(*lump)) : std::nullopt;
    });
}

/// A lump named TROOA2A8 is frame A from the second of eight sides and, mirrored, from the eighth. Side 0 is any side.
SpriteSheet Art::makeSheet(const std::string& name) {
    struct View {
        const Lump* lump;
        bool isMirrored;
        Patch patch;
    };
    std::map<std::pair<char, int>, View> views;
    for (const Lump& lump : wad_.lumps()) {
        if (lump.section != Section::Sprites || !lump.name.starts_with(name)) continue;
        for (std::size_t at = name.size(); at + 1 < lump.name.size(); at += 2) {
            const char letter = lump.name[at];
            const int side = lump.name[at + 1] - '0';
            if (side < 0 || side > 8) continue;
            views.erase(views.lower_bound({letter, 0}), views.lower_bound({letter, side == 0 ? 9 : 1}));
            views[{letter, side}] = {&lump, at > name.size()};
        }
    }
    SpriteSheet sheet;
    int top = 1;
    for (auto& [key, view] : views) {
        view.patch = decode(**used_.insert(view.lump).first);
        auto& [image, origin] = view.patch;
        if (image.height > origin.y && image.height - origin.y <= std::min(deepestFeet, image.height / 3))
            origin.y = image.height;
        sheet.size.x = std::max({sheet.size.x, 2 * origin.x, 2 * (image.width - origin.x)});
        sheet.bottom = std::min(sheet.bottom, origin.y - image.height);
        top = std::max(top, origin.y);
    }
    sheet.size.y = top - sheet.bottom;
    for (const auto& [key, view] : views) {
        const auto [letter, side] = key;
        const std::string path = fmt::format("Sprites/{}/{}{}.png", safeName(name), safeName({&key.first, 1}), side);
        Image canvas = blank(sheet.size);
        draw(canvas, view.patch.image, ivec2(sheet.size.x / 2, top) - view.patch.origin, view.isMirrored);
        files[path] = assets::encodePng(canvas);
        // Doom counts the sides round by the thing's left. The first that there is stands in for any that is missing.
        std::vector<std::string>& paths = sheet.frames.try_emplace(letter, side == 0 ? 1 : 8, path).first->second;
        if (side > 0) paths[static_cast<std::size_t>(9 - side) % 8] = path;
    }
    return sheet;
}

const SpriteSheet* Art::sprite(std::string_view name) {
    const auto [place, isNew] = sheets_.try_emplace(lumpName(name));
    auto& entry = *place;
    if (isNew && entry.first.size() == 4)
        attempt("the sprite " + safeName(entry.first), [&] { entry.second = makeSheet(entry.first); });
    return entry.second.frames.empty() ? nullptr : &entry.second;
}

std::string Art::sound(std::string_view name) {
    const std::string path = fmt::format("Sounds/{}.wav", safeName(lumpName(name)));
    const Lump* lump = wad_.find(name);
    // A lump with no room for a header stands for silence.
    const bool isSilent = !lump || (lump->fault.empty() && lump->contents.size() <= 8);
    if (!isSilent && used_.insert(lump).second) attempt(path, [&] { files[path] = wavOf(*lump); });
    return files.contains(path) ? path : "";
}

}  // namespace alcove::doom
