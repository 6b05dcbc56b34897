# What a release has offered must stay: see "What keeps working" in docs/reference/files.md.
add_test(NAME promised_names COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare-names $<TARGET_FILE:alcove>)
add_test(NAME promised_files COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/open-samples $<TARGET_FILE:alcove>)
add_test(NAME promised_files_frozen COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/frozen-samples)
add_test(NAME promised_files_can_fail COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/break-samples $<TARGET_FILE:alcove>)
