find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets Svg)
alcove_layer(editor/ui USES editor/model render audio player tools PUBLIC Qt6::Widgets Qt6::OpenGLWidgets
             PRIVATE Qt6::Svg SDL2::SDL2)
file(GLOB_RECURSE icons CONFIGURE_DEPENDS icons/*.svg)
alcove_embed(alcove_editor_ui editorIcons ${CMAKE_CURRENT_SOURCE_DIR}/icons ${icons})
# The manual is compiled in, because slim systems drop a package's documents. The reference is written from the API.
set(docs ${PROJECT_SOURCE_DIR}/docs)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${docs}/*.md)
list(REMOVE_ITEM pages ${docs}/reference.md)
file(GLOB pictures CONFIGURE_DEPENDS ${docs}/images/*)
list(APPEND pages ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md)
alcove_embed(alcove_editor_ui manualPages ${docs} ${pages})
alcove_embed(alcove_editor_ui manualPictures ${docs} ${pictures})
find_library(ALCOVE_QSCINTILLA qscintilla2_qt6 REQUIRED)
target_link_libraries(alcove_editor_ui PUBLIC ${ALCOVE_QSCINTILLA})

# Mouse-look under Wayland uses two protocols that Qt lacks, on the connection that Qt's private interface gives out.
pkg_check_modules(wayland REQUIRED IMPORTED_TARGET wayland-client)
pkg_get_variable(protocols wayland-protocols pkgdatadir)
find_program(ALCOVE_WAYLAND_SCANNER wayland-scanner REQUIRED)
foreach(name pointer-constraints relative-pointer)
  set(xml ${protocols}/unstable/${name}/${name}-unstable-v1.xml)
  set(made ${CMAKE_CURRENT_BINARY_DIR}/wayland/${name})
  # Made while configuring, so that the linter finds the headers without a build.
  if(NOT EXISTS ${made}.c)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/wayland)
    execute_process(COMMAND ${ALCOVE_WAYLAND_SCANNER} client-header ${xml} ${made}.h COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${ALCOVE_WAYLAND_SCANNER} private-code ${xml} ${made}.c COMMAND_ERROR_IS_FATAL ANY)
  endif()
  target_sources(alcove_editor_ui PRIVATE ${made}.c)
endforeach()
target_include_directories(alcove_editor_ui SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/wayland)
target_link_libraries(alcove_editor_ui PRIVATE Qt6::GuiPrivate PkgConfig::wayland)

# Nothing here needs moc: signals are the model's own, and slots are lambdas.
target_compile_definitions(alcove_editor_ui PUBLIC QT_NO_KEYWORDS PRIVATE ALCOVE_VERSION="${PROJECT_VERSION}")
# The time goes in Qt and in the layers below, so more optimising would only slow the build.
target_compile_options(alcove_editor_ui PRIVATE -Og)

alcove_program(alcove-editor alcove::editor_ui editor)
