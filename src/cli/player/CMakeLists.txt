# The program that an export ships, and the part of the command line that it shares with `alcove`.
alcove_layer(cli/player USES player PUBLIC CLI11::CLI11)
target_compile_definitions(alcove_cli_player PRIVATE ALCOVE_VERSION="${PROJECT_VERSION}")
# It is optimised as little as the rest of the command line is, except that a browser has to download it.
target_compile_options(alcove_cli_player PRIVATE $<$<CONFIG:Release>:$<IF:$<PLATFORM_ID:Emscripten>,-Oz,-O1>>)

alcove_program(alcove-player alcove::cli_player engine)
