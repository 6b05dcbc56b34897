# Lua with Alcove's patch, as objects that become part of the script layer. It is compiled as C++, so that its errors
# are exceptions and destructors run.
alcove_source(lua
  URL https://www.lua.org/ftp/lua-5.4.4.tar.gz
  DEBIAN bookworm/lua5.4
  SHA256 164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61
  FILES src/*.c src/*.h
  PATCH ${CMAKE_CURRENT_LIST_DIR}/alcove.patch)

# The headers are <alcove/lua/...>, so that they are not mistaken for those of another Lua.
set(ALCOVE_LUA_INCLUDE ${PROJECT_BINARY_DIR}/sources/include)
file(GLOB lua_headers ${lua_source}/src/*.h)
foreach(header IN LISTS lua_headers ITEMS ${CMAKE_CURRENT_LIST_DIR}/alcove_config.h)
  cmake_path(GET header FILENAME name)
  configure_file(${header} ${ALCOVE_LUA_INCLUDE}/alcove/lua/${name} COPYONLY)
endforeach()

set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/whole.c PROPERTIES LANGUAGE CXX)
add_library(alcove_lua OBJECT ${CMAKE_CURRENT_LIST_DIR}/whole.c)
target_include_directories(alcove_lua PRIVATE ${lua_source}/src ${CMAKE_CURRENT_LIST_DIR}
                                              ${PROJECT_SOURCE_DIR}/src/core/include)
target_compile_options(alcove_lua PRIVATE -ffp-contract=off -w)
target_compile_definitions(alcove_lua PRIVATE LUA_COMPAT_5_3)

# Lua's licence is the comment that ends lua.h.
file(READ ${lua_source}/src/lua.h text)
string(REGEX MATCH "\\* Copyright \\(C\\) 1994.*SOFTWARE\\." text "${text}")
string(REGEX REPLACE "(^|\n)\\* ?" "\\1" text "${text}")
file(CONFIGURE OUTPUT ${ALCOVE_BUILT_IN_LICENCES}/Lua.txt CONTENT "${text}\n")
