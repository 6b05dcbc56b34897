alcove_layer(script USES core scene PUBLIC Lua::Lua)

# The short cuts of shortcuts.cpp stand in front of these functions of a static Lua, which go by their C++ names.
set(wrapped
    CALL_METAMETHOD=_Z14luaT_callTMresP9lua_StatePK6TValueS3_S3_P10StackValue
    CALL_SETTER=_Z11luaT_callTMP9lua_StatePK6TValueS3_S3_S3_
    CALL_OPERATOR=_Z13luaT_trybinTMP9lua_StatePK6TValueS3_P10StackValue3TMS
    BEGIN_CALL=_Z12luaD_precallP9lua_StateP10StackValuei)
list(TRANSFORM wrapped REPLACE ".*=" "" OUTPUT_VARIABLE symbols)
execute_process(COMMAND ${CMAKE_NM} ${ALCOVE_LUA_LIBRARY} OUTPUT_VARIABLE lua_symbols ERROR_QUIET)
foreach(symbol IN LISTS symbols)
  if(NOT ALCOVE_LUA_LIBRARY MATCHES "\\.a$" OR NOT lua_symbols MATCHES " T ${symbol}")
    return()
  endif()
endforeach()

list(TRANSFORM wrapped REPLACE "(.*)=(.*)" "ALCOVE_LUA_\\1=\"\\2\"" OUTPUT_VARIABLE definitions)
list(TRANSFORM symbols PREPEND LINKER:--wrap= OUTPUT_VARIABLE link_options)
set_source_files_properties(shortcuts.cpp PROPERTIES COMPILE_DEFINITIONS "${definitions}")
target_link_options(alcove_script INTERFACE ${link_options})
