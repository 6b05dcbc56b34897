alcove_test(game alcove::game)
