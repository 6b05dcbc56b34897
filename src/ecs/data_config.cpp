#include <alcove/ecs/data_config.hpp>

#include <algorithm>

namespace alcove::ecs {

DataConfig::DataConfig(std::initializer_list<AnyComponent> components) {
    for (const AnyComponent& component : components) add(component);
}

DataConfig& DataConfig::add(AnyComponent component) {
    const ComponentType& type = component.type();
    const auto sameType = [&](const AnyComponent& other) { return &other.type() == &type; };
    if (!type.multiple && std::ranges::any_of(components_, sameType)) {
        throw ComponentAlreadyExists("a data config cannot have a second " + std::string(type.name));
    }
    components_.push_back(std::move(component));
    return *this;
}

DataConfig& DataConfig::set(AnyComponent component) {
    remove(component.type());
    return add(std::move(component));
}

bool DataConfig::remove(const ComponentType& type) {
    return std::erase_if(components_, [&](const AnyComponent& component) { return &component.type() == &type; }) > 0;
}

void DataConfig::apply(Entity entity) const {
    entity.requireAlive();
    entity.world_->assign({&entity.id_, 1}, components_);
}

void DataConfig::apply(const Group& group) const { group.assign(components_); }

}  // namespace alcove::ecs
