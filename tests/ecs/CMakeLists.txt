alcove_test(ecs alcove::ecs)

# ecs_program(NAME SOURCE) makes a small program that, like the tests, is not worth optimising.
function(ecs_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE alcove::ecs)
  target_compile_options(${name} PRIVATE -O0)
  alcove_compile_options(${name})
endfunction()

ecs_program(ecs_peer peer/main.cpp)
add_dependencies(ecs_tests ecs_peer)
set_source_files_properties(world_test.cpp PROPERTIES COMPILE_DEFINITIONS ALCOVE_ECS_PEER="$<TARGET_FILE:ecs_peer>")

ecs_program(ecs_rollback ${PROJECT_SOURCE_DIR}/examples/rollback/main.cpp)
add_test(NAME ecs_rollback COMMAND ecs_rollback)

set(manual ${PROJECT_SOURCE_DIR}/docs/reference/entities.md)
set(extractor ${CMAKE_CURRENT_SOURCE_DIR}/ExtractSamples.cmake)
set(samples ${CMAKE_CURRENT_BINARY_DIR}/manual_samples.cpp)
add_custom_command(OUTPUT ${samples} COMMAND ${CMAKE_COMMAND} -DPAGE=${manual} -DOUTPUT=${samples} -P ${extractor}
                   DEPENDS ${manual} ${extractor} VERBATIM)
ecs_program(ecs_manual ${samples})
target_compile_options(ecs_manual PRIVATE -UNDEBUG)
add_test(NAME ecs_manual COMMAND ecs_manual)

# The consumer links this build's library, so it needs the same sanitizers, if any.
string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
string(REGEX MATCHALL "-fsanitize=[^ ]+" sanitizers "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}}")
list(JOIN sanitizers " " sanitizers)
add_test(NAME ecs_package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set_tests_properties(ecs_package PROPERTIES ENVIRONMENT
                     "CXX=${CMAKE_CXX_COMPILER};LDFLAGS=${sanitizers};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
