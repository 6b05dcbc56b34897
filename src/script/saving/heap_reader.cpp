// Its bytes are a stranger's. They can make only what a script could have made, so they are as safe as a script is.

#include "heap_format.hpp"
#include "reload/heap_walker.hpp"
#include "saved_sources.hpp"
#include "state/identity.hpp"
#include "state/waiting_calls.hpp"
#include "vm/table.hpp"

#include <alcove/core/state_bytes.hpp>
#include <alcove/lua/ldo.h>
#include <alcove/lua/lfunc.h>
#include <alcove/lua/lgc.h>
#include <alcove/lua/lstring.h>
#include <alcove/script/heap_bytes.hpp>
#include <alcove/script/quick.hpp>

#include <cmath>

namespace alcove::script {
namespace {

constexpr lua_Unsigned serialMask = (lua_Unsigned{1} << 40U) - 1;

/// The collector is off while it works, so what it makes needs no anchor and no barrier.
class HeapReader {
public:
    HeapReader(ByteReader& in, const Heap& heap, const Census* predecessors)
        : in_(in),
          heap_(heap),
          lua_(heap.vm.state()),
          builtins_(heap.vm.builtins()),
          predecessors_(predecessors),
          sources_(heap.vm, heap.programs) {}

    void run() {
        Vm& vm = heap_.vm;
        std::tie(vm.random, vm.effectsRandom) = readState<std::pair<Random, Random>>(in_);
        readGenerator();
        vm.budget.setScriptMemory(in_.whole());
        mostBytes_ = vm.arena().liveBytes() + 2 * vm.budget.scriptMemory;
        const lua_Unsigned lastSerial = in_.below(serialMask, "it has numbered too many objects");
        vm.serials.read(in_);
        const bool wereExposed = in_.flag();

        readChangedBuiltins();
        replaceTable(heap_.programs.environmentMetatable());
        // A table that a later engine brings starts empty.
        const std::size_t tables = in_.below(heap_.tables.size() + 1, "it has more tables than the engine keeps");
        for (std::size_t at = 0; at < heap_.tables.size(); ++at) replaceTable(heap_.tables[at], at < tables);
        heap_.instances.rebuild([&](Instance& instance) { readInstance(instance); });
        while (in_.flag()) readModule();
        heap_.timers.finishLoading([&](const Timers::Timer& timer) {
            return keep(timer.action == Timers::Action::Call ? readTable() : readCoroutine(timer));
        });
        readContents();
        readRemovedKeys();

        // What has been compiled in this process stays so, and may see environments.
        if (!wereExposed && heap_.programs.areEnvironmentsExposed()) heap_.programs.onEnvironmentsExposed();
        if (wereExposed) heap_.programs.assumeEnvironmentsExposed();
        currentFiles = sources_.finish();
        G(lua_)->lastserial = lastSerial;
    }

    /// For a test, whose variables are in no saved game.
    void replacePredecessors() const {
        HeapWalker::Replacements replacements;
        for (std::size_t number = 0; number < objects_.size(); ++number) {
            GCObject* old = predecessors_->at(number);
            if (old && old != objects_[number]) replacements[old] = objects_[number];
        }
        HeapWalker heap(lua_);
        heap.reachTheRest();
        heap.replace(replacements);
    }

    std::vector<std::string> currentFiles;

private:
    // Roots

    int keep(const TValue& value) {
        raw::push(lua_, value);
        return luaL_ref(lua_, LUA_REGISTRYINDEX);
    }

    void replaceTable(int index, bool isSaved = true) {
        isSaved ? raw::push(lua_, readTable()) : pushHiddenTable(lua_);
        lua_rawseti(lua_, LUA_REGISTRYINDEX, index);
    }

    void readGenerator() {
        const std::string_view saved = in_.text();
        // From all zeros it would never come to a number in a range, and so never return.
        requireThat(saved.size() == builtins_.generator().size() && saved.find_first_not_of('\0') != saved.npos,
                    "the state of math.random is out of range");
        saved.copy(const_cast<char*>(builtins_.generator().data()), saved.size());
    }

    void readChangedBuiltins() {
        for (const Builtins::Original& original : builtins_.tables()) {
            if (original.isUntouched()) continue;
            tables::reset(lua_, *original.table, 0, original.capacity);
            original.table->metatable = original.metatable;
            for (const Node& node : original.nodes)
                tables::append(*original.table, isempty(gval(&node)) ? raw::nil : raw::keyOf(node), node.i_val);
        }
        while (const auto name = in_.fixed<std::uint64_t>()) {
            const auto original = std::ranges::find(builtins_.tables(), name, &Builtins::Original::name);
            requireThat(original != builtins_.tables().end(), "it needs a table that this Alcove does not have");
            readBuiltin(*original);
        }
    }

    void readBuiltin(const Builtins::Original& original) {
        Table& table = *original.table;
        readSizes(table);
        readEntries(table);
        std::set<std::string_view> removed;
        for (std::string_view key = in_.text(); !key.empty(); key = in_.text()) removed.insert(key);
        for (Node node : original.nodes) {
            const TValue key = raw::keyOf(node);
            if (!isempty(gval(&node)) && !removed.contains(raw::textOf(key)) && !raw::find(table, *tsvalue(&key)))
                luaH_set(lua_, &table, &key, &node.i_val);
        }
    }

    void readInstance(Instance& instance) {
        instance.program = sources_.readProgram(in_);
        instance.environment = keep(readTable());
        for (std::string_view name = in_.text(); !name.empty(); name = in_.text()) {
            const auto which = static_cast<std::size_t>(
                std::ranges::find(scene::callbacks, name, &scene::CallbackInfo::name) - scene::callbacks.begin());
            const TValue function = read();
            requireThat(which < scene::callbacks.size() && ttisfunction(&function),
                        "a callback is unknown or is not a function");
            instance.callbacks[which] = keep(function);
        }
        readContents();
    }

    void readModule() {
        Module module{.program = sources_.readProgram(in_), .name = std::string(in_.text()), .isShared = true};
        readState(in_, module.required);
        module.environment = keep(readTable());
        const TValue result = read();
        requireThat(!ttisnil(&result), "a module has no result");
        module.result = keep(result);
        heap_.programs.modules[module.program->file] = module;
    }

    TValue readCoroutine(const Timers::Timer& timer) {
        std::vector<WaitingCall> calls(in_.count(sizeof(WaitingCall)));
        for (WaitingCall& call : calls) {
            call.function = read();
            call.site = in_.whole();
            call.varargs.resize(in_.count(sizeof(TValue)));
            for (TValue& each : call.varargs) each = read();
            call.locals.resize(in_.count(sizeof(WaitingCall::Local)));
            for (WaitingCall::Local& local : call.locals) readLocal(local);
        }
        lua_State* thread = lua_newthread(lua_);
        lua_pop(lua_, 1);
        restoreCalls(thread, calls);
        requireThat(timer.action != Timers::Action::Ask || lua_gettop(thread) == 1, "a WaitUntil has no condition");
        requireRoom(0);
        return raw::valueOf(obj2gco(thread));
    }

    void readLocal(WaitingCall::Local& local) {
        local.name = in_.text();
        const auto tag = in_.fixed<HeapTag>();
        if (tag == HeapTag::Captured) {
            local.cell = readCell();
        } else if (tag == HeapTag::UnboxedVector) {
            Quick<Vec3>::write(local.value, in_.fixed<Vec3>());
        } else {
            local.value = read(tag);
        }
    }

    // Values

    void requireRoom(std::size_t bytes) const {
        requireThat(heap_.vm.arena().liveBytes() + bytes <= mostBytes_, "it holds more than scripts may");
    }

    TValue read() { return read(in_.fixed<HeapTag>()); }

    TValue read(HeapTag tag) {
        switch (tag) {
            case HeapTag::Nil: return raw::nil;
            case HeapTag::False: return {{}, LUA_VFALSE};
            case HeapTag::True: return {{}, LUA_VTRUE};
            case HeapTag::Integer: return raw::integer(in_.integer());
            case HeapTag::Float: return {{.n = in_.fixed<lua_Number>()}, LUA_VNUMFLT};
            case HeapTag::Builtin: return readBuiltin(false);
            case HeapTag::Known: return knownObject(in_.whole());
            default: break;
        }
        requireRoom(0);
        return raw::valueOf(objects_.emplace_back(readNew(tag)));
    }

    TValue readTable() {
        const TValue table = read();
        requireThat(ttistable(&table), "a value that should be a table is not one");
        return table;
    }

    TValue readBuiltin(bool isMember) {
        const TValue* found = builtins_.find(in_.fixed<std::uint64_t>());
        requireThat(found && ttislightuserdata(found) == isMember,
                    "it needs a function that this Alcove does not have");
        return *found;
    }

    [[nodiscard]] TValue knownObject(std::size_t number) const {
        requireThat(number < objects_.size() && objects_[number]->tt != LUA_VUPVAL, "it refers to no object");
        return raw::valueOf(objects_[number]);
    }

    UpVal* readCell() {
        if (const std::size_t number = in_.below(objects_.size() + 1, "it refers to no variable"); number != 0) {
            requireThat(objects_[number - 1]->tt == LUA_VUPVAL, "it refers to no variable");
            return gco2upv(objects_[number - 1]);
        }
        // A test's own closures and locals go on sharing the variable.
        GCObject* cell = predecessors_ ? predecessors_->at(objects_.size()) : nullptr;
        if (!cell) {
            cell = luaC_newobj(lua_, LUA_VUPVAL, sizeof(UpVal));
            gco2upv(cell)->tbc = 0;
            gco2upv(cell)->v = &gco2upv(cell)->u.value;
            setnilvalue(gco2upv(cell)->v);
        }
        return gco2upv(objects_.emplace_back(cell));
    }

    GCObject* readNew(HeapTag tag) {
        switch (tag) {
            case HeapTag::Text: {
                const std::string_view text = in_.text();
                return obj2gco(luaS_newlstr(lua_, text.data(), text.size()));
            }
            case HeapTag::Table: {
                Table* table = luaH_new(lua_);
                readSizes(*table);
                return numbered(table);
            }
            case HeapTag::Function: {
                Proto& code = sources_.readFunction(in_);
                LClosure* closure = luaF_newLclosure(lua_, code.sizeupvalues);
                closure->p = &code;
                return numbered(closure);
            }
            case HeapTag::Closure: return numbered(readClosureKind());
            case HeapTag::BoundMember: return numbered(readBoundMember());
            case HeapTag::Vector2: push(lua_, in_.fixed<Vec2>()); break;
            case HeapTag::Vector3: push(lua_, in_.fixed<Vec3>()); break;
            case HeapTag::Vector4: push(lua_, in_.fixed<Vec4>()); break;
            case HeapTag::Handle: heap_.pushHandle(in_, lua_); break;
            default: refuseInput("a value has an unknown type");
        }
        return gcvalue(&(--lua_->top)->val);
    }

    GCObject* numbered(auto* object) {
        object->serial = in_.whole() & serialMask;
        return obj2gco(object);
    }

    CClosure* makeClosure(lua_CFunction function, int upvalues) {
        CClosure* closure = luaF_newCclosure(lua_, upvalues);
        closure->f = function;
        for (int at = 0; at < upvalues; ++at) setnilvalue(&closure->upvalue[at]);
        return closure;
    }

    CClosure* readClosureKind() {
        const auto kind = std::ranges::find(builtins_.closureKinds(), in_.text(), &ClosureKind::name);
        requireThat(kind != builtins_.closureKinds().end(), "it needs a function that this Alcove does not have");
        return makeClosure(kind->function, kind->upvalues);
    }

    CClosure* readBoundMember() {
        const TValue member = readBuiltin(true);
        const lua_CFunction function = static_cast<const Member*>(pvalue(&member))->function;
        const auto upvalues = in_.fixed<lu_byte>();
        requireThat(function && upvalues > 0, "a reference to an engine function is invalid");
        CClosure* closure = makeClosure(function, upvalues);
        raw::set(closure->upvalue[0], member);
        return closure;
    }

    void readSizes(Table& table) {
        const std::size_t items = in_.below(tables::mostItems + 1, "a table is too large");
        const std::size_t capacity = in_.below(tables::mostNodes + 1, "a table is too large");
        requireThat(items <= in_.rest().size(), "a table is longer than what is left");
        requireRoom(items * sizeof(TValue) + capacity * sizeof(Node));
        tables::reset(lua_, table, static_cast<unsigned>(items), static_cast<unsigned>(capacity));
    }

    // Contents

    void readContents() {
        for (; filled_ < objects_.size(); ++filled_) {
            GCObject* object = objects_[filled_];
            if (object->tt == LUA_VTABLE) {
                readEntries(*gco2t(object));
            } else if (object->tt == LUA_VUPVAL) {
                const TValue value = read();
                raw::set(*gco2upv(object)->v, value);
            } else if (object->tt == LUA_VLCL) {
                readCaptures(*gco2lcl(object));
            } else if (object->tt == LUA_VCCL) {
                for (TValue& each : std::span(gco2ccl(object)->upvalue, gco2ccl(object)->nupvalues)) {
                    if (!ttislightuserdata(&each)) raw::set(each, read());
                }
            } else if (object->tt == LUA_VUSERDATA) {
                readUserValues(*gco2u(object));
            }
        }
    }

    void readUserValues(Udata& handle) {
        const std::size_t count = in_.below(handle.nuvalue + 1U, "a handle holds too much");
        for (std::size_t at = 0; at < count; ++at) {
            const TValue value = read();
            const bool isLast = at + 1 == handle.nuvalue;
            requireThat(ttisnil(&value) || (isLast ? ttistable(&value) : ttisfulluserdata(&value)),
                        "a handle holds the wrong thing");
            raw::set(handle.uv[at].uv, value);
        }
    }

    void readCaptures(LClosure& closure) {
        constexpr std::string_view fault = "a function's variables are not those of its text";
        requireThat(in_.whole() == closure.nupvalues, fault);
        const std::span captures(closure.p->upvalues, closure.nupvalues);
        for (std::size_t count = 0; count < captures.size(); ++count) {
            const TValue name = read();
            requireThat(ttisstring(&name), fault);
            const auto isNamed = [&](const Upvaldesc& each) { return raw::textOf(*each.name) == raw::textOf(name); };
            const auto capture = isNamed(captures[count]) ? captures.begin() + static_cast<std::ptrdiff_t>(count)
                                                          : std::ranges::find_if(captures, isNamed);
            requireThat(capture != captures.end() && !closure.upvals[capture - captures.begin()], fault);
            closure.upvals[capture - captures.begin()] = readCell();
        }
    }

    TValue readKey() {
        const auto tag = in_.fixed<HeapTag>();
        if (tag == HeapTag::LocalsKey) return {{.p = localsKey}, LUA_VLIGHTUSERDATA};
        const TValue key = read(tag);
        requireThat(!ttisfloat(&key) || !std::isnan(fltvalue(&key)), "a table's key is not a number");
        return key;
    }

    void readEntries(Table& table) {
        for (TValue& item : raw::itemsOf(table)) raw::set(item, read());
        const std::size_t used = in_.below(tables::capacityOf(table) + 1, "a table has more entries than room");
        while (table.used < used) {
            const TValue key = readKey();
            const TValue value = read();
            requireThat(!ttisnil(&key) || ttisnil(&value), "a table's key is nil");
            tables::append(table, key, value);
        }
        const TValue metatable = read();
        requireThat(ttisnil(&metatable) || ttistable(&metatable), "a metatable is not a table");
        table.metatable = ttisnil(&metatable) ? nullptr : hvalue(&metatable);
        table.border = static_cast<unsigned>(in_.below(table.alimit + 1, "a table's length is out of range"));
        const std::size_t cursor = in_.below(2 * used + 2, "a loop is past the end of its table");
        requireThat(cursor != 1, "a loop is before the start of its table");
        tables::setCursor(table, cursor / 2, cursor % 2 == 1);
        tables_.push_back(&table);
    }

    void readRemovedKeys() {
        constexpr std::string_view fault = "a removed key belongs to no entry";
        while (const std::uint64_t number = in_.whole()) {
            Table& table = *tables_[in_.below(tables_.size(), fault)];
            const std::uint64_t node = in_.whole();
            // The table of an API that has grown may have been rebuilt since.
            if (node < table.used && keyisnil(&table.node[node]))
                tables::nameRemoved(table, table.node[node], knownObject(number - 1));
        }
    }

    ByteReader& in_;
    const Heap& heap_;
    lua_State* lua_;
    const Builtins& builtins_;
    const Census* predecessors_;
    SavedSources sources_;
    std::vector<GCObject*> objects_;
    std::size_t filled_ = 0;      ///< How many of them have had their contents read.
    std::vector<Table*> tables_;  ///< In the order of that.
    std::size_t mostBytes_ = 0;
};

/// Runs an action in which Lua may run out of memory. Lua's own errors must not meet C++'s exceptions on their way.
void protect(lua_State* lua, const std::function<void()>& action) {
    struct Attempt {
        const std::function<void()>& action;
        std::exception_ptr thrown;
    } attempt{action, nullptr};
    const auto run = [](lua_State*, void* data) {
        try {
            static_cast<Attempt*>(data)->action();
        } catch (const std::exception&) {
            static_cast<Attempt*>(data)->thrown = std::current_exception();
        }
    };
    const int status = luaD_pcall(lua, run, &attempt, savestack(lua, lua->top), 0);
    if (attempt.thrown) std::rethrow_exception(attempt.thrown);
    requireThat(status == LUA_OK, "there is not enough memory for its scripts");
}

}  // namespace

std::vector<std::string> readHeap(ByteReader& in, const Heap& heap, const Census* predecessors) {
    lua_State* lua = heap.vm.state();
    lua_gc(lua, LUA_GCSTOP);
    G(lua)->gcstopem = 1;
    HeapReader reader(in, heap, predecessors);
    protect(lua, [&] { reader.run(); });
    G(lua)->gcstopem = 0;

    // A whole collection, because the collector has been told of nothing.
    heap.vm.collector.startLevel(lua);
    lua_gc(lua, LUA_GCRESTART);
    if (predecessors) reader.replacePredecessors();
    return std::move(reader.currentFiles);
}

}  // namespace alcove::script
