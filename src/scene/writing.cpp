#include <alcove/core/text.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/writing.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace alcove::scene {
namespace {

using Kind = Value::Kind;

constexpr std::size_t lineWidth = 118;  // Leaves room for the brackets and the comma that may follow.

bool isListOfObjects(const Value& value) {
    return value.kind == Kind::List && !value.items.empty() && value.items.front().kind == Kind::Object;
}

std::string inQuotes(const std::string& text) {
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(text, isPlain)) return '"' + text + '"';
    return std::string(trimmed(formatJson(toValue(text))));
}

std::string plainText(const Value& value) {
    if (value.kind == Kind::Text) return inQuotes(value.text);
    // A reader takes "-0" for 0, so it would not be written back as it was.
    if (value.kind == Kind::Number) return fmt::format("{}", value.number + 0.0);
    return std::string(trimmed(formatJson(value)));
}

std::string labelOf(const Value& parent, const Value& item) {
    return parent.kind == Kind::Object ? inQuotes(item.key) + ": " : "";
}

/// Stops early once the text is longer than a line.
void appendFlat(std::string& out, const Value& value) {
    if (value.items.empty()) {
        out += plainText(value);
        return;
    }
    out += value.kind == Kind::Object ? '{' : '[';
    for (const Value& item : value.items) {
        if (out.size() > lineWidth) return;
        if (&item != value.items.data()) out += ", ";
        out += labelOf(value, item);
        appendFlat(out, item);
    }
    out += value.kind == Kind::Object ? '}' : ']';
}

class Layout {
public:
    std::string document(const Value& root) {
        if (root.kind != Kind::Object || root.items.empty()) return formatJson(root);
        out_ = "{";
        for (const Value& item : root.items) {
            if (&item != root.items.data()) out_ += ',';
            breakLine(2);
            out_ += labelOf(root, item);
            if (isListOfObjects(item)) {
                oneToALine(item, 4);
                breakLine(2);
                out_ += ']';
            } else {
                write(item, 4);
            }
        }
        return std::move(out_) + "\n}\n";
    }

private:
    void breakLine(std::size_t indent) {
        out_ += '\n';
        lineStart_ = out_.size();
        out_.append(indent, ' ');
    }

    [[nodiscard]] std::size_t column() const { return out_.size() - lineStart_; }

    void oneToALine(const Value& list, std::size_t indent) {
        out_ += '[';
        for (const Value& item : list.items) {
            if (&item != list.items.data()) out_ += ',';
            breakLine(indent);
            write(item, indent + 1);
        }
    }

    /// `indent` is that of the lines after the first.
    void write(const Value& value, std::size_t indent) {
        std::string flat;
        appendFlat(flat, value);
        if (value.items.empty() || column() + flat.size() <= lineWidth) {
            out_ += flat;
        } else if (isListOfObjects(value)) {
            oneToALine(value, indent);
            out_ += ']';
        } else {
            fill(value, indent);
        }
    }

    void fill(const Value& value, std::size_t indent) {
        out_ += value.kind == Kind::Object ? '{' : '[';
        bool lastWasBroken = false;
        for (const Value& item : value.items) {
            const std::string label = labelOf(value, item);
            std::string flat = label;
            appendFlat(flat, item);
            if (&item != value.items.data()) {
                out_ += ',';
                if (lastWasBroken || isListOfObjects(item) || column() + 1 + flat.size() > lineWidth) {
                    breakLine(indent);
                } else {
                    out_ += ' ';
                }
            }
            out_ += label;
            const std::size_t line = lineStart_;
            write(item, indent + 1);
            lastWasBroken = line != lineStart_;
        }
        out_ += value.kind == Kind::Object ? '}' : ']';
    }

    std::string out_;
    std::size_t lineStart_ = 0;
};

}  // namespace

std::string formatDocument(const Value& document) { return Layout().document(document); }

Value toValue(bool flag) { return {.kind = Kind::Bool, .boolean = flag}; }
Value toValue(double number) { return {.kind = Kind::Number, .number = number}; }
Value toValue(std::string_view text) { return {.kind = Kind::Text, .text = std::string(text)}; }

Value toValue(float number) {
    std::array<char, 32> digits{};
    double shortest = number;
    std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr, shortest);
    return toValue(shortest);
}

Value listValue(std::vector<Value> items) {
    for (Value& item : items) item.key.clear();
    return {.kind = Kind::List, .items = std::move(items)};
}

Value objectValue(std::initializer_list<std::pair<std::string_view, Value>> members) {
    Value object{.kind = Kind::Object};
    for (const auto& [key, value] : members) setKey(object, key, value);
    return object;
}

Value* findKey(Value& object, std::string_view key) { return const_cast<Value*>(object.find(key)); }

Value& setKey(Value& object, std::string_view key, Value value) {
    if (object.kind != Kind::Object) object = {.kind = Kind::Object, .key = object.key};
    value.key = key;
    Value* existing = findKey(object, key);
    return existing ? *existing = std::move(value) : object.items.emplace_back(std::move(value));
}

void eraseKey(Value& object, std::string_view key) {
    if (const Value* found = object.find(key)) object.items.erase(object.items.begin() + (found - object.items.data()));
}

bool isSame(const Value& a, const Value& b) {
    if (a.kind != b.kind || a.boolean != b.boolean || a.number != b.number || a.text != b.text) return false;
    if (a.kind != Kind::Object) return std::ranges::equal(a.items, b.items, isSame);
    return a.items.size() == b.items.size() && std::ranges::all_of(a.items, [&](const Value& item) {
               const Value* other = b.find(item.key);
               return other && isSame(item, *other);
           });
}

Value valueOf(const Field& field, const void* owner) {
    if (field.enumType) return toValue(field.enumType->nameOf(field.in<std::int32_t>(owner)));
    return field.visit(owner, [](const auto& member) { return toValue(member); });
}

void writeChanged(Value& object, const Fields& fields, const void* owner, const void* defaults) {
    for (const Field& each : fields) {
        const bool isDefault =
            each.visit(owner, [&]<class T>(const T& member) { return member == each.in<T>(defaults); });
        if (each.stored && !isDefault) setKey(object, each.key, valueOf(each, owner));
    }
}

}  // namespace alcove::scene
