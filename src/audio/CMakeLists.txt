alcove_layer(audio USES game PRIVATE PkgConfig::openal)
