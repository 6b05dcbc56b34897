# What `cmake --install` puts in place for `find_package(alcove COMPONENTS ecs)`.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/alcove)
configure_package_config_file(cmake/alcoveConfig.cmake.in alcoveConfig.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(alcoveConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS alcove_ecs EXPORT alcoveTargets COMPONENT ecs)
install(DIRECTORY src/ecs/include/ TYPE INCLUDE COMPONENT ecs)
install(EXPORT alcoveTargets NAMESPACE alcove:: DESTINATION ${package_dir} COMPONENT ecs)
install(FILES ${PROJECT_BINARY_DIR}/alcoveConfig.cmake ${PROJECT_BINARY_DIR}/alcoveConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT ecs)
