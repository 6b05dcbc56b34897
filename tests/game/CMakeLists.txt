alcove_test(game alcove::game)
target_compile_definitions(game_tests PRIVATE ALCOVE_BUILT_TEMPLATES="${PROJECT_BINARY_DIR}/share/alcove/templates")
