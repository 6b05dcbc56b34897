alcove_layer(script USES core scene PUBLIC Lua::Lua)

# The short cuts of shortcuts.cpp need these two functions of a static Lua, by their C++ names.
set(call_metamethod _Z14luaT_callTMresP9lua_StatePK6TValueS3_S3_P10StackValue)
set(call_operator _Z13luaT_trybinTMP9lua_StatePK6TValueS3_P10StackValue3TMS)
execute_process(COMMAND ${CMAKE_NM} ${ALCOVE_LUA_LIBRARY} OUTPUT_VARIABLE lua_symbols ERROR_QUIET)
if(ALCOVE_LUA_LIBRARY MATCHES "\\.a$" AND lua_symbols MATCHES " T ${call_metamethod}" AND lua_symbols MATCHES " T ${call_operator}")
  set_source_files_properties(shortcuts.cpp PROPERTIES COMPILE_DEFINITIONS
    "ALCOVE_LUA_CALL_METAMETHOD=\"${call_metamethod}\";ALCOVE_LUA_CALL_OPERATOR=\"${call_operator}\"")
  target_link_options(alcove_script INTERFACE LINKER:--wrap=${call_metamethod} LINKER:--wrap=${call_operator})
endif()
