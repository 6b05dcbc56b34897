#include "entries.hpp"
#include "leaves.hpp"

#include <alcove/script/hash.hpp>

#include <fmt/core.h>

#include <deque>
#include <unordered_set>

namespace alcove::script {
namespace {

/// Walks two heaps side by side, breadth first.
class DifferenceWalk {
public:
    DifferenceWalk(const Vm& first, const Vm& second) : vms_{&first, &second}, leaves_{Leaves(first), Leaves(second)} {}

    void addRoot(std::string name, int inFirst, int inSecond) {
        waiting_.push_back({std::move(name),
                            {raw::inRegistry(vms_[0]->state(), inFirst), raw::inRegistry(vms_[1]->state(), inSecond)}});
    }

    std::string run() {
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const auto& [path, values] = waiting_.front();
            const bool leadsOn = ttistable(values.data()) || ttisLclosure(values.data());
            if (rawtt(values.data()) != rawtt(&values[1])) return path;
            if (!leadsOn && leaves_[0].digestOfLeaf(values[0]) != leaves_[1].digestOfLeaf(values[1])) return path;
            if (!leadsOn || !seen_.insert(gcvalue(values.data())).second) continue;

            const std::array parts{partsOf(values[0], 0), partsOf(values[1], 1)};
            for (std::size_t at = 0; at < std::max(parts[0].size(), parts[1].size()); ++at) {
                if (at == parts[0].size()) return joined(path, parts[1][at].first);
                if (at == parts[1].size() || parts[0][at].first != parts[1][at].first)
                    return joined(path, parts[0][at].first);
                waiting_.push_back({joined(path, parts[0][at].first), {parts[0][at].second, parts[1][at].second}});
            }
        }
        return "";
    }

private:
    struct Pair {
        std::string path;
        std::array<TValue, 2> values;
    };

    static std::string joined(const std::string& path, const std::string& step) {
        constexpr std::size_t longest = 200;
        if (path.size() > longest) return path;
        return path.empty() || path.ends_with(' ') || step.starts_with('[') ? path + step : path + "." + step;
    }

    /// A table's entries or a function's upvalues, each with its name.
    [[nodiscard]] std::vector<std::pair<std::string, TValue>> partsOf(const TValue& object, std::size_t side) {
        std::vector<std::pair<std::string, TValue>> parts;
        if (ttistable(&object)) {
            eachEntry(*hvalue(&object), [&](const TValue& key, const TValue& value) {
                if (leaves_[side].isCopyOfGlobal(*hvalue(&object), key, value)) return;
                parts.emplace_back(ttisstring(&key)    ? std::string(raw::textOf(key))
                                   : ttisinteger(&key) ? fmt::format("[{}]", ivalue(&key))
                                                       : "[?]",
                                   value);
            });
            return parts;
        }
        const LClosure& closure = *clLvalue(&object);
        for (int at = 0; at < closure.p->sizeupvalues; ++at) {
            const std::string_view name = raw::textOf(*closure.p->upvalues[at].name);
            if (!name.starts_with('_')) parts.emplace_back(fmt::format("(local {})", name), *closure.upvals[at]->v);
        }
        return parts;
    }

    std::array<const Vm*, 2> vms_;
    std::array<Leaves, 2> leaves_;
    std::deque<Pair> waiting_;
    std::unordered_set<const GCObject*> seen_;
};

}  // namespace

std::string findDifference(const Heap& first, const Heap& second, std::pair<int, int> data) {
    DifferenceWalk walk(first.vm, second.vm);
    walk.addRoot("", LUA_RIDX_GLOBALS, LUA_RIDX_GLOBALS);
    for (const InstanceRef ref : first.instances.all()) {
        const Instance& instance = *first.instances.find(ref);
        const Instance* other = second.instances.find(ref);
        if (!other) continue;
        walk.addRoot(fmt::format("{} on {} {}: ", instance.isRule ? "a rule" : instance.program->file,
                                 scene::nameOf(instance.owner.kind()), instance.owner.id),
                     instance.environment, other->environment);
    }
    for (const auto& [file, module] : first.programs.modules) {
        const auto other = second.programs.modules.find(file);
        if (!module.isShared || other == second.programs.modules.end()) continue;
        walk.addRoot(file + ": ", module.environment, other->second.environment);
        walk.addRoot(file + ": ", module.result, other->second.result);
    }
    walk.addRoot("data", data.first, data.second);
    return walk.run();
}

}  // namespace alcove::script
