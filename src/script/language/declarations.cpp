// The types and literals of fields, in both of their forms.

#include "declarations.hpp"

#include <alcove/core/keys.hpp>
#include <alcove/core/numerals.hpp>
#include <alcove/core/text.hpp>
#include <alcove/scene/callbacks.hpp>
#include <alcove/scene/object_reader.hpp>

#include <fmt/core.h>

#include <map>

namespace alcove::script {
namespace {

using Sort = FieldDeclaration::Sort;
using TypeTable = std::map<std::string_view, FieldDeclaration>;

const TypeTable& fieldTypes() {
    static const TypeTable table = [] {
        TypeTable types;
        const auto plain = [&](std::initializer_list<std::string_view> names, const Field& type) {
            for (const std::string_view name : names) types[name].plain = type;
        };
        plain({"number", "float"}, bareField<float>());
        plain({"int", "integer"}, bareField<std::int32_t>());
        plain({"bool", "boolean"}, bareField<bool>());
        plain({"string"}, bareField<std::string>());
        plain({"Vector2"}, bareField<Vec2>());
        plain({"Vector3"}, bareField<Vec3>());
        plain({"Vector4"}, bareField<Vec4>());
        plain({"Key"}, bareField<Key>());
        plain({"Asset", "Texture"}, bareField<std::string>().names(AssetKind::Picture));
        plain({"FlipbookAsset"}, bareField<std::string>().names(AssetKind::Flipbook));
        plain({"SoundAsset"}, bareField<std::string>().names(AssetKind::Sound));
        types["Entity"].sort = Sort::Entity;
        types["Sector"].sort = Sort::Sector;
        types["Wall"].sort = Sort::Wall;
        types["Behaviour"].sort = types["Script"].sort = Sort::Behaviour;
        for (const scene::Kind& kind : scene::kinds())
            types[kind.about.name] = {.sort = Sort::Component, .component = &kind};
        return types;
    }();
    return table;
}

[[noreturn]] void fail(const Token& at, std::string message) { throw DeclarationError{at.line, std::move(message)}; }

void expect(Cursor& cursor, std::string_view symbol, std::string_view context) {
    if (!cursor.accept(symbol)) fail(cursor.peek(), fmt::format("'{}' expected {}", symbol, context));
}

Value numberValue(double number) { return {.kind = Value::Kind::Number, .number = number}; }

/// A numeral with an optional minus.
std::optional<double> readNumber(Cursor& cursor, bool mustBeWhole = false) {
    const double sign = cursor.accept("-") ? -1 : 1;
    if (cursor.peek().kind != Token::Kind::Number) return std::nullopt;
    const std::string_view text = cursor.take().text;
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    const bool hasFraction = text.find_first_of(isHex ? ".pP" : ".eE") != std::string_view::npos;
    const std::optional<double> value = parseDouble(text);
    if (!value || (mustBeWhole && hasFraction)) return std::nullopt;
    return sign * *value;
}

void readOptions(Cursor& cursor, FieldDeclaration& field) {
    expect(cursor, "(", "after 'enum'");
    auto options = std::make_shared<EnumType>(EnumType{.name = "option"});
    do {
        const Token& option = cursor.take();
        if (!option.isName()) fail(option, "an enum needs names for its options, as in enum(Idle, Walk)");
        if (options->valueOf(option.text)) fail(option, fmt::format("the enum has the option '{}' twice", option.text));
        options->options.push_back({std::string(option.text), static_cast<std::int32_t>(options->options.size())});
    } while (cursor.accept(","));
    expect(cursor, ")", "after the enum's options");
    field.plain = {.type = FieldType::Enum, .enumType = options.get()};
    field.options = std::move(options);
}

std::pair<double, double> readRange(Cursor& cursor) {
    const Token& word = cursor.take();
    cursor.take();
    const std::optional<double> min = readNumber(cursor);
    const std::optional<double> max = cursor.accept(",") ? readNumber(cursor) : std::nullopt;
    if (!min || !max || !cursor.accept(")") || *min > *max)
        fail(word, "range needs two numbers, the lesser first, as in range(0, 10)");
    return {*min, *max};
}

int axisCount(FieldType type) {
    return type == FieldType::Vector2 ? 2 : type == FieldType::Vector3 ? 3 : type == FieldType::Vector4 ? 4 : 0;
}

std::optional<Value> readVector(Cursor& cursor, const FieldDeclaration& field) {
    if (!cursor.accept(field.typeName) || !cursor.accept("(")) return std::nullopt;
    if (cursor.accept(")")) return Value{};
    Value list{.kind = Value::Kind::List};
    do {
        const std::optional<double> number = readNumber(cursor);
        if (!number) return std::nullopt;
        list.items.push_back(numberValue(*number));
    } while (cursor.accept(","));
    return cursor.accept(")") ? std::optional(list) : std::nullopt;
}

std::optional<Value> readPlain(Cursor& cursor, const FieldDeclaration& field) {
    if (field.sort != Sort::Plain || field.plain.asset != AssetKind::None)
        return cursor.accept("nil") ? std::optional(Value{}) : std::nullopt;
    if (axisCount(field.plain.type) > 0) return readVector(cursor, field);
    if (field.plain.type == FieldType::Number || field.plain.type == FieldType::Integer) {
        const std::optional<double> number = readNumber(cursor, field.plain.type == FieldType::Integer);
        return number ? std::optional(numberValue(*number)) : std::nullopt;
    }
    if (field.plain.type == FieldType::Enum && !field.options && !(cursor.accept("Key") && cursor.accept(".")))
        return std::nullopt;
    const Token& token = cursor.take();
    if (field.plain.type == FieldType::Enum && token.isName())
        return Value{.kind = Value::Kind::Text, .text = std::string(token.text)};
    if (field.plain.type == FieldType::Text && token.kind == Token::Kind::String)
        return Value{.kind = Value::Kind::Text, .text = stringValue(token.text)};
    if (field.plain.type == FieldType::Bool && (token.is("true") || token.is("false")))
        return Value{.kind = Value::Kind::Bool, .boolean = token.is("true")};
    return std::nullopt;
}

std::string exampleOf(const FieldDeclaration& field) {
    if (field.sort != Sort::Plain || field.plain.asset != AssetKind::None) return "nil";
    switch (field.plain.type) {
        case FieldType::Bool: return "true or false";
        case FieldType::Integer: return "a whole number";
        case FieldType::Number: return "a number";
        case FieldType::Text: return "a string";
        case FieldType::Enum: return field.options ? "the name of one of its options" : "a key, such as Key.E";
        default: return fmt::format("{}() with {} numbers or none", field.typeName, axisCount(field.plain.type));
    }
}

bool fits(const Value& value, const Field& type) {
    FieldValue scratch(type);
    return value.kind == Value::Kind::Null || scene::storeValue(value, type, scratch.data());
}

Value readItem(Cursor& cursor, const FieldDeclaration& field) {
    const Token& first = cursor.peek();
    const std::optional<Value> value = readPlain(cursor, field);
    if (!value || !fits(*value, field.plain)) {
        const std::string hint =
            value && field.plain.enumType ? suggestion(value->text, field.plain.enumType->names()) : "";
        fail(first, fmt::format("the value of '{}' must be {}{}", field.name, exampleOf(field), hint));
    }
    if (isBinaryOperator(cursor.peek()))
        fail(cursor.peek(), fmt::format("the value of '{}' must be one plain value, not a calculation", field.name));
    if (field.range && (value->number < field.range->first || value->number > field.range->second)) {
        fail(first, fmt::format("the value of '{}' is outside its range", field.name));
    }
    return *value;
}

/// Whether the expression ahead is more than one value: a literal, a name such as `Key.E`, or a vector of numbers.
bool isCalculation(Cursor cursor) {
    const auto takeVector = [&](std::string_view closer) {
        while (readNumber(cursor) && cursor.accept(",")) {
        }
        return cursor.accept(closer);
    };
    const Token& first = cursor.peek();
    if (Cursor ahead = cursor; readNumber(ahead)) return isBinaryOperator(ahead.peek());
    cursor.take();
    if (first.is("{") || (first.text.starts_with("Vector") && cursor.accept("(")))
        return !takeVector(first.is("{") ? "}" : ")") || isBinaryOperator(cursor.peek()) || cursor.peek().is(".");
    if (first.is("Key") && cursor.accept(".")) cursor.take();
    const Token& next = cursor.peek();
    const bool goesOn = isBinaryOperator(next) || (first.isName() && (next.is("(") || next.is(".") || next.is("[")));
    return goesOn || first.kind == Token::Kind::Symbol || first.is("not");
}

/// The older form is forgiving: whatever does not fit becomes the type's zero.
Value readLooseLiteral(Cursor cursor, const FieldDeclaration& field) {
    const FieldType type = field.plain.type;
    if (field.sort != Sort::Plain) return {};
    if (axisCount(type) > 0) {
        Value list{.kind = Value::Kind::List};
        if (cursor.peek().isName()) cursor.take();
        bool more = cursor.accept("(") || cursor.accept("{");
        for (int axis = 0; axis < axisCount(type); ++axis, more = more && cursor.accept(",")) {
            list.items.push_back(numberValue(more ? readNumber(cursor).value_or(0) : 0));
        }
        return list;
    }
    if (type == FieldType::Text) {
        const std::string_view text = cursor.peek().text;
        if (!text.starts_with('"') && !text.starts_with('\'')) return {};
        return {.kind = Value::Kind::Text, .text = std::string(text.substr(1, text.size() - 2))};
    }
    if (Cursor ahead = cursor;
        const std::optional<double> number = type == FieldType::Bool ? std::nullopt : readNumber(ahead)) {
        return numberValue(type == FieldType::Number ? *number : std::trunc(*number));
    }
    return readPlain(cursor, field).value_or(Value{});
}

/// Nothing if the comment is not a declaration after all.
std::optional<FieldDeclaration> readAnnotation(const Token& comment) {
    constexpr std::string_view marker = "---@field";
    const std::string_view text = comment.text.substr(std::min(marker.size(), comment.text.size()));
    if (!comment.text.starts_with(marker) || text.find_first_of(" \t") != 0) return std::nullopt;
    const std::vector<Token> tokens = tokenize(text.substr(0, text.find('@')));
    Cursor cursor(tokens);
    if (!cursor.peek().isName() || !cursor.peek(1).isName()) return std::nullopt;
    const bool goesOn = cursor.peek(2).kind != Token::Kind::End;
    const bool isList = cursor.peek(2).is("[") && cursor.peek(4).kind == Token::Kind::End;
    if (goesOn && !cursor.peek(1).is("enum") && !isList) return std::nullopt;

    FieldDeclaration field{.name = std::string(cursor.take().text), .line = comment.line};
    readFieldType(cursor, field);
    // Scripts that annotate a table of their own expect to keep it.
    if (field.isList) fail(comment, "a list must be declared with 'public'");
    return cursor.peek().kind == Token::Kind::End ? std::optional(field) : std::nullopt;
}

}  // namespace

bool isBinaryOperator(const Token& token) {
    constexpr std::array<std::string_view, 21> operators{"+",  "-", "*",  "/",   "//", "%", "^", "..", "==", "~=", "<",
                                                         "<=", ">", ">=", "and", "or", "&", "|", "~",  "<<", ">>"};
    return std::ranges::find(operators, token.text) != operators.end();
}

void readFieldType(Cursor& cursor, FieldDeclaration& field) {
    if (cursor.peek().is("range") && cursor.peek(1).is("(")) field.range = readRange(cursor);
    const Token& type = cursor.take();
    field.typeName = type.text;
    if (type.is("enum")) {
        readOptions(cursor, field);
    } else if (const auto known = fieldTypes().find(type.text); known != fieldTypes().end()) {
        field.sort = known->second.sort;
        field.plain = known->second.plain;
        field.component = known->second.component;
    } else if (cursor.peek().is("(")) {
        fail(type, fmt::format("unknown attribute '{}'; the only one is range(min, max)", type.text));
    } else {
        std::vector<std::string_view> names{"enum"};
        for (const auto& [name, ignored] : fieldTypes()) names.push_back(name);
        fail(type, fmt::format("unknown field type '{}'{}", type.text, suggestion(type.text, names)));
    }
    field.isList = cursor.accept("[");
    if (field.isList) expect(cursor, "]", "after '['");
    if (cursor.peek().is("[")) fail(type, "a field cannot be a list of lists");
    const bool isNumeric =
        field.sort == Sort::Plain && (field.plain.type == FieldType::Number || field.plain.type == FieldType::Integer);
    if (field.range && !isNumeric) fail(type, "only a number or int field can have a range");
}

void readLiteral(Cursor& cursor, FieldDeclaration& field) {
    if (!field.isList) {
        field.initial = readItem(cursor, field);
        return;
    }
    if (cursor.accept("nil")) return;
    expect(cursor, "{", fmt::format("before the items of '{}'", field.name));
    field.initial.kind = Value::Kind::List;
    while (!cursor.accept("}")) {
        if (cursor.peek().is("nil")) fail(cursor.peek(), fmt::format("the list '{}' cannot hold nil", field.name));
        field.initial.items.push_back(readItem(cursor, field));
        if (!cursor.peek().is("}")) expect(cursor, ",", fmt::format("between the items of '{}'", field.name));
    }
}

void checkName(const Translation& translation, std::string_view name, int line) {
    if (scene::isReservedName(name))
        throw DeclarationError{line, fmt::format("'{}' is the engine's own name, and cannot be declared", name)};
    if (translation.findField(name) || std::ranges::count(translation.publicFunctions, name) > 0) {
        throw DeclarationError{line, fmt::format("'{}' is declared twice", name)};
    }
}

void readAnnotations(std::span<const Token> tokens, Translation& translation, const std::string& file,
                     Diagnostics& faults) {
    bool inClass = false;  // The fields under a `---@class` line are the language server's.
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& comment = tokens[at];
        const bool followsLine = at > 0 && tokens[at - 1].line + 1 == comment.line;
        inClass =
            comment.kind == Token::Kind::Comment && ((inClass && followsLine) || comment.text.starts_with("---@class"));
        if (comment.kind != Token::Kind::Comment || inClass || (at > 0 && tokens[at - 1].line == comment.line))
            continue;
        try {
            std::optional<FieldDeclaration> field = readAnnotation(comment);
            if (!field) continue;
            checkName(translation, field->name, comment.line);
            Cursor cursor(tokens.subspan(at + 1));
            while (cursor.peek().kind == Token::Kind::Comment && !cursor.peek().text.starts_with("---@field"))
                cursor.take();
            if (cursor.accept(field->name) && cursor.accept("=")) {
                field->isCalculated = field->sort == Sort::Plain && isCalculation(cursor);
                if (field->isCalculated) {
                    faults.warn({file, cursor.peek().line},
                                fmt::format("the default of '{}' is calculated when the script loads, so the editor "
                                            "cannot show it; use a plain value to see it there",
                                            field->name));
                } else if (const Value value = readLooseLiteral(cursor, *field); fits(value, field->plain)) {
                    field->initial = value;
                }
            } else {
                faults.warn({file, comment.line},
                            fmt::format("the next line does not assign '{}', so its default is zero", field->name));
            }
            translation.fields.push_back(std::move(*field));
        } catch (const DeclarationError& error) {
            faults.warn({file, comment.line}, error.message + "; the field is skipped");
        }
    }
}

}  // namespace alcove::script
