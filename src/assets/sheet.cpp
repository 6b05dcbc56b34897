#include <alcove/assets/sheet.hpp>
#include <alcove/core/diagnostics.hpp>
#include <alcove/core/text.hpp>

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace alcove::assets {

std::string_view sheetOf(std::string_view path) {
    const std::size_t mark = path.find_last_not_of("0123456789,.- ");
    const bool isCut = mark != path.npos && path[mark] == '#' && path.find(',', mark) != path.npos;
    return isCut ? path.substr(0, mark) : path;
}

Image cutOut(const Image& sheet, std::string_view path) {
    std::string_view rest = path.substr(sheetOf(path).size());
    if (rest.empty()) return sheet;

    std::array<int, 4> numbers{};
    bool isSound = true;
    for (int& number : numbers) {
        // Each follows a `#` or a comma.
        const std::string_view field = rest.substr(0, rest.find(',', 1));
        const std::string_view digits = trimmed(field.substr(field.empty() ? 0 : 1));
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        isSound = isSound && error == std::errc() && end == digits.data() + digits.size() && number >= 0;
        rest.remove_prefix(field.size());
    }
    const auto [x, y, width, height] = numbers;
    if (!isSound || !rest.empty() || width == 0 || height == 0)
        throw InputError("'#' must be followed by four whole numbers: left, top, width and height");
    if (x > sheet.width - width || y > sheet.height - height)
        throw InputError(
            fmt::format("the rectangle reaches outside the picture, which is {} by {}", sheet.width, sheet.height));

    Image part{width, height, {}};
    for (int row = y; row < y + height; ++row) {
        for (int column = x; column < x + width; ++column) part.pixels.push_back(sheet.at(column, row));
    }
    return part;
}

Image readPicture(const Folder& folder, std::string_view path) {
    return cutOut(decodeImage(folder.read(sheetOf(path))), path);
}

}  // namespace alcove::assets
