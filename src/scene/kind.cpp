#include <alcove/core/digest.hpp>
#include <alcove/core/text.hpp>
#include <alcove/scene/add_kind.hpp>
#include <alcove/scene/bodies.hpp>
#include <alcove/scene/media.hpp>
#include <alcove/scene/pathfinder.hpp>
#include <alcove/scene/ui.hpp>

#include <algorithm>
#include <atomic>
#include <stdexcept>

namespace alcove::scene {
namespace {

/// Once the list has been seen, others hold pointers into it and tables of its length.
std::atomic<bool> isSealed = false;

std::vector<Kind>& allKinds() {
    // A new component needs its struct and its name here, and nothing else.
    static std::vector<Kind> all{
        makeKind<Transform>(),   makeKind<Sprite>(),           makeKind<Model>(),    makeKind<Flipbook>(),
        makeKind<AudioSource>(), makeKind<PlayerController>(), makeKind<Camera>(),   makeKind<Collider>(),
        makeKind<Rigidbody>(),   makeKind<UITransform>(),      makeKind<UISprite>(), makeKind<UIText>(),
        makeKind<UIButton>(),    makeKind<Pathfinder>(),
    };
    return all;
}

template <class T>
concept Vector = requires { T::length(); };

/// Calls `visit` for each number, flag and string.
template <class Void, class Visit>
void eachScalar(const Fields& fields, Void* owner, Visit visit) {
    for (const Field& each : fields) {
        each.visit(owner, [&]<class T>(T& value) {
            if constexpr (Vector<T>) {
                for (int axis = 0; axis < T::length(); ++axis) visit(value[axis]);
            } else {
                visit(value);
            }
        });
    }
}

}  // namespace

std::string propertyOf(std::string_view name) {
    return name.starts_with("UI") ? "ui" + std::string(name.substr(2)) : lowerFirst(name);
}

std::span<const Kind> kinds() {
    isSealed.store(true, std::memory_order_relaxed);
    return allKinds();
}

void addKind(Kind kind) {
    const auto refuse = [&](const char* cause) {
        throw std::logic_error("cannot add the component " + std::string(kind.about.name) + ": " + cause);
    };
    if (isSealed) refuse("components must be added before any is looked up");
    if (kind.about.number < firstOwnKind || kind.about.number > lastOwnKind) refuse("its number is out of range");
    for (const Kind& other : allKinds()) {
        if (other.property == kind.property || other.about.number == kind.about.number)
            refuse("its name or number is taken");
    }
    allKinds().push_back(std::move(kind));
}

const Kind* findKind(std::string_view name) {
    const auto found = std::ranges::find(kinds(), name, [](const Kind& kind) { return kind.about.name; });
    return found == kinds().end() ? nullptr : &*found;
}

void writeFields(ecs::Writer& out, const Fields& fields, const void* owner) {
    eachScalar(fields, owner, [&](const auto& value) { out.write(value); });
}

std::uint64_t hashFields(const Fields& fields, const void* owner, const void* defaults) {
    return Digest().addChanges(fields, owner, defaults).value();
}

void readFields(ecs::Reader& in, const Fields& fields, void* owner) {
    eachScalar(fields, owner, [&](auto& value) { in.read(value); });
}

}  // namespace alcove::scene
