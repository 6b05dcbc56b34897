#pragma once

// The whole entity library.

#include <alcove/ecs/data_config.hpp>
#include <alcove/ecs/entity.hpp>
#include <alcove/ecs/group.hpp>
#include <alcove/ecs/history.hpp>
#include <alcove/ecs/lookup.hpp>
#include <alcove/ecs/query.hpp>
#include <alcove/ecs/world.hpp>
