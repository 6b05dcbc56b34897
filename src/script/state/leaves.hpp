#pragma once

#include "identity.hpp"

#include <alcove/core/digest.hpp>

namespace alcove::script {

/// What a walk of the heap makes of the values at which it stops.
class Leaves {
public:
    explicit Leaves(const Vm& vm) : vm_(vm), builtins_(vm.builtins()) {}

    std::uint64_t digestOfText(const TString& text) { return recall(text).digest; }

    /// Of a value that leads to no other.
    std::uint64_t digestOfLeaf(const TValue& value) {
        if (ttisstring(&value)) return digestOfText(*tsvalue(&value));
        if (ttisinteger(&value)) return digestOf(ivalue(&value)) + 1;
        if (ttisfloat(&value)) return digestOf(luai_plainnan(fltvalue(&value)));
        if (ttisfulluserdata(&value)) return digestOf(identityOf(vm_, value));
        if (raw::isUnboxed(value)) return digestOf(value.value_.xy[0], value.value_.xy[1], value.z);
        return ttisnil(&value) ? 0 : builtins_.nameOf(value) + rawtt(&value);
    }

    /// Whether an environment has copies of shared globals is a matter of speed alone.
    bool isCopyOfGlobal(const Table& table, const TValue& key, const TValue& value) {
        if (!table.metatable || !ttisshrstring(&key) || (!ttistable(&value) && !ttisfunction(&value))) return false;
        const void*& global = recall(*tsvalue(&key)).global;
        if (global == value.value_.p) return true;
        const std::uint64_t name = builtins_.nameOf(value);
        if (name == 0 || name != Builtins::nameOfGlobal(raw::textOf(key))) return false;
        global = value.value_.p;
        return true;
    }

private:
    struct KnownText {
        const TString* text = nullptr;
        std::uint64_t digest = 0;
        const void* global = nullptr;  ///< The built-in of that name, once it has been met.
    };

    /// Texts are remembered for a while, since each instance of a script has the same names.
    KnownText& recall(const TString& text) {
        KnownText& known = texts_[reinterpret_cast<std::uintptr_t>(&text) / 8 % texts_.size()];
        if (known.text != &text) known = {&text, digestOf(raw::textOf(text))};
        return known;
    }

    const Vm& vm_;
    const Builtins& builtins_;
    std::array<KnownText, 1024> texts_;
};

}  // namespace alcove::script
