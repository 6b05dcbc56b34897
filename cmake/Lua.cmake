# Lua, made repeatable and stoppable. Its objects are copied from the system's static library with some of their imports
# renamed, so that src/script/imports.cpp answers them. They become part of the script layer.
# It is the C++ build, which raises errors as exceptions, so destructors run.
find_library(ALCOVE_LUA_LIBRARY NAMES liblua5.4-c++.a HINTS ${lua_LIBRARY_DIRS} REQUIRED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ALCOVE_LUA_LIBRARY})

set(renames --redefine-sym strcoll=strcmp)
foreach(name sin cos tan asin acos atan2 sinh cosh tanh exp log log2 log10 pow clock time lua_topointer)
  list(APPEND renames --redefine-sym ${name}=alcove_${name})
endforeach()
list(APPEND renames --redefine-sym _Z8luaS_newP9lua_StatePKc=alcove_luaS_new)

set(folder ${PROJECT_BINARY_DIR}/lua)
file(MAKE_DIRECTORY ${folder}/stock)
execute_process(COMMAND ${CMAKE_AR} x ${ALCOVE_LUA_LIBRARY} WORKING_DIRECTORY ${folder}/stock COMMAND_ERROR_IS_FATAL ANY)
file(GLOB objects RELATIVE ${folder}/stock ${folder}/stock/*.o)
set(ALCOVE_LUA_OBJECTS)
foreach(object IN LISTS objects)
  # The two that define a renamed function keep its name.
  set(own ${renames})
  if(object MATCHES "^lapi")
    list(TRANSFORM own REPLACE "=alcove_lua_topointer" "=lua_topointer")
  elseif(object MATCHES "^lstring")
    set(own)
  elseif(object MATCHES "^ltablib")
    list(APPEND own --redefine-sym lua_geti=alcove_lua_geti)
  endif()
  execute_process(COMMAND ${CMAKE_OBJCOPY} ${own} stock/${object} renamed WORKING_DIRECTORY ${folder}
                  COMMAND_ERROR_IS_FATAL ANY)
  file(COPY_FILE ${folder}/renamed ${folder}/${object} ONLY_IF_DIFFERENT)
  list(APPEND ALCOVE_LUA_OBJECTS ${folder}/${object})
endforeach()
