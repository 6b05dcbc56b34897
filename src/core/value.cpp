#include <alcove/core/value.hpp>

#include <fmt/core.h>

#include <cmath>

namespace alcove {

const Value* Value::find(std::string_view name) const {
    if (kind != Kind::Object) return nullptr;
    for (const Value& item : items) {
        if (item.key == name) return &item;
    }
    return nullptr;
}

bool Value::isWhole(double lowest, double highest) const {
    return kind == Kind::Number && number == std::floor(number) && number >= lowest && number <= highest;
}

std::string Value::describe() const {
    switch (kind) {
        case Kind::Null: return "null";
        case Kind::Bool: return boolean ? "true" : "false";
        case Kind::Number: return fmt::format("the number {}", number);
        case Kind::Text: return fmt::format("the text \"{:.60}\"", text);
        case Kind::List: return fmt::format("a list of {}", items.size());
        case Kind::Object: break;
    }
    return "an object";
}

}  // namespace alcove
