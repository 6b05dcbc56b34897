alcove_test(templates alcove::editor_model)
add_dependencies(templates_tests alcove) # It brings the templates along.
target_compile_definitions(templates_tests
                           PRIVATE ALCOVE_BUILT_TEMPLATES="${PROJECT_BINARY_DIR}/share/alcove/templates")
