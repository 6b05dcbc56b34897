#pragma once

#include <alcove/core/stamped.hpp>
#include <alcove/core/state.hpp>
#include <alcove/map/sector.hpp>
#include <alcove/scene/callbacks.hpp>
#include <alcove/scene/identity.hpp>
#include <alcove/script/programs.hpp>

#include <functional>

struct CallInfo;
struct Table;
struct TString;

namespace alcove::script {

using scene::Callback;
using scene::PlayerNumber;

/// Names one running script. It never comes to name another.
struct InstanceRef {
    std::uint32_t slot = 0;
    std::uint32_t serial = 0;  ///< 0 for none.
    bool operator==(const InstanceRef&) const = default;

    ALCOVE_STATE(slot, serial);
};

/// What a script is attached to: an entity, a sector, a wall, or else the level.
struct Owner {
    ecs::EntityId entity;
    map::SectorIndex sector = map::noSector;
    std::uint32_t id = 0;  ///< That of the entity, the sector or the wall.
    bool isWall = false;

    ALCOVE_STATE(entity, sector, id, isWall);

    [[nodiscard]] scene::OwnerKind kind() const {
        if (!entity.isEmpty()) return scene::OnEntity;
        return sector != map::noSector ? scene::OnSector : isWall ? scene::OnWall : scene::OnLevel;
    }
};

/// One attachment of a program, with its own globals.
struct Instance {
    std::uint32_t serial = 0;
    bool enabled = true;
    bool ownerEnabled = true;
    bool loaded = false;
    bool active = false;  ///< As of the last time that the Update pass reached it.
    bool started = false;
    bool stopped = false;  ///< Switched off for good, for going past a limit.
    bool ending = false;
    bool isRule = false;
    int environment = LUA_NOREF;
    std::array<int, scene::callbacks.size()> callbacks{};  ///< Registry indexes; 0 where it has none.
    Owner owner;
    std::shared_ptr<const Program> program;

    // A registry index means nothing in itself. The walk of the Lua heap covers what it names.
    ALCOVE_STATE_AND_CACHES((serial, enabled, ownerEnabled, loaded, active, started, stopped, ending, isRule, owner,
                             program),
                            (environment, callbacks));

    [[nodiscard]] bool wantsToRun() const { return enabled && ownerEnabled && !stopped; }
    [[nodiscard]] bool isRunning() const { return active && wantsToRun(); }
    [[nodiscard]] int callback(Callback which) const { return callbacks[static_cast<std::size_t>(which)]; }
    /// Entities' scripts come first, then the map's and the level's, and then rules. Within each the older is first.
    [[nodiscard]] std::uint64_t order() const {
        return std::uint64_t{isRule ? 2U : owner.entity.isEmpty() ? 1U : 0U} << 32U | serial;
    }
};

/// A player on whose behalf the engine calls into a script.
struct Agency {
    enum class Claim : std::uint8_t {
        Offered,  ///< The owner of the script's entity comes first.
        Kept,     ///< It comes before that owner, but not before the owners of the scripts that this one calls.
        Imposed,  ///< It comes before all of them.
    };

    PlayerNumber player = scene::nobody;
    Claim claim = Claim::Offered;
};

/// All of `Instances` that a snapshot must copy.
class InstancesState {
public:
    [[nodiscard]] std::size_t sizeInBytes() const {
        return slots_.size() * sizeof(Instance) + (updates_.size() + fixedUpdates_.size()) * sizeof(Turn);
    }

protected:
    /// An entry of a pass. A script without that callback has none, and so costs nothing.
    struct Turn {
        std::uint64_t order;
        InstanceRef ref;
        int function;
        int environment;  ///< 0 unless the script is running. With this the pass need not look at the instance.
        /// Which node of its globals held another entity when it was switched on, if any. Only for prefetching.
        std::optional<std::uint32_t> link;
    };

    StampedVector<Instance> slots_;
    std::vector<std::uint32_t> freeSlots_;
    std::uint32_t lastSerial_ = 0;
    std::vector<Turn> updates_;
    std::vector<Turn> fixedUpdates_;
    bool hasDeadTurns_ = false;
    std::map<std::uint64_t, InstanceRef> switched_;  ///< By order: those whose flags changed since their last turn.
    std::array<std::size_t, scene::callbacks.size()> definitions_{};
    std::map<std::string, int> overruns_;  ///< By file.

    ALCOVE_STATE_AND_CACHES((slots_, freeSlots_, lastSerial_, overruns_),
                            (updates_, fixedUpdates_, hasDeadTurns_, switched_, definitions_));
};

/// The running scripts of a level: loading them, calling them in order, and ending them.
class Instances : public InstancesState {
public:
    Instances(Vm& vm, Programs& programs);

    /// Runs the top level in a new environment, which `prepare` finds on top of the stack. None if that fails.
    InstanceRef load(const std::shared_ptr<const Program>& program, Owner owner,
                     const std::function<void(InstanceRef)>& prepare, bool isRule = false);
    /// Looks up its callbacks, once its fields are set. It starts when the next pass reaches it.
    void finishLoading(InstanceRef ref, bool enabled, bool ownerEnabled);
    /// Calls `OnEnable` without waiting for that. `Start` still comes with the pass.
    void enableNow(InstanceRef ref);
    /// The same for both, unless it is running already.
    void startNow(InstanceRef ref);
    /// Calls `OnDestroy` if it has started, and forgets it.
    void destroy(InstanceRef ref);
    /// Forgets it without a word.
    void discard(InstanceRef ref) {
        if (find(ref)) forget(ref);
    }
    /// For a sector's script, when an edit has given that sector another place in the map's list.
    void followSector(InstanceRef ref, map::SectorIndex sector) {
        if (find(ref)) slots_.edit(ref.slot).owner.sector = sector;
    }
    void destroyAllBut(const std::function<bool(const Owner&)>& stays);
    /// Which function each global with a callback's name holds. A reload's new code for a function counts as the same.
    using CallbackGlobals = std::array<std::uint64_t, scene::callbacks.size()>;
    [[nodiscard]] CallbackGlobals callbackGlobals(InstanceRef ref) const;
    /// After a reload: takes the program as its own, and looks up the callbacks whose globals the reload has changed.
    void adopt(InstanceRef ref, std::shared_ptr<const Program> program, const CallbackGlobals& before);
    /// Lets a file that has overrun be loaded again.
    void forgive(const std::string& file) { overruns_.erase(file); }

    [[nodiscard]] std::size_t count() const { return slots_.size() - freeSlots_.size(); }
    /// In the order of their turns.
    [[nodiscard]] std::vector<InstanceRef> all() const;
    /// Null once it has ended or is ending.
    [[nodiscard]] const Instance* find(InstanceRef ref) const {
        const bool known = ref.serial != 0 && ref.slot < slots_.size() && slots_[ref.slot].serial == ref.serial;
        return known && !slots_[ref.slot].ending ? &slots_[ref.slot] : nullptr;
    }
    /// Also of one that is ending.
    [[nodiscard]] std::optional<Owner> ownerOf(InstanceRef ref) const {
        const bool known = ref.serial != 0 && ref.slot < slots_.size() && slots_[ref.slot].serial == ref.serial;
        return known ? std::optional(slots_[ref.slot].owner) : std::nullopt;
    }
    void setEnabled(InstanceRef ref, bool enabled, bool ownerEnabled);
    /// The one whose callback the engine is in.
    [[nodiscard]] InstanceRef running() const { return running_; }
    /// Whom the running code acts for. It is always nobody without `ownerOfHandle`.
    [[nodiscard]] PlayerNumber actor() const { return ownerOfHandle ? findActor() : scene::nobody; }
    /// While one lives, what is called acts for its player, as far as the claim goes.
    class Acting {
    public:
        Acting(Instances& instances, Agency agency);
        Acting(const Acting&) = delete;
        Acting& operator=(const Acting&) = delete;
        ~Acting();

    private:
        Instances& instances_;
        Agency outer_;
        const CallInfo* outerCaller_;
    };
    /// Whether any script defines it, so that an event with no listener can be skipped.
    [[nodiscard]] bool anyDefines(Callback which) const { return definitions_[static_cast<std::size_t>(which)] > 0; }

    /// Whether `send` would call it.
    [[nodiscard]] bool answers(InstanceRef ref, Callback which) const {
        const Instance* instance = find(ref);
        return instance && instance->isRunning() && instance->callback(which) != 0;
    }

    /// `OnEnable` and `Start` for each that is waiting, without `Update`.
    void start();
    void update();
    void fixedUpdate();

    /// Calls a callback, if the script is running and defines it.
    template <class... Args>
    void send(InstanceRef ref, Callback which, const Args&... arguments) {
        const Instance* instance = find(ref);
        if (instance && instance->isRunning()) deliver(ref, *instance, which, arguments...);
    }
    /// Calls the script's global of that name, if it is running. False if it has no such function.
    template <class... Args>
    bool sendNamed(InstanceRef ref, std::string_view function, const Args&... arguments) {
        if (!pushFunction(ref, function)) return false;
        (Stack<Args>::push(lua_, arguments), ...);
        find(ref)->isRunning() ? static_cast<void>(call(ref, function, sizeof...(Args)))
                               : lua_pop(lua_, int{sizeof...(Args)} + 1);
        return true;
    }
    /// Pushes it onto the main stack, unless the script has no global function of that name.
    bool pushFunction(InstanceRef ref, std::string_view name);

    /// Calls the function under its arguments on the stack, as this script, and reports what goes wrong.
    /// False if anything does, and then there are no results.
    bool call(InstanceRef ref, std::string_view what, int arguments, int results = 0, Agency agency = {});
    /// The same for a coroutine. True if it has come to a wait.
    bool resume(InstanceRef ref, lua_State* thread, int arguments, Agency agency);
    /// Calls a callback of each script that defines it, even of one that is not running.
    template <class... Args>
    void sendToAll(Callback which, const Args&... arguments) {
        for (const InstanceRef ref : anyDefines(which) ? all() : std::vector<InstanceRef>()) {
            if (const Instance* instance = find(ref)) deliver(ref, *instance, which, arguments...);
        }
    }

    /// Before a saved game is read.
    void releaseAll();
    /// After its instances have been. `readCode` gives each its program, environment and callbacks. Throws
    /// `InputError`.
    void rebuild(const std::function<void(Instance&)>& readCode);

    /// Called when a script may have begun or ceased to run.
    std::function<void(const Instance&)> onSwitch = [](const Instance&) {};

    /// For a game of several players: the owner of the entity that some userdata stands for, if it stands for one.
    PlayerNumber (*ownerOfHandle)(void* memory) = nullptr;

    /// Rewrites the fault of a rule, which Lua has placed in the rule's translation.
    std::function<void(InstanceRef, Diagnostic&)> placeInRule;
    /// Whoever sets this can measure time: it is called when the engine passes into a script of another file, and with
    /// null when it leaves scripts.
    std::function<void(const Program*)> onTurn;

private:
    friend class Pass;

    static std::string_view nameOf(Callback which) { return scene::callbacks[static_cast<std::size_t>(which)].name; }
    template <class... Args>
    void deliver(InstanceRef ref, const Instance& instance, Callback which, const Args&... arguments) {
        if (instance.callback(which) == 0) return;
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, instance.callback(which));
        (Stack<Args>::push(lua_, arguments), ...);
        call(ref, nameOf(which), sizeof...(Args), 0, {ownerAmongArguments(sizeof...(Args))});
    }
    void findCallback(InstanceRef ref, std::size_t which);
    void dropCallback(Instance& instance, std::size_t which);
    void addTurns(InstanceRef ref);
    /// Has `running` give this script while the action runs.
    auto actAs(InstanceRef ref, Agency agency, auto action);
    [[nodiscard]] PlayerNumber findActor() const;
    /// That of the `entity` among a script's globals.
    [[nodiscard]] PlayerNumber ownerIn(const Table& globals) const;
    [[nodiscard]] PlayerNumber ownerAmongArguments(int count) const;
    /// Tells `onTurn`, if there is one.
    void noteTurn(InstanceRef ref);
    void runPass(std::span<const Turn> turns, Callback which);
    /// After any change to whether it is running.
    void refreshTurns(const Instance& instance);
    void applySwitches(std::uint64_t after, std::uint64_t upTo);
    void cutChain(InstanceRef ref);
    void report(InstanceRef ref, std::string_view what, Outcome outcome);
    void lendCommonGlobals(const Instance& instance, bool lends);
    void switchOff(Instance& instance);
    void forget(InstanceRef ref);

    Vm& vm_;
    lua_State* lua_;
    Programs& programs_;
    std::array<const TString*, scene::callbacks.size()> callbackNames_{};  ///< Kept from the collector.
    InstanceRef running_;
    Agency agency_;
    const CallInfo* caller_ = nullptr;  ///< The Lua call, if any, from which the engine has entered that script.
    std::size_t firings_ = 0;           ///< How many rules and `OnSignal`s are running, one inside another.
    bool isChainCut_ = false;           ///< Those have grown too many, and set nothing more off.
    bool isInPass_ = false;
    std::vector<InstanceRef> joining_;  ///< Those that were loaded during this pass, and get their turns after it.
    const Program* timed_ = nullptr;    ///< What `onTurn` was told last.
};

}  // namespace alcove::script
