cmake_minimum_required(VERSION 3.25)

# Clang builds the AST code several times as fast as GCC, and Clang 22 is needed anyway.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER clang++-22 REQUIRED)
  find_program(CMAKE_C_COMPILER clang-22 REQUIRED)
endif()
project(Cuclid VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX})

add_subdirectory(lib)
include(cmake/Toolkit.cmake)
include(cmake/Cccl.cmake)
add_subdirectory(tool)
include(cmake/Install.cmake)

option(CUCLID_BUILD_TESTS "Build the unit tests" ON)
if(CUCLID_BUILD_TESTS)
  add_subdirectory(test)
endif()
