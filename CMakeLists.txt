cmake_minimum_required(VERSION 3.21)
project(alcove VERSION 0.1.0 LANGUAGES CXX)

# A project that fetches this one gets the entity library alone, which needs no other package.
option(ALCOVE_ENGINE "Build the engine, and not only the entity library" ${PROJECT_IS_TOP_LEVEL})
option(ALCOVE_TESTS "Build the tests and benchmarks" ${ALCOVE_ENGINE})
option(ALCOVE_WERROR "Treat warnings in Alcove's own code as errors" OFF)

include(GNUInstallDirs)
include(cmake/Layers.cmake)

if(PROJECT_IS_TOP_LEVEL)
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    unset(CMAKE_CXX_COMPILER_LAUNCHER CACHE)
  endif()
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
endif()

add_subdirectory(src/ecs)
include(cmake/Package.cmake)

if(ALCOVE_ENGINE)
  include(cmake/Dependencies.cmake)
  include(cmake/Embed.cmake)
  foreach(layer IN LISTS ALCOVE_LAYERS)
    if(NOT layer STREQUAL ecs AND EXISTS ${PROJECT_SOURCE_DIR}/src/${layer}/CMakeLists.txt)
      add_subdirectory(src/${layer})
    endif()
  endforeach()
endif()

if(ALCOVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
