find_package(Threads REQUIRED)
alcove_layer(ecs PUBLIC Threads::Threads)
set_target_properties(alcove_ecs PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(alcove_ecs PRIVATE -fno-semantic-interposition)
