alcove_test(routes alcove::game)
# The oracle floods a fine grid, which takes far longer unoptimised than optimising it does.
target_compile_options(routes_tests PRIVATE -O1)
