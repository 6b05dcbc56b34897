alcove_layer(cli USES cli/player tools)
# Parsing a command line takes no time to run, and a minute to optimise fully. It cannot be left unoptimised, because the
# linker takes the first copy of each template, such as a string's, for the whole engine.
target_compile_options(alcove_cli PRIVATE $<$<CONFIG:Release>:-O1>)

alcove_program(alcove alcove::cli engine)

# Exporting copies it from beside the program that exports.
add_dependencies(alcove alcove-player)
if(TARGET alcove-editor)
  # The editor has this program do its exporting.
  add_dependencies(alcove-editor alcove)
endif()
