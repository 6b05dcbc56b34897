alcove_layer(scene USES core ecs map assets PRIVATE nlohmann_json::nlohmann_json)
