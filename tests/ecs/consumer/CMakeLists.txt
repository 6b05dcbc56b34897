# A project outside Alcove. package.sh builds it in both of the ways that it can get the entity library.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(ALCOVE_URL)
  include(FetchContent)
  FetchContent_Declare(alcove GIT_REPOSITORY ${ALCOVE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(alcove)
else()
  find_package(alcove REQUIRED COMPONENTS ecs)
endif()

get_property(packages GLOBAL PROPERTY PACKAGES_FOUND)
list(REMOVE_ITEM packages alcove Git Threads)
if(packages)
  message(FATAL_ERROR "The entity library must need no other package, but looked for: ${packages}")
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE alcove::ecs)
