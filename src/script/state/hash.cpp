#include "entries.hpp"
#include "leaves.hpp"
#include "waiting_calls.hpp"

#include <alcove/core/digest.hpp>
#include <alcove/script/hash.hpp>

namespace alcove::script {
namespace {

/// Numbers objects in the order in which it meets them, and hashes each once.
class HashWalk {
public:
    explicit HashWalk(const Vm& vm) : vm_(vm), builtins_(vm.builtins()), numbers_(vm.arena()) {}

    /// Hashes all that is new behind it, while that is still in the processor's cache.
    void addRegistered(int index) {
        const TValue& root = raw::inRegistry(vm_.state(), index);
        ttisthread(&root) ? addCoroutine(*thvalue(&root)) : add(root);
        drain();
    }

    /// By what scripts have put into them.
    void addBuiltins() {
        digest.add(builtins_.generator());
        for (const Builtins::Original& original : builtins_.tables()) {
            if (original.isUntouched()) continue;
            const Table& table = *original.table;
            eachEntry(table, [&](const TValue& key, const TValue& value) {
                const Node* node = ttisshrstring(&key) ? nodefromval(&value) : nullptr;
                if (node && original.holds(*node, static_cast<std::size_t>(node - table.node))) return;
                digest.add(original.name);
                add(key);
                add(value);
            });
            if (table.metatable == original.metatable) continue;
            digest.add(original.name);
            addMetatable(table);
        }
        drain();
    }

    Digest digest;

private:
    void addCoroutine(const lua_State& thread) {
        for (const WaitingCall& call : callsOf(thread)) {
            add(call.function);
            digest.add(call.site, call.varargs.size());
            for (const TValue& each : call.varargs) add(each);
            for (const WaitingCall::Local& local : call.locals) add(local.value);
        }
    }

    /// From a list, since a script's chain of tables may be far deeper than the C stack.
    void drain() {
        while (!waiting_.empty()) {
            const TValue object = raw::valueOf(waiting_.back());
            waiting_.pop_back();
            if (ttistable(&object)) {
                addTable(*hvalue(&object));
            } else if (ttisLclosure(&object)) {
                addClosure(*clLvalue(&object));
            } else {
                for (const TValue& each : std::span(clCvalue(&object)->upvalue, clCvalue(&object)->nupvalues))
                    add(each);
            }
        }
    }

    void add(const TValue& value) {
        if (ttistable(&value) || ttisclosure(&value)) return addObject(value);
        digest.add(leaves_.digestOfLeaf(value));
    }

    void addObject(const TValue& object) {
        std::uint32_t& number = numbers_[gcvalue(&object)];
        if (const std::uint64_t name = number == 0 ? builtins_.nameOf(object) : 0) {
            digest.add(name);
            return;
        }
        if (number == 0) {
            number = ++lastNumber_;
            waiting_.push_back(gcvalue(&object));
        }
        digest.add(std::uint64_t{number} << 8U | rawtt(&object));
    }

    void addTable(const Table& table) {
        eachEntry(table, [&](const TValue& key, const TValue& value) {
            if (leaves_.isCopyOfGlobal(table, key, value)) return;
            add(key);
            add(value);
        });
        addMetatable(table);
    }

    /// No key is nil, so this also marks the end of the entries.
    void addMetatable(const Table& table) {
        add(raw::nil);
        add(table.metatable ? raw::valueOf(obj2gco(table.metatable)) : raw::nil);
    }

    void addClosure(const LClosure& closure) {
        const Proto& code = *closure.p;
        digest.add(leaves_.digestOfText(*code.source) + code.label +
                   static_cast<unsigned>(code.label == 0 ? code.linedefined : 0));
        for (int at = 0; at < code.sizeupvalues; ++at) {
            // Such names are the translator's.
            if (!raw::textOf(*code.upvalues[at].name).starts_with("__")) add(*closure.upvals[at]->v);
        }
    }

    const Vm& vm_;
    const Builtins& builtins_;
    Leaves leaves_{vm_};
    ObjectNumbers numbers_;
    std::uint32_t lastNumber_ = 0;
    std::vector<GCObject*> waiting_;
};

}  // namespace

std::uint64_t hashScripts(const Vm& vm, const Programs& programs, const Instances& instances, const Timers& timers,
                          std::span<const int> tables) {
    HashWalk walk(vm);
    walk.digest.add(Random(vm.random).next(), Random(vm.effectsRandom).next());
    walk.addBuiltins();
    for (const InstanceRef ref : instances.all()) {
        const Instance& instance = *instances.find(ref);
        walk.addRegistered(instance.environment);
        for (const int callback : instance.callbacks) {
            if (callback != 0) walk.addRegistered(callback);
        }
    }
    for (const auto& [file, module] : programs.modules) {
        if (!module.isShared) continue;
        walk.addRegistered(module.environment);
        walk.addRegistered(module.result);
    }
    for (const auto& [key, timer] : timers.all()) walk.addRegistered(timer.call);
    for (const int table : tables) walk.addRegistered(table);
    return walk.digest.value();
}

}  // namespace alcove::script
