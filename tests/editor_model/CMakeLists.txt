alcove_test(editor_model alcove::editor_model alcove::game)
