alcove_test(script alcove::game)
