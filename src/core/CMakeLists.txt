alcove_layer(core PUBLIC glm::glm fmt::fmt)
