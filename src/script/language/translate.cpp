// Follows Lua's grammar just far enough to know where statements and assignment targets begin and end.

#include "declarations.hpp"

#include <alcove/core/limits.hpp>
#include <alcove/core/text.hpp>
#include <alcove/scene/callbacks.hpp>

#include <fmt/format.h>

#include <set>

namespace alcove::script {
namespace {

using Visibility = FieldDeclaration::Visibility;

constexpr std::string_view prologue = "local _ENV, __keep, __rest = ...; ";
constexpr int deepestNesting = 200;  ///< Lua's own limit.
constexpr std::array<std::string_view, 7> invokeFamily{"Invoke",       "InvokeReal", "InvokeFrame",   "InvokeRepeating",
                                                       "CancelInvoke", "IsInvoking", "StartCoroutine"};

constexpr std::array<std::string_view, 6> commonGlobals{"GameTime", "Input", "Vector2", "Vector3", "math", "mathT"};
constexpr std::array<std::string_view, 3> waysToGlobals{"_ENV", "_G", "load"};

/// Not Lua. What has been translated so far goes to Lua, whose message is the better one.
struct SyntaxError {};

class Translator {
public:
    Translator(std::string_view source, std::span<const Token> tokens, Translation& result)
        : source_(source), cursor_(tokens), result_(result) {}

    void run() {
        try {
            topLevel();
        } catch (const SyntaxError&) {  // NOLINT(bugprone-empty-catch)
        }
        std::ranges::stable_sort(edits_, {}, [](const Edit& edit) { return edit.old.data(); });
        result_.lua = prologue;
        auto copied = source_.begin();
        for (const Edit& edit : edits_) {
            result_.lua.append(copied, edit.old.begin()).append(edit.text);
            copied = edit.old.end();
        }
        result_.lua.append(copied, source_.end());
    }

    std::vector<const Token*> reassignedCallbacks;

private:
    /// Replaces part of the source. No edit adds or removes a line break.
    struct Edit {
        std::string_view old;
        std::string text;
    };

    class Nesting {
    public:
        explicit Nesting(int& depth) : depth_(depth) {
            if (++depth > deepestNesting) throw SyntaxError{};
        }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --depth_; }

    private:
        int& depth_;
    };

    void replace(const Token& token, std::string text) { edits_.push_back({token.text, std::move(text)}); }
    void insertBefore(const Token& token, std::string text) {
        edits_.push_back({token.text.substr(0, 0), std::move(text)});
    }
    void insertAfter(const Token& token, std::string text) {
        edits_.push_back({token.text.substr(token.text.size()), std::move(text)});
    }
    [[nodiscard]] const Token& previous() const { return *(&cursor_.peek() - 1); }

    void expect(std::string_view spelling) {
        if (!cursor_.accept(spelling)) throw SyntaxError{};
    }

    void name() {
        if (!cursor_.take().isName()) throw SyntaxError{};
    }

    [[nodiscard]] bool atEndOfBlock() const {
        const Token& token = cursor_.peek();
        return token.kind == Token::Kind::End || token.is("end") || token.is("else") || token.is("elseif") ||
               token.is("until");
    }

    void block() {
        const Nesting nesting(depth_);
        while (!atEndOfBlock()) statement();
    }

    void topLevel() {
        const Nesting nesting(depth_);
        const Token* lastPlain = nullptr;  // Nothing may follow a `return`, or a last label that a `goto` aims at.
        while (!atEndOfBlock()) {
            const Token& first = cursor_.peek();
            statement();
            if (first.is(";")) continue;
            result_.statements.emplace_back(std::string(first.text.begin(), previous().text.end()), first.line);
            if (!first.is("return") && !first.is("::")) lastPlain = &previous();
        }
        if (result_.locals.empty()) return;
        insertAfter(*lastPlain,
                    fmt::format(";__keep(_ENV, function() return {} end);", fmt::join(result_.locals, ", ")));
        ++result_.globalCount;
    }

    void blockUntilEnd() {
        block();
        expect("end");
    }

    void statement() {
        if (declaration() || cursor_.accept(";") || cursor_.accept("break")) return;
        if (cursor_.accept("goto")) {
            name();
        } else if (cursor_.accept("::")) {
            name();
            expect("::");
        } else if (cursor_.accept("if")) {
            do {
                expression();
                expect("then");
                block();
            } while (cursor_.accept("elseif"));
            if (cursor_.accept("else")) block();
            expect("end");
        } else if (cursor_.accept("while") || cursor_.accept("for")) {
            do {
                expressions();
            } while (cursor_.accept("=") || cursor_.accept("in"));
            expect("do");
            blockUntilEnd();
        } else if (cursor_.accept("do")) {
            blockUntilEnd();
        } else if (cursor_.accept("repeat")) {
            block();
            expect("until");
            expression();
        } else if (cursor_.accept("function")) {
            if (depth_ == 1 && cursor_.peek(1).is("(")) ++result_.globalCount;
            if (cursor_.peek(1).is("(")) noteAssignment(cursor_.peek());
            do {
                name();
            } while (cursor_.accept(".") || cursor_.accept(":"));
            functionBody();
        } else if (cursor_.accept("local")) {
            local();
        } else if (cursor_.accept("return")) {
            if (!atEndOfBlock() && !cursor_.peek().is(";")) expressions();
        } else {
            assignmentOrCall();
        }
    }

    void localName() {
        name();
        shadowed_.insert(previous().text);
        if (depth_ == 1 && std::ranges::count(result_.locals, previous().text) == 0)
            result_.locals.emplace_back(previous().text);
    }

    void local() {
        if (cursor_.accept("function")) {
            localName();
            return functionBody();
        }
        if (startsDeclaration() && cursor_.peek(1).line == cursor_.peek().line)
            throw DeclarationError{cursor_.peek().line, "a declaration cannot be 'local'; remove that word"};
        do {
            localName();
            if (cursor_.accept("<")) {
                name();
                expect(">");
            }
        } while (cursor_.accept(","));
        if (cursor_.accept("=")) expressions();
    }

    void assignmentOrCall() {
        do {
            const Token& first = cursor_.peek();
            suffixed();
            if (!cursor_.peek().is(",") && !cursor_.peek().is("=")) return;
            if (&first == &previous()) noteAssignment(first);
        } while (cursor_.accept(","));
        expect("=");
        expressions();
    }

    /// The engine looks a callback up once, so a script that switches it later would wait in vain.
    void noteAssignment(const Token& variable) {
        if (functionDepth_ > 0 && !shadowed_.contains(variable.text) &&
            std::ranges::count(scene::callbacks, variable.text, &scene::CallbackInfo::name) > 0)
            reassignedCallbacks.push_back(&variable);
    }

    void functionBody() {
        expect("(");
        while (cursor_.peek().isName() || cursor_.peek().is(",") || cursor_.peek().is("..."))
            shadowed_.insert(cursor_.take().text);
        expect(")");
        const Nesting nesting(functionDepth_);
        blockUntilEnd();
    }

    void expressions() {
        do {
            expression();
        } while (cursor_.accept(","));
    }

    void expression() {
        const Nesting nesting(depth_);
        operand();
        while (isBinaryOperator(cursor_.peek())) {
            cursor_.take();
            operand();
        }
    }

    void operand() {
        while (cursor_.accept("not") || cursor_.accept("-") || cursor_.accept("#") || cursor_.accept("~")) {
        }
        const Token& token = cursor_.peek();
        if (token.kind == Token::Kind::Number || token.kind == Token::Kind::String || token.is("nil") ||
            token.is("true") || token.is("false")) {
            cursor_.take();
        } else if (cursor_.accept("...")) {
            if (functionDepth_ == 0) replace(token, " __rest(...)");
        } else if (cursor_.accept("function")) {
            functionBody();
        } else if (token.is("{")) {
            table();
        } else {
            suffixed();
        }
    }

    void table() {
        expect("{");
        while (!cursor_.accept("}")) {
            if (cursor_.accept("[")) {
                expression();
                expect("]");
            } else {
                expression();
            }
            if (cursor_.accept("=")) expression();
            if (!cursor_.accept(",") && !cursor_.accept(";") && !cursor_.peek().is("}")) throw SyntaxError{};
        }
    }

    void suffixed() {
        const Token& first = cursor_.peek();
        if (cursor_.accept("(")) {
            expression();
            expect(")");
        } else {
            name();
        }
        const bool invokes = std::ranges::count(invokeFamily, first.text) > 0;
        if (invokes && std::ranges::count(result_.invokeNames, first.text) == 0)
            result_.invokeNames.emplace_back(first.text);
        if (invokes && cursor_.peek().is("(")) invokeTarget_ = &cursor_.peek(1);
        while (suffix(first)) {
        }
    }

    bool suffix(const Token& first) {
        if (cursor_.accept(".")) {
            name();
        } else if (cursor_.accept("[")) {
            expression();
            expect("]");
        } else if (cursor_.accept(":")) {
            name();
            if (arguments()) return true;
            if (&first != invokeTarget_ || !cursor_.peek().is(",")) throw SyntaxError{};
            insertBefore(first, "function(...) return ");
            insertAfter(previous(), "(...) end");
        } else {
            return arguments();
        }
        return true;
    }

    bool arguments() {
        if (cursor_.peek().kind == Token::Kind::String) {
            cursor_.take();
        } else if (cursor_.peek().is("{")) {
            table();
        } else if (!cursor_.accept("(")) {
            return false;
        } else if (!cursor_.accept(")")) {
            expressions();
            expect(")");
        }
        return true;
    }

    /// In plain Lua no statement begins with two names, so these words stay free for variables.
    [[nodiscard]] bool startsDeclaration() const {
        const Token& word = cursor_.peek();
        const Token& next = cursor_.peek(1);
        if (word.is("hidden")) return next.is("public");
        return (word.is("public") || word.is("expose")) && (next.isName() || next.is("function"));
    }

    bool declaration() {
        if (!startsDeclaration()) return false;
        const Token& first = cursor_.take();
        if (depth_ > 1)
            throw DeclarationError{first.line,
                                   fmt::format("'{}' is allowed only outside every function and block", first.text)};
        if (first.is("hidden")) cursor_.take();
        if (cursor_.peek().is("function")) {
            publicFunction(first);
        } else {
            fieldDeclaration(first);
        }
        return true;
    }

    void publicFunction(const Token& first) {
        const Token& called = cursor_.peek(1);
        if (!first.is("public"))
            throw DeclarationError{first.line,
                                   fmt::format("a function cannot be '{}'; write 'public function'", first.text)};
        if (!called.isName() || !cursor_.peek(2).is("("))
            throw DeclarationError{first.line, "a public function needs a plain name, with no dot or colon"};
        checkName(result_, called.text, called.line);
        result_.publicFunctions.emplace_back(called.text);
        replace(first, "");
    }

    void fieldDeclaration(const Token& first) {
        FieldDeclaration field{.line = first.line};
        field.visibility = first.is("public")   ? Visibility::Public
                           : first.is("expose") ? Visibility::Exposed
                                                : Visibility::Hidden;
        readFieldType(cursor_, field);
        const int typeLine = previous().line;
        const Token& called = cursor_.take();
        if (!called.isName() || cursor_.peek().is(".") ||
            (called.line != typeLine && cursor_.peek().isName() && cursor_.peek().line == called.line)) {
            throw DeclarationError{typeLine, fmt::format("the {} field has no name", field.typeName)};
        }
        checkName(result_, called.text, called.line);
        field.name = called.text;
        for (const Token* word = &first; word != &called; ++word) replace(*word, "");

        if (!cursor_.accept("=")) {
            insertAfter(called, field.isList ? " = {};" : " = nil;");
        } else {
            const Token* value = &cursor_.peek();
            readLiteral(cursor_, field);
            if (field.isList && value->is("nil")) replace(*value, "{}");
            // Options are not variables, so each becomes its number.
            for (; field.options && value != &cursor_.peek(); ++value) {
                if (value->isName()) replace(*value, std::to_string(*field.options->valueOf(value->text)));
            }
            insertAfter(previous(), ";");
        }
        result_.hasExposedFields |= field.visibility == Visibility::Exposed;
        ++result_.globalCount;
        result_.fields.push_back(std::move(field));
    }

    std::string_view source_;
    Cursor cursor_;
    Translation& result_;
    std::vector<Edit> edits_;
    int depth_ = 0;
    int functionDepth_ = 0;
    std::set<std::string_view> shadowed_;  ///< The names of the locals and parameters so far, in any scope.
    const Token* invokeTarget_ = nullptr;
};

}  // namespace

const FieldDeclaration* Translation::findField(std::string_view name) const {
    const auto found = std::ranges::find(fields, name, &FieldDeclaration::name);
    return found == fields.end() ? nullptr : &*found;
}

bool Translation::offers(std::string_view name, bool isFunction) const {
    if (isFunction) return std::ranges::count(publicFunctions, name) > 0;
    const FieldDeclaration* field = findField(name);
    return field && field->visibility != Visibility::Exposed;
}

Translation translate(std::string_view source, const std::string& file, Diagnostics& faults) {
    if (source.size() > limits::scriptSize.most) {
        faults.error({file}, limits::scriptSize.text());
        return {};
    }
    if (const int line = firstLineNotInUtf8(source))
        faults.warn({file, line}, "this line is not UTF-8, so its letters will show wrongly; save the file as UTF-8");
    if (source.starts_with('#')) source.remove_prefix(std::min(source.find_first_of("\r\n"), source.size()));
    const std::vector<Token> everything = tokenize(source);
    std::vector<Token> code;
    Translation result;
    for (const Token& token : everything) {
        if (token.kind != Token::Kind::Comment) code.push_back(token);
        result.reachesEnvironments |= std::ranges::count(waysToGlobals, token.text) > 0;
    }
    const auto stray = std::ranges::find_if(
        code, [](const Token& token) { return token.kind == Token::Kind::Symbol && (token.text[0] & 0x80) != 0; });
    if (stray != code.end()) {
        faults.error({file, stray->line}, strayCharacter({stray->text.begin(), source.end()}));
        return {};
    }
    for (const std::string_view name : commonGlobals) {
        if (std::ranges::count(code, name, &Token::text) > 0) result.commonGlobals.emplace_back(name);
    }
    try {
        Translator translator(source, code, result);
        translator.run();
        for (const Token* name : translator.reassignedCallbacks) {
            faults.warn({file, name->line},
                        fmt::format("the engine goes on calling the '{}' that the script had when it loaded; to switch "
                                    "behaviour, make that one call a function that you keep in a variable",
                                    name->text));
        }
        readAnnotations(everything, result, file, faults);
    } catch (const DeclarationError& error) {
        faults.error({file, error.line}, error.message);
    }
    return result;
}

}  // namespace alcove::script
