alcove_test(map alcove::map)
