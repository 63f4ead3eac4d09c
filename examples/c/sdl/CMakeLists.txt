cmake_minimum_required(VERSION 3.20)
project(island LANGUAGES CXX)

find_package(onedraw 0.1 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(island island.cpp)
target_compile_features(island PRIVATE cxx_std_17)
target_link_libraries(island PRIVATE onedraw::onedraw SDL2::SDL2)

add_executable(island-static island.cpp)
target_compile_features(island-static PRIVATE cxx_std_17)
target_link_libraries(island-static PRIVATE onedraw::static SDL2::SDL2)
