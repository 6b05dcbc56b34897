pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos)
alcove_layer(editor/model USES scene script PRIVATE PkgConfig::geos)

file(GLOB scripts CONFIGURE_DEPENDS scripts/*.lua)
alcove_embed(alcove_editor_model editorScripts ${CMAKE_CURRENT_SOURCE_DIR}/scripts ${scripts})
