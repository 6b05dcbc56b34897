add_executable(ecs_bench EXCLUDE_FROM_ALL alcove_rows.cpp array_rows.cpp entt_rows.cpp main.cpp
                                          ${PROJECT_SOURCE_DIR}/tests/ecs/heap_meter.cpp)
target_link_libraries(ecs_bench PRIVATE alcove::ecs benchmark::benchmark)
target_include_directories(ecs_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
alcove_compile_options(ecs_bench)

# EnTT is only the yardstick. `run` puts it under build/entt.
find_path(ALCOVE_ENTT_INCLUDE entt/entity/registry.hpp HINTS ${PROJECT_SOURCE_DIR}/build/entt/include)
if(ALCOVE_ENTT_INCLUDE AND EXISTS ${ALCOVE_ENTT_INCLUDE}/entt)
  target_include_directories(ecs_bench SYSTEM PRIVATE ${ALCOVE_ENTT_INCLUDE})
  set_source_files_properties(entt_rows.cpp PROPERTIES COMPILE_DEFINITIONS ALCOVE_HAS_ENTT)
endif()
