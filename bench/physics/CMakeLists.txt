add_executable(physics_bench EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(physics_bench PRIVATE alcove::physics)
alcove_compile_options(physics_bench)
