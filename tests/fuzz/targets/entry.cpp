#include "targets.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("ALCOVE_FUZZ_TARGET");
    static const alcove::fuzz::Target target = alcove::fuzz::targets().at(name ? name : "");
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
