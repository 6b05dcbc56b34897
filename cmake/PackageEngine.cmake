# What `cmake --install` and `./dev package` put in place besides the programs, which their own folders install.
# The components are `engine`, `editor`, and for C++ programmers `ecs` and `simulation`.

install(DIRECTORY ${licences} DESTINATION share/alcove COMPONENT engine)
# Those that `./dev build windows` and `./dev build web` have put there.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/alcove/players DESTINATION share/alcove COMPONENT engine OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT engine)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT engine)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT engine)
install(FILES packaging/alcove.desktop DESTINATION share/applications COMPONENT editor)
install(FILES packaging/alcove.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT editor)

foreach(layer core map assets scene physics script game)
  install(TARGETS alcove_${layer} EXPORT alcoveGameTargets COMPONENT simulation)
  install(DIRECTORY src/${layer}/include/ TYPE INCLUDE COMPONENT simulation)
endforeach()
install(DIRECTORY ${ALCOVE_LUA_INCLUDE}/ TYPE INCLUDE COMPONENT simulation)
install(EXPORT alcoveGameTargets NAMESPACE alcove:: DESTINATION ${package_dir} COMPONENT simulation)
install(FILES cmake/SimulationLibraries.cmake DESTINATION ${package_dir} COMPONENT simulation)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Alcove project")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "engine and editor for first-person games built from sectors")
  set(CPACK_PACKAGE_DESCRIPTION "A game is a folder of levels, Lua scripts, pictures and sounds.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_COMPONENTS_ALL engine editor)
  set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # These are loaded by name, so no program lists them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, qt6-qpa-plugins")
  include(CPack)
endif()
