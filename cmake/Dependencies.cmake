# The engine's libraries. `./dev` lists the Debian packages that hold them.
find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Freetype REQUIRED)
find_package(SDL2 REQUIRED)
pkg_check_modules(glu REQUIRED IMPORTED_TARGET glu)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

# The C++ build of Lua raises errors as exceptions, so destructors run. It is linked statically, because scripts
# make tens of millions of calls into it a second and each would go through the dynamic linker's table.
pkg_check_modules(lua REQUIRED lua5.4-c++)
find_library(ALCOVE_LUA_LIBRARY NAMES liblua5.4-c++.a lua5.4-c++ HINTS ${lua_LIBRARY_DIRS} REQUIRED)
add_library(Lua::Lua UNKNOWN IMPORTED)
set_target_properties(Lua::Lua PROPERTIES IMPORTED_LOCATION ${ALCOVE_LUA_LIBRARY}
                                          INTERFACE_INCLUDE_DIRECTORIES "${lua_INCLUDE_DIRS}"
                                          INTERFACE_LINK_LIBRARIES "${CMAKE_DL_LIBS}")

find_file(ALCOVE_FONT NotoSans-Regular.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/noto noto google-noto REQUIRED)
