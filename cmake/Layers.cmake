# A layer may use only those before it in this list.
set(ALCOVE_LAYERS core ecs map assets scene physics script game net net/sockets render audio player cli/player
                  parts doom tools editor/model editor/ui cli)

# The toolchain files in cmake/ports set the others.
if(NOT ALCOVE_PLATFORM)
  set(ALCOVE_PLATFORM linux)
endif()

# Warnings and floating-point rules for all of Alcove's own code.
function(alcove_compile_options target)
  # Fused multiply-adds would make results differ between processors.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
  # When GCC 12 vectorises straight code, it drops the rounding of a double that is made a float and then a double again.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  if(ALCOVE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Most of the time that a file takes goes in its headers. So with ALCOVE_UNITY the files of a folder are compiled
# together, a few at a time, and the names that are local to them must differ.
function(alcove_unity_build target)
  set(most_files 8)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  # The macros of windows.h would spoil the files after it.
  list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    math(EXPR batch "(0${seen_in_${folder}}) / ${most_files}")
    math(EXPR seen_in_${folder} "0${seen_in_${folder}} + 1")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
  endforeach()
  # GCC takes an included source file for a header, and so warns of the types that are local to it.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ALCOVE_UNITY} UNITY_BUILD_MODE GROUP
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# alcove_layer(NAME [USES layers...] [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the library alcove::NAME from the sources in this folder. Each layer has an include folder of its own, so
# one that is not linked cannot be included either. A slash in NAME becomes an underscore.
function(alcove_layer folder)
  string(REPLACE / _ name ${folder})
  cmake_parse_arguments(LAYER "" "" "USES;PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  # A file whose name ends with platforms, as in run_linux_windows.cpp, is for those alone.
  set(foreign ${sources})
  list(FILTER foreign INCLUDE REGEX "_(linux|windows|web)\\.cpp$")
  list(FILTER foreign EXCLUDE REGEX "_${ALCOVE_PLATFORM}(_[a-z]+)?\\.cpp$")
  list(REMOVE_ITEM sources ${foreign})
  # A folder with a CMakeLists.txt of its own is another library.
  file(GLOB inner_lists */CMakeLists.txt)
  foreach(inner IN LISTS inner_lists)
    cmake_path(GET inner PARENT_PATH inner_folder)
    file(GLOB_RECURSE inner_sources ${inner_folder}/*.cpp)
    list(REMOVE_ITEM sources ${inner_sources})
  endforeach()
  add_library(alcove_${name} STATIC ${sources})
  add_library(alcove::${name} ALIAS alcove_${name})

  list(FIND ALCOVE_LAYERS ${folder} position)
  foreach(used IN LISTS LAYER_USES)
    list(FIND ALCOVE_LAYERS ${used} used_position)
    if(used_position LESS 0 OR used_position GREATER_EQUAL position)
      message(FATAL_ERROR "The layer ${name} may not use ${used}: see cmake/Layers.cmake")
    endif()
    string(REPLACE / _ used ${used})
    target_link_libraries(alcove_${name} PUBLIC alcove::${used})
  endforeach()
  if("${LAYER_PUBLIC};${LAYER_PRIVATE}" MATCHES "alcove")
    message(FATAL_ERROR "The layer ${name} must name other layers after USES")
  endif()

  target_link_libraries(alcove_${name} PUBLIC ${LAYER_PUBLIC} PRIVATE ${LAYER_PRIVATE})
  target_include_directories(alcove_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_include_directories(alcove_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_features(alcove_${name} PUBLIC cxx_std_20)
  target_compile_options(alcove_${name} PRIVATE -Wconversion)
  set_target_properties(alcove_${name} PROPERTIES EXPORT_NAME ${name})
  alcove_compile_options(alcove_${name})
  alcove_unity_build(alcove_${name})
endfunction()

# Makes a program that users run from this folder's main.cpp and a layer, and installs it with that component.
function(alcove_program name layer component)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${layer})
  alcove_compile_options(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  install(TARGETS ${name} COMPONENT ${component})
endfunction()

# Adds each folder here that has a CMakeLists.txt. Without the engine, that is only the one for the entity library.
function(alcove_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    if(ALCOVE_ENGINE OR folder MATCHES "/ecs$")
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()
