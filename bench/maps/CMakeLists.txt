add_executable(culling_bench EXCLUDE_FROM_ALL culling.cpp)
target_link_libraries(culling_bench PRIVATE alcove::player)
target_include_directories(culling_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
alcove_compile_options(culling_bench)
