// The Behaviour class: one script's view of another.

#include "declare.hpp"

#include <alcove/core/text.hpp>

#include <fmt/format.h>

namespace alcove::game {
namespace {

using ecs::Entity;
namespace raw = script::raw;

[[gnu::flatten]] const script::Instance* instanceOf(Game& game, const BehaviourHandle& handle) {
    const Script* attached = handle.find();
    return attached ? game.scripts.instances.find(attached->instance) : nullptr;
}

/// Whether `name` is the end of the path, in whole folder names.
bool endsWith(std::string_view path, std::string_view name) {
    path = withoutSuffix(path, ".lua");
    name = withoutSuffix(name, ".lua");
    return path.ends_with(name) && (path.size() == name.size() || path[path.size() - name.size() - 1] == '/');
}

/// The level may have spelt the path in another letter case.
bool matches(const Game& game, const Script& attached, std::string_view name) {
    const std::string& path = attached.attachment->file;
    return endsWith(path, name) || endsWith(game.project.assets.trueName(path), name);
}

template <class Test>
BehaviourHandle firstWhere(const KnownEntity& owner, Test test) {
    for (const Script& attached : owner.entity.all<const Script>()) {
        if (!attached.attachment->isRule() && test(attached)) return {owner, owner.entity.instanceOf(attached)};
    }
    return {owner, ecs::InstanceId::None};
}

std::string_view memberName(lua_State* lua) {
    return lua_type(lua, 2) == LUA_TSTRING ? raw::textOf(*raw::at(lua, 2)) : "";
}

bool isExposed(const script::Program& program, std::string_view name) {
    const script::FieldDeclaration* field =
        program.translation.hasExposedFields ? program.translation.findField(name) : nullptr;
    return field && field->visibility == script::FieldDeclaration::Visibility::Exposed;
}

bool isPublicFunction(const script::Program& program, std::string_view name) {
    return std::ranges::count(program.translation.publicFunctions, name) > 0;
}

/// Pushes the globals of the script whose handle is at index 1, unless it is not running.
const script::Program* pushGlobals(lua_State* lua) {
    const script::Instance* instance = instanceOf(gameOf(lua), script::check<BehaviourHandle>(lua, 1));
    if (!instance) return nullptr;
    const script::Program& program = *instance->program;
    if (isExposed(program, memberName(lua))) {
        luaL_error(
            lua,
            "'%s' is declared with 'expose' in %s, so other scripts cannot use it; declare it with 'public' instead",
            lua_tostring(lua, 2), program.file.c_str());
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->environment);
    return &program;
}

/// A public function does not see the handle that it was called through.
int callWithoutHandle(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    if (lua_gettop(lua) > 1) lua_replace(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

bool wraps(const TValue* wrapper, const TValue& function) {
    return wrapper && ttisCclosure(wrapper) && clCvalue(wrapper)->upvalue[0].value_.p == function.value_.p;
}

int readGlobal(lua_State* lua) {
    const script::Program* program = pushGlobals(lua);
    if (!program) return 0;
    const bool isPublic = isPublicFunction(*program, memberName(lua));
    lua_pushvalue(lua, 2);
    if (lua_gettable(lua, -2) != LUA_TFUNCTION || !isPublic) return 1;

    // The handle's user value keeps the wrapper of each function, under its name.
    const int function = lua_gettop(lua);
    if (lua_getiuservalue(lua, 1, 1) == LUA_TNIL) {
        script::pushHiddenTable(lua);
        lua_copy(lua, -1, -2);
        lua_setiuservalue(lua, 1, 1);
    }
    lua_pushvalue(lua, 2);
    lua_rawget(lua, function + 1);
    if (wraps(raw::at(lua, -1), *raw::at(lua, function))) return 1;
    lua_pushvalue(lua, function);
    script::wrapFunction(lua, &callWithoutHandle);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, function + 1);
    return 1;
}

bool readGlobalQuickly(lua_State* lua, const TValue& self, const TString& name, TValue& result) {
    const script::Instance* instance = instanceOf(gameOf(lua), script::Quick<BehaviourHandle>::read(self));
    if (!instance || isExposed(*instance->program, raw::textOf(name))) return false;
    const TValue* found = raw::find(raw::tableInRegistry(lua, instance->environment), name);
    if (found && ttisfunction(found) && isPublicFunction(*instance->program, raw::textOf(name))) {
        const TValue& wrappers = raw::firstUserValue(self);
        const TValue* wrapper = ttisnil(&wrappers) ? nullptr : raw::find(*hvalue(&wrappers), name);
        found = wraps(wrapper, *found) ? wrapper : nullptr;
    }
    if (found) raw::set(result, *found);
    return found != nullptr;
}

int writeGlobal(lua_State* lua) {
    if (!pushGlobals(lua)) return 0;
    lua_insert(lua, 2);
    lua_settable(lua, 2);
    return 0;
}

}  // namespace

Pushed pushNewScript(lua_State* lua, Entity entity, std::string_view name) {
    Game& game = gameOf(lua);
    scene::Attachment attachment = scene::attachmentOf(std::string(name), script::whereIn(lua));
    if (!game.project.assets.has(attachment.file)) {
        game.scripts.vm.budget.charge(script::cost::fileSearch);
        std::vector<std::string> found = game.project.assets.list(".lua");
        std::erase_if(found, [&](const std::string& path) { return !endsWith(path, attachment.file); });
        if (found.empty()) throw ScriptError(fmt::format("there is no script '{}' in Assets", name));
        if (found.size() > 1)
            throw ScriptError(fmt::format("the script name '{}' fits several files: {}", name, fmt::join(found, ", ")));
        attachment.spelt = attachment.file = found.front();
    }
    entity.isAlive()
        ? script::push(lua, BehaviourHandle{known(entity), game.scripts.attach(entity, std::move(attachment))})
        : lua_pushnil(lua);
    return {};
}

void declareBehaviour(script::Api& api) {
    Binder type =
        Binder::forClass<BehaviourHandle>(api,
                                          "A handle to one script on an entity. Names that are not listed here refer "
                                          "to that script's globals, which you can read, write and call.");
    api.closures.push_back({"public function", &callWithoutHandle, 1});
    type.scope.readOther = &readGlobal;
    type.scope.quickReadOther = &readGlobalQuickly;
    type.scope.writeOther = &writeGlobal;
    constexpr auto ignoreWrite = [](Any) {};
    type.property(
        "isValid", "True from when the script is loaded until it is destroyed, even while it is disabled.",
        [](Game& game, BehaviourHandle self) { return instanceOf(game, self) != nullptr; }, ignoreWrite);
    type.property(
        "entity", "The entity that the script is on.", [](BehaviourHandle self) { return self.owner; }, ignoreWrite);
    type.property(
        "enabled",
        "Whether this script is enabled. It is separate from the entity's `enabled`, and both must be on for the "
        "script to run.",
        [](BehaviourHandle self) { return self.find() && self.find()->enabled; },
        [](Game& game, BehaviourHandle self, bool enabled) {
            if (!self.find()) return;
            self.owner.entity.find<Script>(self.attachment)->enabled = enabled;
            game.scripts.noteEnabled(self.owner.entity);
        });
    type.property("instanceId", "The script's id, which is unique in the level. `GetScriptById` takes it.",
                  [](BehaviourHandle self) { return self.find() ? self.find()->id : scene::noId; });

    Binder entity(api, Scope::Kind::Class, "Entity");
    entity.property("hasScript", "Whether any script is attached.",
                    [](Entity self) { return !scriptsOf(self).empty(); });
    entity.function("GetScript(name)",
                    "The entity's first script whose path ends with `name`, such as \"Health\" or \"Player/Health\". "
                    "It never returns nil, so test the result's `isValid`.",
                    [](Game& game, KnownEntity self, std::string_view name) {
                        return firstWhere(self, [&](const Script& each) { return matches(game, each, name); });
                    });
    entity.function("GetScriptById(instanceId)", "The script with that `instanceId`, or an invalid handle.",
                    [](KnownEntity self, lua_Integer id) {
                        return firstWhere(self, [&](const Script& each) { return each.id == id; });
                    });
    entity.function(
        "HasScriptNamed(name)", "Whether a script with that name is attached, even one that failed to load.",
        [](Game& game, KnownEntity self, std::string_view name) {
            return firstWhere(self, [&](const Script& each) { return matches(game, each, name); }).find() != nullptr;
        });
    entity.function("GetScripts()", "All of its scripts, in order.", [](KnownEntity self) {
        std::vector<BehaviourHandle> found;
        for (const ecs::InstanceId each : scriptsOf(self.entity)) found.push_back({self, each});
        return found;
    });
}

}  // namespace alcove::game
