#pragma once

#include <stdexcept>

namespace alcove::ecs {

/// The base of all that this library throws. A call that throws one has changed nothing.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The handle is empty, or its entity was destroyed or rewound away.
struct EntityNotAlive : Error {
    using Error::Error;
};

struct ComponentNotFound : Error {
    using Error::Error;
};

struct ComponentAlreadyExists : Error {
    using Error::Error;
};

/// The entity belongs to another world.
struct ForeignEntity : Error {
    using Error::Error;
};

/// An entity would become its own ancestor.
struct HierarchyCycle : Error {
    using Error::Error;
};

/// The call cannot be made inside the query, observer or tick that is running.
struct WorldBusy : Error {
    using Error::Error;
};

/// A component type lacks the traits that hashing or saving needs.
struct UnsupportedType : Error {
    using Error::Error;
};

/// The bytes are damaged, or were not written by `World::toBytes`.
struct BadBytes : Error {
    using Error::Error;
};

/// A history does not hold the tick that was asked for.
struct TickNotRecorded : Error {
    using Error::Error;
};

}  // namespace alcove::ecs
