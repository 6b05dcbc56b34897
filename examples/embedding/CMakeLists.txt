cmake_minimum_required(VERSION 3.21)
project(embedding LANGUAGES CXX)

find_package(alcove REQUIRED COMPONENTS game)
add_executable(embedding main.cpp)
target_link_libraries(embedding PRIVATE alcove::game)
