alcove_test(render alcove::player)
