add_subdirectory(parts)
add_subdirectory(doom)
alcove_layer(tools USES game net render player parts doom PRIVATE PkgConfig::archive $<$<PLATFORM_ID:Windows>:ws2_32>)
target_compile_definitions(alcove_tools PUBLIC ALCOVE_PLATFORM="${ALCOVE_PLATFORM}")

# Debian's build of this server would bring OpenSSL along, and there is none for Windows.
alcove_source(httplib
  DEBIAN trixie/cpp-httplib
  SHA256 c88f6495da71e778c82c22995b547a92ceb41cc4016f9028df67106a24b9210d
  FILES LICENSE httplib.h)
configure_file(${httplib_source}/LICENSE ${ALCOVE_BUILT_IN_LICENCES}/cpp-httplib.txt COPYONLY)
target_include_directories(alcove_tools SYSTEM PRIVATE ${httplib_source})
set_source_files_properties(export/serve.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>
                                                        SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/templates/blank/*)
alcove_embed(alcove_tools templateFiles ${PROJECT_SOURCE_DIR}/templates/blank ${templates})
alcove_embed(alcove_tools languageServerFiles ${CMAKE_CURRENT_SOURCE_DIR}/lua ${CMAKE_CURRENT_SOURCE_DIR}/lua/plugin.lua)
file(GLOB shell_scripts CONFIGURE_DEPENDS shell/*)
alcove_embed(alcove_tools shellFiles ${CMAKE_CURRENT_SOURCE_DIR}/shell ${shell_scripts})
