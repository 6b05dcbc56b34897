alcove_layer(cli USES player tools PRIVATE CLI11::CLI11)

add_executable(alcove main.cpp)
target_link_libraries(alcove PRIVATE alcove::cli)
alcove_compile_options(alcove)
set_target_properties(alcove PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_definitions(alcove_cli PRIVATE ALCOVE_VERSION="${PROJECT_VERSION}")
# Parsing a command line takes no time to run, and a minute to optimise.
target_compile_options(alcove_cli PRIVATE -O0)
install(TARGETS alcove COMPONENT engine)
