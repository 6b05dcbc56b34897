alcove_test(physics alcove::physics)
# The oracle looks at every body in every frame, which takes far longer unoptimised than optimising it does.
target_compile_options(physics_tests PRIVATE -O1)

add_test(NAME physics_scenes COMMAND alcove test ${CMAKE_CURRENT_SOURCE_DIR}/scenes)
