#pragma once

// The description of a Lua API. The bindings, the completion stubs and the reference manual all come from it.
// bind.hpp has the means to declare one.

#include <alcove/core/field.hpp>

#include <lua.hpp>

#include <deque>

namespace alcove::script {

struct Scope;

struct Parameter {
    std::string name;
    std::string type;  ///< As the Lua language server spells it; it ends in `?` if it may be left out.
};

/// What a property's value is, as found without the Lua stack. `Unknown` leaves it to the ordinary getter.
enum class Peek : std::uint8_t { Unknown, Number, False, True, Vector3, FirstUserValue };

/// Puts a number in `out.x`, or a vector in `out`.
template <class T>
Peek peekAt(const T& value, Vec3& out) {
    if constexpr (std::is_same_v<T, bool>) {
        return value ? Peek::True : Peek::False;
    } else if constexpr (std::is_same_v<T, float>) {
        out.x = value;
        return Peek::Number;
    } else if constexpr (std::is_same_v<T, Vec3>) {
        out = value;
        return Peek::Vector3;
    }
    return Peek::Unknown;
}

struct Member {
    enum class Kind : std::uint8_t { Function, Property, Constant };

    Kind kind = Kind::Function;
    std::string name;
    std::string help;
    std::string type;  ///< Of the value, or of a function's results.
    std::vector<Parameter> parameters;
    const Scope* scope = nullptr;
    bool isAlias = false;     ///< An older spelling of another member.
    bool isPerFrame = false;  ///< A property of a table that is read once a frame, so that scripts need no call.

    lua_CFunction function = nullptr;
    /// Pushes the value. The object is at index 1. A function that is not ours is fetched this way too.
    void (*get)(lua_State*, const Member&) = nullptr;
    /// Takes the value from index 3. Null if it is read-only.
    void (*set)(lua_State*, const Member&) = nullptr;

    /// A quicker `get` for some properties of classes, from the userdata's memory. It must not throw.
    Peek (*peek)(void* memory, const Member&, Vec3& out) = nullptr;

    /// The same for `set`, given a Vector3. False leaves it to `set`.
    bool (*poke)(void* memory, const Member&, const Vec3& value) = nullptr;
    /// The same for a function whose `parameters` are all floats.
    Peek (*calculate)(const float* arguments, Vec3& out) = nullptr;

    // For accessors that serve many members.
    const Field* field = nullptr;
    const void* data = nullptr;

    /// As scripts write it: `Game.FindEntity`, `Entity:HasTag`.
    [[nodiscard]] std::string fullName() const;
};

/// A group of members.
struct Scope {
    enum class Kind : std::uint8_t {
        Globals,
        Table,   ///< A global table, which scripts may add to.
        Object,  ///< A global with these members and no others.
        Class,   ///< The members of a kind of userdata.
    };

    Kind kind = Kind::Table;
    std::string name;
    std::string help;
    int index = 0;
    std::deque<Member> members;
    /// What reading and writing any other name does. By default a read gives nil and a write is an error.
    lua_CFunction readOther = nullptr;
    lua_CFunction writeOther = nullptr;

    /// Adds a member, or takes the place of the one with its name.
    Member& add(Member member);
    [[nodiscard]] Member* find(std::string_view memberName);
    void alias(std::string_view oldName, std::string_view memberName);
};

/// A plain table that functions take or return, described for the manual alone.
struct Record {
    struct Entry {
        std::string_view name;
        std::string type;
        std::string_view help;
    };
    std::string_view name;
    std::string_view help;
    std::vector<Entry> entries;
};

class Api {
public:
    Api() = default;
    Api(const Api&) = delete;
    Api& operator=(const Api&) = delete;
    ~Api() = default;

    /// Makes the scope, or finds it if it exists. An object's name may be `Table.Name`.
    Scope& scope(Scope::Kind kind, std::string_view name, std::string_view help = "");
    /// A global table of an enum's values.
    void enumeration(const EnumType& type);

    std::deque<Scope> scopes;
    std::vector<const EnumType*> enums;
    std::vector<Record> records;
};

/// Vectors and `mathT`, which need no game.
void declareMath(Api& api);

}  // namespace alcove::script
