if(NOT TARGET alcove_shooter)
  # Alcove builds without the art, but a run of the tests that left out the shooter's must not pass.
  add_test(NAME shooter COMMAND sh -c "echo '${ALCOVE_SHOOTER_FAULT}' && false")
  return()
endif()

add_test(NAME shooter_play COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/play $<TARGET_FILE:alcove>)
add_test(NAME shooter_window COMMAND xvfb-run -a ${CMAKE_CURRENT_SOURCE_DIR}/play-in-a-window $<TARGET_FILE:alcove>)
add_test(NAME shooter_soak COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/soak $<TARGET_FILE:alcove>)
