alcove_layer(core PUBLIC glm::glm fmt::fmt PRIVATE PkgConfig::sleef PkgConfig::xxhash)
