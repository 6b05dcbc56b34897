#pragma once

#include <alcove/assets/folder.hpp>
#include <alcove/script/translate.hpp>
#include <alcove/script/vm.hpp>

#include <functional>

namespace alcove::script {

/// One script file, translated and compiled. All of its instances share its function prototypes.
struct Program {
    std::string file;  ///< As messages name it.
    Translation translation;
    int chunk = LUA_NOREF;
    std::optional<Diagnostic> fault;  ///< Why it has no chunk.
    unsigned revision = 0;
};

/// Compiles each file once, and runs modules.
class Programs {
public:
    explicit Programs(Vm& vm);

    /// Null if there is no such file. Warnings go to the console when it is compiled.
    std::shared_ptr<const Program> find(const assets::Folder& folder, const std::string& path);

    /// Pushes an empty table of globals, whose misses fall through to the shared ones.
    void pushEnvironment(lua_State* lua, int expectedSize = 0) const;
    /// Replaces the environment on top of the stack with the program's chunk and its two arguments.
    void pushCall(lua_State* lua, const Program& program) const;

    /// Pushes what a module returned, running it first if it has not run. Throws `ScriptError` if it does not
    /// compile; its own errors travel on. Its globals fall through to the table at the registry index `globals`.
    void require(lua_State* lua, const assets::Folder& folder, const std::string& path, int globals = LUA_RIDX_GLOBALS);

    /// `a.b` and `a/b`, with or without ".lua", both give "a/b.lua".
    static std::string modulePath(std::string_view name);

    /// Called once, before the first script runs that could see a table of globals as a table.
    std::function<void()> onEnvironmentsExposed;
    [[nodiscard]] bool areEnvironmentsExposed() const { return environmentsExposed_; }

private:
    bool environmentsExposed_ = false;
    Vm& vm_;
    std::map<std::string, std::shared_ptr<const Program>, std::less<>> compiled_;
    int environmentMetatable_;
    int modules_;
};

}  // namespace alcove::script
