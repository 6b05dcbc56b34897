#include <alcove/ecs/any_component.hpp>

namespace alcove::ecs {

AnyComponent::AnyComponent(const ComponentType& type, const void* stored) : memory_(allocate(type)) {
    type.copy(memory_.get(), stored);
}

AnyComponent& AnyComponent::operator=(AnyComponent other) noexcept {
    memory_.swap(other.memory_);
    return *this;
}

AnyComponent::~AnyComponent() {
    if (memory_) type().destroy(stored());
}

AnyComponent::Memory AnyComponent::allocate(const ComponentType& type) {
    return {::operator new(type.size, std::align_val_t{type.alignment}), Free{&type}};
}

void AnyComponent::Free::operator()(void* memory) const noexcept {
    ::operator delete(memory, std::align_val_t{type->alignment});
}

}  // namespace alcove::ecs
