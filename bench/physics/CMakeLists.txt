# Jolt is only the yardstick. `run` puts it under build/jolt. It has a target of its own because its options, such as
# AVX2, must not reach Alcove's side.
add_library(physics_bench_jolt STATIC EXCLUDE_FROM_ALL jolt_engine.cpp)
target_link_libraries(physics_bench_jolt PRIVATE alcove::core)
alcove_compile_options(physics_bench_jolt)
find_package(Jolt CONFIG QUIET HINTS ${PROJECT_SOURCE_DIR}/build/jolt)
if(Jolt_FOUND)
  # Jolt's package asks for its profiler by the name of our configuration, but the library was built without one.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
  target_link_libraries(physics_bench_jolt PRIVATE Jolt::Jolt)
  target_compile_definitions(physics_bench_jolt PRIVATE ALCOVE_HAS_JOLT)
endif()

add_executable(physics_bench EXCLUDE_FROM_ALL alcove_engine.cpp bodies.cpp main.cpp queries.cpp scenes.cpp)
target_link_libraries(physics_bench PRIVATE alcove::physics physics_bench_jolt)
alcove_compile_options(physics_bench)
