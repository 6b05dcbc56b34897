#pragma once

// The parts that level and prefab files share.

#include <alcove/core/limits.hpp>
#include <alcove/scene/level.hpp>
#include <alcove/scene/object_reader.hpp>

#include <unordered_map>

namespace alcove::scene {

/// Gives each object of a list its id: the one written, or else the next that no other has.
class IdPool {
public:
    IdPool(std::span<const Value> objects, std::uint32_t first);

    /// Also names the reader's subject, as "`noun` ID 'name'".
    std::uint32_t claim(ObjectReader& reader, const Value& object, std::string_view noun);

private:
    std::unordered_map<std::uint32_t, const Value*> written_;
    std::uint32_t first_;
    std::uint32_t next_;
};

/// Empty, with an error, if it is longer than the limit.
std::span<const Value> limitedList(ObjectReader& document, std::string_view key, const Limit& limit);

Attachments readAttachments(ObjectReader& owner);
std::vector<EntityPlan> readEntities(ObjectReader& document);

}  // namespace alcove::scene
