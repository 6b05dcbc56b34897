alcove_layer(core PUBLIC glm::glm fmt::fmt PRIVATE PkgConfig::sleef PkgConfig::utf8proc PkgConfig::xxhash)
