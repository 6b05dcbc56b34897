#include <alcove/core/digest.hpp>
#include <alcove/core/text.hpp>
#include <alcove/scene/bodies.hpp>
#include <alcove/scene/media.hpp>
#include <alcove/scene/pathfinder.hpp>
#include <alcove/scene/ui.hpp>

#include <algorithm>

namespace alcove::scene {
namespace {

template <Described T>
Kind makeKind() {
    const std::string_view name = T::about.name;
    const std::string property = name.starts_with("UI") ? "ui" + std::string(name.substr(2)) : lowerFirst(name);
    return {T::about,       property,        &ecs::componentType<T>,
            &fieldsOf<T>(), &defaultOf<T>(), [] { return ecs::AnyComponent(T{}); }};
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

std::span<const Kind> kinds() {
    // A new component needs its struct and its name here, and nothing else.
    static const std::array all{
        makeKind<Transform>(),   makeKind<Sprite>(),           makeKind<Model>(),    makeKind<Flipbook>(),
        makeKind<AudioSource>(), makeKind<PlayerController>(), makeKind<Camera>(),   makeKind<Collider>(),
        makeKind<Rigidbody>(),   makeKind<UITransform>(),      makeKind<UISprite>(), makeKind<UIText>(),
        makeKind<UIButton>(),    makeKind<Pathfinder>(),
    };
    return all;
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
