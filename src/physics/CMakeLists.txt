alcove_layer(physics USES core ecs map scene)
