#include "pass.hpp"

#include <alcove/core/assert.hpp>
#include <alcove/core/limits.hpp>
#include <alcove/script/instances.hpp>
#include <alcove/script/stack.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace alcove::script {
namespace {

/// After this many overruns all of a file's instances are switched off, or a level with a thousand would hang.
constexpr int mostOverruns = 2;
constexpr std::uint64_t lastOrder = ~std::uint64_t{0};

int rawField(lua_State* lua, int table, std::string_view key) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, table);
    push(lua, key);
    const int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

/// Of all userdata, only the handles of entities and their scripts have user values.
std::optional<std::uint32_t> findLink(const Table& globals) {
    for (const Node& node : raw::nodesOf(globals)) {
        if (!ttisfulluserdata(gval(&node)) || uvalue(gval(&node))->nuvalue == 0) continue;
        if (keyisshrstr(&node) && raw::textOf(*keystrval(&node)) != "entity")
            return static_cast<std::uint32_t>(&node - globals.node);
    }
    return std::nullopt;
}

}  // namespace

auto Instances::actAs(InstanceRef ref, Agency agency, auto action) {
    const Acting acting(*this, agency);
    const InstanceRef outer = std::exchange(running_, ref);
    noteTurn(ref);
    const auto outcome = action();
    noteTurn(running_ = outer);
    return outcome;
}

Instances::Instances(Vm& vm, Programs& programs) : vm_(vm), lua_(vm.state()), programs_(programs) {
    for (std::size_t at = 0; at < scene::callbacks.size(); ++at) {
        push(lua_, scene::callbacks[at].name);
        callbackNames_[at] = tsvalue(raw::at(lua_, -1));
        luaL_ref(lua_, LUA_REGISTRYINDEX);
    }
    programs.onEnvironmentsExposed = [this] {
        for (const Instance& instance : slots_) {
            if (instance.serial != 0) lendCommonGlobals(instance, false);
        }
    };
}

// A global that is found at once costs a third of one that falls through to the shared table. Copies of the busiest
// cannot be told from the originals as long as no script can name either table, and are taken back once one can.
void Instances::lendCommonGlobals(const Instance& instance, bool lends) {
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, instance.environment);
    for (const std::string& name : instance.program->translation.commonGlobals) {
        lua_getglobal(lua_, name.c_str());
        if (lends) {
            lua_setfield(lua_, -2, name.c_str());
            continue;
        }
        rawField(lua_, instance.environment, name);
        const bool isCopy = lua_rawequal(lua_, -1, -2) != 0;
        lua_pop(lua_, 2);
        if (!isCopy) continue;
        lua_pushnil(lua_);
        lua_setfield(lua_, -2, name.c_str());
    }
    lua_pop(lua_, 1);
}

InstanceRef Instances::load(const std::shared_ptr<const Program>& program, Owner owner,
                            const std::function<void(InstanceRef)>& prepare, bool isRule) {
    if (program->fault) {
        vm_.console().scriptError(*program->fault);
        return {};
    }
    if (const auto known = overruns_.find(program->file); known != overruns_.end() && known->second >= mostOverruns)
        return {};
    if (freeSlots_.empty()) {
        freeSlots_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.append({});
    }
    const InstanceRef ref{freeSlots_.back(), ++lastSerial_};
    freeSlots_.pop_back();
    programs_.pushEnvironment(
        lua_, program->translation.globalCount + static_cast<int>(program->translation.commonGlobals.size()) + 1);
    lua_pushvalue(lua_, -1);
    slots_.edit(ref.slot) = {.serial = ref.serial,
                             .isRule = isRule,
                             .environment = luaL_ref(lua_, LUA_REGISTRYINDEX),
                             .owner = owner,
                             .program = program};
    if (!programs_.areEnvironmentsExposed()) lendCommonGlobals(slots_[ref.slot], true);
    prepare(ref);

    if (call(ref, "the top level", Programs::pushCall(lua_, *program))) return ref;
    forget(ref);
    return {};
}

void Instances::finishLoading(InstanceRef ref, bool enabled, bool ownerEnabled) {
    if (!find(ref)) return;
    slots_.edit(ref.slot).loaded = true;
    const Table& globals = raw::tableInRegistry(lua_, slots_[ref.slot].environment);
    for (std::size_t which = 0; which < scene::callbacks.size(); ++which) {
        if (raw::find(globals, *callbackNames_[which])) findCallback(ref, which);
    }
    isInPass_ ? joining_.push_back(ref) : addTurns(ref);
    setEnabled(ref, enabled, ownerEnabled);
}

void Instances::enableNow(InstanceRef ref) {
    if (!find(ref) || !find(ref)->wantsToRun()) return;
    slots_.edit(ref.slot).active = true;
    refreshTurns(slots_[ref.slot]);
    deliver(ref, slots_[ref.slot], Callback::OnEnable);
}

void Instances::startNow(InstanceRef ref) {
    const Instance* instance = find(ref);
    if (instance && instance->loaded && instance->wantsToRun()) applySwitches(instance->order() - 1, instance->order());
}

Instances::CallbackGlobals Instances::callbackGlobals(InstanceRef ref) const {
    const Table& globals = raw::tableInRegistry(lua_, slots_[ref.slot].environment);
    CallbackGlobals held{};
    std::ranges::transform(callbackNames_, held.begin(), [&](const TString* name) {
        const TValue* found = raw::find(globals, *name);
        return found ? raw::serialOf(*found) + 1 : 0;
    });
    return held;
}

void Instances::adopt(InstanceRef ref, std::shared_ptr<const Program> program, const CallbackGlobals& before) {
    Instance& instance = slots_.edit(ref.slot);
    instance.program = std::move(program);
    const CallbackGlobals after = callbackGlobals(ref);
    for (std::size_t which = 0; which < after.size(); ++which) {
        if (after[which] == before[which]) continue;
        dropCallback(instance, which);
        findCallback(ref, which);
    }
    for (std::vector<Turn>* turns : {&updates_, &fixedUpdates_}) {
        const auto own = std::ranges::equal_range(*turns, instance.order(), {}, &Turn::order);
        turns->erase(own.begin(), own.end());
    }
    addTurns(ref);
}

void Instances::findCallback(InstanceRef ref, std::size_t which) {
    Instance& instance = slots_.edit(ref.slot);
    ALCOVE_ASSERT(instance.callbacks[which] == 0);
    const TValue* found = raw::find(raw::tableInRegistry(lua_, instance.environment), *callbackNames_[which]);
    if (!found) return;
    if (ttisfunction(found)) {
        raw::push(lua_, *found);
        instance.callbacks[which] = luaL_ref(lua_, LUA_REGISTRYINDEX);
        ++definitions_[which];
    } else if (const std::string_view name = scene::callbacks[which].name; scene::isReservedName(name)) {
        vm_.console().log({Severity::Warning,
                           {instance.program->file},
                           fmt::format("'{}' is a {}, not a function, so it is never called", name,
                                       lua_typename(lua_, ttype(found)))});
    }
}

void Instances::addTurns(InstanceRef ref) {
    const Instance& instance = slots_[ref.slot];
    const auto join = [&](std::vector<Turn>& turns, Callback which) {
        if (instance.callback(which) == 0) return;
        turns.insert(std::ranges::upper_bound(turns, instance.order(), {}, &Turn::order),
                     {instance.order(), ref, instance.callback(which), 0});
    };
    join(updates_, Callback::Update);
    join(fixedUpdates_, Callback::FixedUpdate);
    if (instance.active) refreshTurns(instance);
}

void Instances::refreshTurns(const Instance& instance) {
    onSwitch(instance);
    for (std::vector<Turn>* turns : {&updates_, &fixedUpdates_}) {
        const auto own = std::ranges::lower_bound(*turns, instance.order(), {}, &Turn::order);
        if (own == turns->end() || own->order != instance.order()) continue;
        own->environment = instance.isRunning() ? instance.environment : 0;
        own->link = instance.isRunning() ? findLink(raw::tableInRegistry(lua_, instance.environment)) : std::nullopt;
    }
}

void Instances::setEnabled(InstanceRef ref, bool enabled, bool ownerEnabled) {
    if (!find(ref)) return;
    Instance& instance = slots_.edit(ref.slot);
    instance.enabled = enabled;
    instance.ownerEnabled = ownerEnabled;
    if (instance.active) refreshTurns(instance);
    if (instance.active != instance.wantsToRun() || (instance.active && !instance.started))
        switched_.emplace_hint(switched_.end(), instance.order(), ref);
}

void Instances::destroy(InstanceRef ref) {
    if (!find(ref)) return;
    slots_.edit(ref.slot).ending = true;
    if (slots_[ref.slot].started) deliver(ref, slots_[ref.slot], Callback::OnDestroy);
    forget(ref);
}

std::vector<InstanceRef> Instances::all() const {
    std::vector<InstanceRef> refs;
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        if (slots_[slot].serial != 0) refs.push_back({slot, slots_[slot].serial});
    }
    std::ranges::sort(refs, {}, [&](InstanceRef ref) { return slots_[ref.slot].order(); });
    return refs;
}

void Instances::destroyAllBut(const std::function<bool(const Owner&)>& stays) {
    // An `OnDestroy` may attach more.
    for (bool hasEnded = true; std::exchange(hasEnded, false);) {
        for (const InstanceRef ref : all()) {
            if (!find(ref) || stays(find(ref)->owner)) continue;
            destroy(ref);
            hasEnded = true;
        }
    }
    overruns_.clear();
}

void Instances::forget(InstanceRef ref) {
    Instance& instance = slots_.edit(ref.slot);
    if (instance.serial != ref.serial) return;
    switchOff(instance);
    switched_.erase(instance.order());
    luaL_unref(lua_, LUA_REGISTRYINDEX, instance.environment);
    instance = {};
    freeSlots_.push_back(ref.slot);
}

void Instances::switchOff(Instance& instance) {
    instance.stopped = true;
    hasDeadTurns_ = true;
    refreshTurns(instance);
    for (std::size_t which = 0; which < scene::callbacks.size(); ++which) dropCallback(instance, which);
}

void Instances::dropCallback(Instance& instance, std::size_t which) {
    if (instance.callbacks[which] == 0) return;
    ALCOVE_ASSERT(definitions_[which] > 0);
    luaL_unref(lua_, LUA_REGISTRYINDEX, std::exchange(instance.callbacks[which], 0));
    --definitions_[which];
}

void Instances::applySwitches(std::uint64_t after, std::uint64_t upTo) {
    // One that is switched behind this point waits for the next frame.
    for (auto next = switched_.upper_bound(after); next != switched_.end() && next->first <= upTo;
         next = switched_.upper_bound(after)) {
        after = next->first;
        const InstanceRef ref = next->second;
        switched_.erase(next);
        Instance& instance = slots_.edit(ref.slot);
        if (instance.stopped) continue;
        const bool starts = instance.wantsToRun() && !instance.started;
        if (std::exchange(instance.active, instance.wantsToRun()) != instance.wantsToRun()) {
            refreshTurns(instance);
            deliver(ref, instance, instance.active ? Callback::OnEnable : Callback::OnDisable);
        }
        // That may have attached a script, and so have moved this one.
        if (!starts || !find(ref)) continue;
        slots_.edit(ref.slot).started = true;
        deliver(ref, slots_[ref.slot], Callback::Start);
    }
}

void Instances::start() { applySwitches(0, lastOrder); }

void Instances::update() {
    if (std::exchange(hasDeadTurns_, false)) {
        const auto isDead = [&](const Turn& turn) { return !find(turn.ref) || find(turn.ref)->stopped; };
        std::erase_if(updates_, isDead);
        std::erase_if(fixedUpdates_, isDead);
    }
    runPass(updates_, Callback::Update);
    applySwitches(updates_.empty() ? 0 : updates_.back().order, lastOrder);
}

void Instances::fixedUpdate() { runPass(fixedUpdates_, Callback::FixedUpdate); }

// A protected call costs more than a short script, so one serves for as many turns as go by without incident.
void Instances::runPass(std::span<const Turn> turns, Callback which) {
    const bool appliesSwitches = which == Callback::Update;
    Pass pass(*this, turns, appliesSwitches);
    isInPass_ = true;
    while (const Turn* next = pass.waiting()) {
        if (appliesSwitches) applySwitches(next == turns.data() ? 0 : next[-1].order, next->order);
        pass.resume();
        lua_pushcfunction(lua_, [](lua_State* lua) {
            takeTurns(lua, *static_cast<Pass*>(lua_touserdata(lua, 1)));
            return 0;
        });
        lua_pushlightuserdata(lua_, &pass);
        const Outcome outcome = vm_.call(1, 0);
        if (outcome != Outcome::Done) report(running_, nameOf(which), outcome);
        noteTurn(running_ = {});
    }
    isInPass_ = false;
    for (const InstanceRef ref : std::exchange(joining_, {})) {
        if (find(ref)) addTurns(ref);
    }
}

bool Instances::pushFunction(InstanceRef ref, std::string_view name) {
    if (!find(ref)) return false;
    const bool isDefined = rawField(lua_, find(ref)->environment, name) == LUA_TFUNCTION;
    if (!isDefined) lua_pop(lua_, 1);
    return isDefined;
}

bool Instances::call(InstanceRef ref, std::string_view what, int arguments, int results, Agency agency) {
    const bool isRule = ref.slot < slots_.size() && slots_[ref.slot].isRule;
    const std::size_t firing = isRule || what == nameOf(Callback::OnSignal) ? 1 : 0;
    if (firing > 0 && (isChainCut_ || firings_ == limits::firingChain.most)) [[unlikely]] {
        lua_pop(lua_, arguments + 1);
        cutChain(ref);
        return false;
    }
    firings_ += firing;
    const Outcome outcome = actAs(ref, agency, [&] { return vm_.call(arguments, results); });
    firings_ -= firing;
    isChainCut_ &= firings_ > 0;
    if (outcome != Outcome::Done) report(ref, what, outcome);
    return outcome == Outcome::Done;
}

// All the rest of the chain is dropped, since one that branches would double at each of its links.
void Instances::cutChain(InstanceRef ref) {
    if (std::exchange(isChainCut_, true)) return;
    const Instance& instance = slots_[ref.slot];
    Diagnostic warning{
        Severity::Warning,
        {instance.program->file},
        fmt::format("{} does not fire, because {}", instance.isRule ? "it" : "OnSignal", limits::firingChain.text())};
    if (instance.isRule) placeInRule(ref, warning);
    vm_.console().log(warning);
}

bool Instances::resume(InstanceRef ref, lua_State* thread, int arguments, Agency agency) {
    const std::optional<Outcome> outcome = actAs(ref, agency, [&] { return vm_.resume(thread, arguments); });
    if (outcome && outcome != Outcome::Done) report(ref, "a coroutine", *outcome);
    return !outcome;
}

void Instances::releaseAll() {
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        Instance& instance = slots_.edit(slot);
        luaL_unref(lua_, LUA_REGISTRYINDEX, instance.environment);
        for (std::size_t which = 0; which < scene::callbacks.size(); ++which) dropCallback(instance, which);
    }
    InstancesState::operator=({});
}

void Instances::rebuild(const std::function<void(Instance&)>& readCode) {
    std::vector<std::uint32_t> free;
    std::vector<std::uint32_t> serials;
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot)
        slots_[slot].serial == 0 ? free.push_back(slot) : serials.push_back(slots_[slot].serial);
    std::vector<std::uint32_t> listed = freeSlots_;
    std::ranges::sort(listed);
    std::ranges::sort(serials);
    requireThat(listed == free && std::ranges::adjacent_find(serials) == serials.end() &&
                    (serials.empty() || serials.back() <= lastSerial_) && lastSerial_ < INT32_MAX,
                "the list of scripts contradicts itself");
    for (const InstanceRef ref : all()) {
        Instance& instance = slots_.edit(ref.slot);
        requireThat(instance.loaded && !instance.ending, "a script is half loaded or half ended");
        readCode(instance);
        for (std::size_t which = 0; which < definitions_.size(); ++which)
            definitions_[which] += instance.callbacks[which] == 0 ? 0U : 1U;
        addTurns(ref);
        setEnabled(ref, instance.enabled, instance.ownerEnabled);
    }
}

void Instances::noteTurn(InstanceRef ref) {
    if (!onTurn) return;
    const bool exists = ref.serial != 0 && slots_[ref.slot].serial == ref.serial;
    const Program* program = exists ? slots_[ref.slot].program.get() : nullptr;
    if (std::exchange(timed_, program) != program) onTurn(program);
}

void Instances::report(InstanceRef ref, std::string_view what, Outcome outcome) {
    if (vm_.budget.isStopping()) return;  // An outer call is being stopped too, and will say so.
    Diagnostic fault = vm_.fault();
    const Instance& instance = slots_[ref.slot];
    if (instance.serial != ref.serial) return vm_.console().scriptError(fault);

    if (fault.where.file.empty()) fault.where.file = instance.program->file;
    if (instance.isRule) {
        placeInRule(ref, fault);
    } else if (const scene::OwnerKind kind = instance.owner.kind(); kind == scene::OnLevel) {
        fault.message += fmt::format(" (in {} of the level)", what);
    } else {
        fault.message += fmt::format(" (in {} of {} {})", what, scene::nameOf(kind), instance.owner.id);
    }
    if (outcome == Outcome::Stopped) {
        const bool all = ++overruns_[instance.program->file] >= mostOverruns;
        fault.message +=
            fmt::format("; {}the {} is switched off", all ? "every copy of " : "", instance.isRule ? "rule" : "script");
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
            if (slot != ref.slot && (!all || slots_[slot].program != instance.program)) continue;
            Instance& each = slots_.edit(slot);
            switchOff(each);
            // Its variables go too, in case they are what filled the memory.
            programs_.pushEnvironment(lua_);
            lua_rawseti(lua_, LUA_REGISTRYINDEX, each.environment);
        }
    }
    vm_.console().scriptError(fault);
}

}  // namespace alcove::script
