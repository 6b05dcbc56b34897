add_test(NAME horror_play COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/play $<TARGET_FILE:alcove>)
