#include <alcove/cli/commands.hpp>

int main(int argc, char** argv) { return alcove::cli::run(argc, argv); }
