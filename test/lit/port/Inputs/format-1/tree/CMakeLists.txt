# Ported from CUDA by Cuclid. It builds with a C++17 compiler, CMake and OpenCL.
cmake_minimum_required(VERSION 3.25)
project(main LANGUAGES CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(Ported.cmake)

add_executable(main)
cuclid_add_ported(main)
target_link_libraries(main PRIVATE -lm)

add_executable(cuclid-selftest)
cuclid_add_ported(cuclid-selftest)
