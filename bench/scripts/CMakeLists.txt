add_executable(scripts_bench EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(scripts_bench PRIVATE alcove::game)
alcove_compile_options(scripts_bench)
