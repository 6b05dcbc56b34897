alcove_layer(map USES core PRIVATE PkgConfig::glu)
