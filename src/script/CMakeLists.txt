alcove_layer(script USES core scene PUBLIC Lua::Lua)

# The loop of interpreter.cpp stands in for that of a static Lua whose insides it knows.
set(execute _Z12luaV_executeP9lua_StateP8CallInfo)
execute_process(COMMAND ${CMAKE_NM} ${ALCOVE_LUA_LIBRARY} OUTPUT_VARIABLE lua_symbols ERROR_QUIET)
if(lua_VERSION VERSION_EQUAL 5.4.4 AND ALCOVE_LUA_LIBRARY MATCHES "\\.a$" AND lua_symbols MATCHES " T ${execute}")
  set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_DEFINITIONS ALCOVE_OWN_INTERPRETER)
  target_link_options(alcove_script INTERFACE LINKER:--wrap=${execute})
else()
  message(STATUS "Lua is not a static 5.4.4, so scripts will run on its own, slower interpreter")
endif()
