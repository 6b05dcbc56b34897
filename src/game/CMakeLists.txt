alcove_layer(game USES core ecs map assets scene physics script PRIVATE PkgConfig::zstd)
