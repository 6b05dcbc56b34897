# The engine's libraries. `./dev` lists the Debian packages that hold them.
include(${CMAKE_CURRENT_LIST_DIR}/SimulationLibraries.cmake)
find_package(CLI11 REQUIRED)
find_package(SDL2 REQUIRED)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

include(${CMAKE_CURRENT_LIST_DIR}/Lua.cmake)

find_file(ALCOVE_FONT NotoSans-Regular.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/noto noto google-noto REQUIRED)
