alcove_layer(player USES game render audio PRIVATE SDL2::SDL2)
