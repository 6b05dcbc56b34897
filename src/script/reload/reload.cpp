#include "first_values.hpp"
#include "heap_walker.hpp"
#include "interpreter/access.hpp"
#include "labels.hpp"
#include "outline.hpp"
#include "state/function_text.hpp"

#include <alcove/lua/lfunc.h>
#include <alcove/scene/writing.hpp>
#include <alcove/script/reload.hpp>
#include <alcove/script/stack.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace alcove::script {
namespace {

/// Variables by name. Closures share a variable by holding the same `UpVal`.
using Cells = std::map<std::string_view, UpVal*>;

Cells cellsOf(const LClosure& closure) {
    Cells cells;
    for (int at = 0; at < closure.nupvalues; ++at)
        cells[raw::textOf(*closure.p->upvalues[at].name)] = closure.upvals[at];
    return cells;
}

/// Null unless the closure has captured that very variable.
UpVal* findCell(const LClosure& closure, const Upvaldesc& wanted) {
    for (int at = 0; const Upvaldesc& capture : capturesOf(*closure.p)) {
        if (capture.home == wanted.home && raw::textOf(*capture.name) == raw::textOf(*wanted.name))
            return closure.upvals[at];
        ++at;
    }
    return nullptr;
}

bool isSameDeclaration(const FieldDeclaration& a, const FieldDeclaration& b) {
    return a.typeName == b.typeName && scene::isSame(a.initial, b.initial) &&
           (!a.options || (b.options && a.options->names() == b.options->names()));
}

/// Whether `name` is `whole`, or something inside it.
bool isPartOf(std::string_view name, std::string_view whole) {
    return name.starts_with(whole) &&
           (name.size() == whole.size() || name[whole.size()] == '.' || name[whole.size()] == '[');
}

class Reload {
public:
    Reload(Vm& vm, Programs& programs, const Program& fresh, Retuning retuning)
        : vm_(vm),
          lua_(vm.state()),
          programs_(programs),
          fresh_(fresh),
          retuning_(retuning),
          outline_(outlineOf(fresh.translation)) {
        noteCode(fresh, true);
    }

    std::optional<Diagnostic> run(std::span<const Reloaded> reloaded) {
        Diagnostics saidAlready;
        steps_ = programs_.compile(stepsOf(outline_), fresh_.file, saidAlready);
        if (steps_.fault) return steps_.fault;
        noteCode(steps_, false);
        bool hasDoubts = false;
        {
            HeapWalker heap(lua_);
            for (const Reloaded& each : reloaded) {
                if (!prepare(units_.emplace_back(each))) return vm_.fault();
            }
            hasDoubts = !replaceFunctions(heap);
        }
        for (const Unit& unit : units_) {
            if (!redefine(unit)) return vm_.fault();
        }
        if (hasDoubts) warnOfOldCode();
        luaL_unref(lua_, LUA_REGISTRYINDEX, steps_.chunk);
        return std::nullopt;
    }

private:
    struct Unit : Reloaded {
        explicit Unit(const Reloaded& given) : Reloaded(given) {}

        Cells cells;                      ///< All that the new top level's functions may capture.
        std::set<std::string_view> kept;  ///< Those of them that it had before.
        int steps = LUA_NOREF;            ///< None if its top level returned early, and so kept no locals.
    };

    void noteCode(const Program& program, bool isFile) {
        for (Proto* function : functionsIn(*clLvalue(&raw::inRegistry(lua_, program.chunk))->p)) {
            newCode_.insert(function);
            if (!isFile || !isNamed(*function)) continue;
            byLabel_[function->label] = function;
            byName_.emplace(function->namelabel, function);
        }
    }

    /// Whether it runs an earlier text of this file, under a name that the new text has too.
    [[nodiscard]] bool isOutdated(const GCObject* object) const {
        if (object->tt != LUA_VLCL) return false;
        const Proto& code = *gco2lcl(object)->p;
        const auto namesake = byName_.find(code.namelabel);
        return namesake != byName_.end() && !newCode_.contains(&code) &&
               raw::textOf(*code.source) == raw::textOf(*namesake->second->source);
    }

    [[nodiscard]] LClosure* localsOf(const Unit& unit) const {
        const TValue key{{.p = localsKey}, LUA_VLIGHTUSERDATA};
        const TValue* locals = luaH_get(&raw::tableInRegistry(lua_, unit.environment), &key);
        return ttisLclosure(locals) ? clLvalue(locals) : nullptr;
    }

    /// Declares the new text's locals, and makes them one with the old of the same name.
    bool prepare(Unit& unit) {
        const LClosure* before = localsOf(unit);
        if (!before && !unit.old->translation.locals.empty()) return true;
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, unit.environment);
        if (vm_.call(Programs::pushCall(lua_, steps_), 0) != Outcome::Done) return false;

        LClosure& locals = *localsOf(unit);
        TValue& list = *locals.upvals[0]->v;
        std::vector<LClosure*> closures{&locals};
        raw::push(lua_, list);
        setnilvalue(&list);
        for (lua_Integer step = 1; lua_rawgeti(lua_, -1, step) != LUA_TNIL; ++step, lua_pop(lua_, 1))
            closures.push_back(clLvalue(raw::at(lua_, -1)));
        lua_pop(lua_, 1);
        unit.steps = luaL_ref(lua_, LUA_REGISTRYINDEX);

        const Cells old = before ? cellsOf(*before) : Cells{};
        for (LClosure* closure : closures) {
            for (int at = 0; at < closure->nupvalues; ++at) {
                const std::string_view name = raw::textOf(*closure->p->upvalues[at].name);
                if (!old.contains(name)) continue;
                closure->upvals[at] = old.at(name);
                unit.kept.insert(name);
            }
        }
        unit.cells = cellsOf(locals);
        unit.cells.merge(cellsOf(*closures[1]));
        return true;
    }

    /// Null if the new code captures a variable that neither the old closure nor the top level has.
    LClosure* remake(const LClosure& old, Proto& code, const Unit* owner) const {
        std::vector<UpVal*> cells;
        for (const Upvaldesc& capture : capturesOf(code)) {
            const std::string_view name = raw::textOf(*capture.name);
            UpVal* cell = findCell(old, capture);
            if (!cell && capture.home == topLevelHome && owner && owner->cells.contains(name))
                cell = owner->cells.at(name);
            if (!cell) return nullptr;
            cells.push_back(cell);
        }
        LClosure* made = luaF_newLclosure(lua_, code.sizeupvalues);
        made->p = &code;
        made->serial = old.serial;
        std::ranges::copy(cells, made->upvals);
        return made;
    }

    /// Lists the heap, and says whose each closure, variable and environment is. A closure's new code may need a local
    /// of its script that the old did not.
    std::unordered_map<const void*, const Unit*> findOwners(HeapWalker& heap) const {
        std::unordered_map<const void*, const Unit*> owners;
        for (const Unit& unit : units_) {
            const TValue& globals = raw::inRegistry(lua_, unit.environment);
            heap.fence(globals);
            owners.emplace(hvalue(&globals), &unit);
            for (const Node& node : raw::nodesOf(*hvalue(&globals))) {
                if (ttisLclosure(gval(&node))) owners.emplace(clLvalue(gval(&node)), &unit);
            }
            for (const auto& [name, cell] : unit.cells) {
                owners.emplace(cell, &unit);
                if (ttisLclosure(cell->v)) owners.emplace(clLvalue(cell->v), &unit);
            }
        }
        for (const Unit& unit : units_) {
            const std::size_t first = heap.objects().size();
            heap.reach(raw::inRegistry(lua_, unit.environment));
            for (const GCObject* object : heap.objects().subspan(first)) {
                if (object->tt == LUA_VLCL) owners.emplace(object, &unit);
            }
        }
        heap.reachTheRest();
        return owners;
    }

    /// False if any is left with its old code.
    bool replaceFunctions(HeapWalker& heap) const {
        const auto owners = findOwners(heap);
        const auto ownerAt = [&](const void* key) { return owners.contains(key) ? owners.at(key) : nullptr; };
        const auto ownerOf = [&](const LClosure& closure) {
            // What it captures is surer than who holds it. One with the globals of no living script has no owner.
            for (const auto& [name, cell] : cellsOf(closure)) {
                if (name == "_ENV") return ownerAt(cell->v->value_.p);
                if (const Unit* owner = ownerAt(cell)) return owner;
            }
            return ownerAt(&closure);
        };

        HeapWalker::Replacements replacements;
        bool isComplete = true;
        for (const GCObject* object : heap.objects()) {
            if (!isOutdated(object)) continue;
            const LClosure& old = *gco2lcl(object);
            const auto code = byLabel_.find(old.p->label);
            const LClosure* made = code == byLabel_.end() ? nullptr : remake(old, *code->second, ownerOf(old));
            if (made) replacements[object] = obj2gco(made);
            isComplete &= made != nullptr;
        }
        heap.replace(replacements);
        return isComplete;
    }

    /// Of those that are still held now that the changed definitions have run.
    void warnOfOldCode() const {
        HeapWalker heap(lua_);
        heap.reachTheRest();
        std::set<const Proto*> told;
        for (const GCObject* object : heap.objects()) {
            if (!isOutdated(object) || !told.insert(gco2lcl(object)->p).second) continue;
            const Proto& old = *gco2lcl(object)->p;
            const auto same = byLabel_.find(old.label);
            const bool isMatched = same != byLabel_.end();
            vm_.console().log(
                {Severity::Warning,
                 {fresh_.file, (isMatched ? same->second : byName_.at(old.namelabel))->linedefined},
                 fmt::format("a function that was created from line {} of an earlier version keeps its old code, "
                             "because {}; restart the level to update it",
                             old.linedefined,
                             isMatched ? "the new code needs a variable that the old function did not capture"
                                       : "several functions have its name, and it is unclear which one replaces it")});
        }
    }

    const std::vector<Definition>& oldOutline(const Unit& unit) {
        const auto [known, isNew] = oldOutlines_.try_emplace(unit.old.get());
        if (isNew) known->second = outlineOf(unit.old->translation);
        return known->second;
    }

    /// The value of a name at the file's top level, or its result.
    [[nodiscard]] TValue valueIn(const Unit& unit, std::string_view name) const {
        if (name == "return") return unit.module ? raw::inRegistry(lua_, unit.module->result) : raw::nil;
        if (unit.kept.contains(name) && unit.cells.contains(name)) return *unit.cells.at(name)->v;
        push(lua_, name);
        const TValue* own = luaH_get(&raw::tableInRegistry(lua_, unit.environment), raw::at(lua_, -1));
        const TValue* shared = luaH_get(&raw::tableInRegistry(lua_, LUA_RIDX_GLOBALS), raw::at(lua_, -1));
        lua_pop(lua_, 1);
        return !isempty(own) ? *own : !isempty(shared) ? *shared : raw::nil;
    }

    /// Returns those that keep their values, though their declarations have changed.
    std::set<std::string_view> resetFields(const Unit& unit) {
        std::set<std::string_view> spared;
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, unit.environment);
        for (const FieldDeclaration& field : fresh_.translation.fields) {
            const FieldDeclaration* old = unit.old->translation.findField(field.name);
            if (old && isSameDeclaration(*old, field)) continue;
            const bool isSpared = retuning_ == Retuning::Untouched && old && old->typeName == field.typeName &&
                                  !holdsFirstValue(vm_, *old, valueIn(unit, field.name));
            isSpared ? static_cast<void>(spared.insert(field.name)) : unit.resetField(field);
        }
        dropDeletedFunctions(unit);
        lua_pop(lua_, 1);
        return spared;
    }

    /// Whether a target whose initialiser is not the old one is to be given the new.
    bool mayChange(const Unit& unit, const Definition::Target& target, const Definition::Target* old) {
        if (retuning_ == Retuning::All || target.value == anyFunction) return true;
        // A name that had no initialiser at the top level may have been given its value in play.
        const Definition::Target first = old ? *old : Definition::Target{target.name};
        return first.value == anyFunction || holdsFirstValue(vm_, first, valueIn(unit, rootOf(target)));
    }

    bool redefine(const Unit& unit) {
        const std::set<std::string_view> spared = resetFields(unit);
        if (unit.steps == LUA_NOREF) return true;

        std::map<std::string_view, const Definition::Target*> oldTargets;
        for (const Definition& definition : oldOutline(unit)) {
            for (const Definition::Target& target : definition.targets) oldTargets[target.key] = &target;
        }
        // A table that is made anew has lost what later statements put into it, so those run again too.
        std::vector<std::string_view> remade;
        for (std::size_t step = 0; step < outline_.size(); ++step) {
            const Definition& definition = outline_[step];
            std::vector<bool> isDue;
            for (const Definition::Target& target : definition.targets) {
                const auto undoes = [&](std::string_view whole) {
                    return isPartOf(target.name, whole) ||
                           (target.name == "return" && target.value == "return " + std::string(whole) + " ");
                };
                const Definition::Target* old = oldTargets.contains(target.key) ? oldTargets.at(target.key) : nullptr;
                const bool isField = !definition.isLocal && fresh_.translation.findField(target.name);
                const bool hasChanged = (!old || old->value != target.value) && !spared.contains(target.name);
                isDue.push_back((definition.isLocal && !unit.kept.contains(target.name)) ||
                                std::ranges::any_of(remade, undoes) ||
                                (hasChanged && ((isField && !old) || mayChange(unit, target, old))));
                if (isDue.back()) remade.emplace_back(target.name);
            }
            if (std::ranges::count(isDue, true) > 0 && !runStep(unit, step, isDue)) return false;
        }
        luaL_unref(lua_, LUA_REGISTRYINDEX, unit.steps);
        return true;
    }

    /// From the globals on top of the stack, so that a callback that is gone is no longer called.
    void dropDeletedFunctions(const Unit& unit) {
        const auto defines = [](const Definition& definition, std::string_view name) {
            return !definition.isLocal && std::ranges::count(definition.targets, name, &Definition::Target::name) > 0;
        };
        for (const Definition& old : oldOutline(unit)) {
            const Definition::Target& target = old.targets.front();
            if (old.isLocal || target.value != anyFunction || fresh_.translation.findField(target.name) ||
                std::ranges::any_of(outline_, [&](const Definition& each) { return defines(each, target.name); }))
                continue;
            push(lua_, target.name);
            lua_pushnil(lua_);
            lua_rawset(lua_, -3);
        }
    }

    bool runStep(const Unit& unit, std::size_t step, const std::vector<bool>& isDue) {
        const Definition& definition = outline_[step];
        const bool isResult = definition.targets.front().name == "return";
        if (isResult && !unit.module) return true;
        const auto count = static_cast<int>(isDue.size());
        luaL_checkstack(lua_, count + LUA_MINSTACK, nullptr);
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, unit.steps);
        lua_rawgeti(lua_, -1, static_cast<lua_Integer>(step) + 2);
        lua_remove(lua_, -2);
        push(lua_, isDue);
        if (unit.module) push(lua_, unit.module->name);
        if (vm_.call(unit.module ? 2 : 1, count) != Outcome::Done) return false;
        for (std::size_t at = 0; definition.isLocal && at < isDue.size(); ++at) {
            const TValue& value = *raw::at(lua_, static_cast<int>(at) - count);
            if (isDue[at]) raw::store(lua_, *unit.cells.at(definition.targets[at].name), value);
        }
        if (isResult) replaceResult(unit.module->result);
        lua_pop(lua_, count);
        return true;
    }

    /// With the value on top of the stack, also for those who have required the module already.
    void replaceResult(int result) {
        if (lua_isnil(lua_, -1)) return;
        const int type = lua_rawgeti(lua_, LUA_REGISTRYINDEX, result);
        lua_pushvalue(lua_, -2);
        const bool areObjects = raw::serialOf(*raw::at(lua_, -1)) != 0 && raw::serialOf(*raw::at(lua_, -2)) != 0;
        if (areObjects && type == lua_type(lua_, -1)) return replaceEverywhere(lua_);
        lua_rawseti(lua_, LUA_REGISTRYINDEX, result);
        lua_pop(lua_, 1);
    }

    Vm& vm_;
    lua_State* lua_;
    Programs& programs_;
    const Program& fresh_;
    Retuning retuning_;
    std::vector<Definition> outline_;
    Program steps_;
    std::set<const Proto*> newCode_;
    std::map<unsigned, Proto*> byLabel_;       ///< The new text's named functions.
    std::map<unsigned, const Proto*> byName_;  ///< The first of each name.
    std::map<const Program*, std::vector<Definition>> oldOutlines_;
    std::deque<Unit> units_;
};

}  // namespace

std::optional<Diagnostic> reload(Vm& vm, Programs& programs, const Program& fresh, std::span<const Reloaded> units,
                                 Retuning retuning) {
    return Reload(vm, programs, fresh, retuning).run(units);
}

void replaceEverywhere(lua_State* lua) {
    {
        HeapWalker heap(lua);
        heap.reachTheRest();
        heap.replace({{gcvalue(raw::at(lua, -2)), gcvalue(raw::at(lua, -1))}});
    }
    lua_pop(lua, 2);
}

}  // namespace alcove::script
