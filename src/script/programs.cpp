#include <alcove/core/text.hpp>
#include <alcove/script/programs.hpp>
#include <alcove/script/stack.hpp>

#include <algorithm>

namespace alcove::script {
namespace {

void pushFallbackTo(lua_State* lua, int globals) {
    lua_createtable(lua, 0, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, globals);
    lua_setfield(lua, -2, "__index");
}

}  // namespace

Programs::Programs(Vm& vm) : vm_(vm) {
    lua_State* lua = vm.state();
    pushFallbackTo(lua, LUA_RIDX_GLOBALS);
    environmentMetatable_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    modules_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

std::shared_ptr<const Program> Programs::find(const assets::Folder& folder, const std::string& path) {
    const std::string file = folder.displayName(path);
    std::shared_ptr<const Program>& kept = compiled_[file];
    if (kept && kept->revision == folder.revisionOf(path)) return kept;
    if (!folder.has(path)) return nullptr;

    Program program{.file = file, .revision = folder.revisionOf(path)};
    Diagnostics faults;
    try {
        program.translation = translate(folder.readText(path), file, faults);
    } catch (const InputError& error) {
        faults.error({file}, error.what());
    }
    for (const Diagnostic& fault : faults.all()) {
        if (fault.severity == Severity::Error) {
            program.fault = fault;
        } else {
            vm_.console().log(fault);
        }
    }
    if (!program.fault && vm_.load(program.translation.lua, file) != Outcome::Done) program.fault = vm_.fault();
    if (!program.fault) program.chunk = luaL_ref(vm_.state(), LUA_REGISTRYINDEX);
    const bool exposes = program.translation.reachesEnvironments && !std::exchange(environmentsExposed_, true);
    if (exposes && onEnvironmentsExposed) onEnvironmentsExposed();
    return kept = std::make_shared<Program>(std::move(program));
}

void Programs::pushEnvironment(lua_State* lua, int expectedSize) const {
    lua_createtable(lua, 0, expectedSize);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, environmentMetatable_);
    lua_setmetatable(lua, -2);
}

void Programs::pushCall(lua_State* lua, const Program& program) const {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, program.chunk);
    lua_insert(lua, -2);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, vm_.installation().writeThrough());
}

void Programs::require(lua_State* lua, const assets::Folder& folder, const std::string& path, int globals) {
    const std::string file = folder.displayName(path);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, modules_);
    const int modules = lua_gettop(lua);
    // While a module runs, the table itself stands in its place.
    if (lua_getfield(lua, modules, file.c_str()) != LUA_TNIL) {
        if (lua_rawequal(lua, -1, modules) != 0)
            throw ScriptError(file + " requires itself, directly or through another module");
        return;
    }
    const std::shared_ptr<const Program> program = find(folder, path);
    if (!program) throw ScriptError("no module '" + path + "': " + folder.whyMissing(path));
    if (program->fault) throw ScriptError(program->fault->text());

    struct Attempt {
        lua_State* lua;
        int modules;
        const std::string& file;
        bool finished = false;
        ~Attempt() {
            if (finished) return;
            lua_rawgeti(lua, LUA_REGISTRYINDEX, modules);
            lua_pushnil(lua);
            lua_setfield(lua, -2, file.c_str());
            lua_pop(lua, 1);
        }
    } attempt{lua, modules_, file};
    lua_pushvalue(lua, modules);
    lua_setfield(lua, modules, file.c_str());

    lua_newtable(lua);
    pushFallbackTo(lua, globals);
    lua_setmetatable(lua, -2);
    pushCall(lua, *program);
    lua_call(lua, 2, 1);
    attempt.finished = true;
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, modules, file.c_str());
}

std::string Programs::modulePath(std::string_view name) {
    std::string path(withoutSuffix(name, ".lua"));
    // With a slash in it, it is a path already, and its dots are its own.
    if (path.find('/') == std::string::npos) std::ranges::replace(path, '.', '/');
    return path + ".lua";
}

}  // namespace alcove::script
