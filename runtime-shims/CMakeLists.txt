# The runtime that translated programs link. It also builds alone: it needs only a C++17 compiler
# and OpenCL.
cmake_minimum_required(VERSION 3.25)
project(CuclidRuntime LANGUAGES CXX)

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_library(cudart-headers INTERFACE)
target_include_directories(cudart-headers SYSTEM INTERFACE include)
target_link_libraries(cudart-headers INTERFACE OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB_RECURSE helpers CONFIGURE_DEPENDS device/*.cl device/*.ptx)
add_custom_command(
  OUTPUT HelperFiles.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/device -DOUTPUT=HelperFiles.cpp
          -P ${PROJECT_SOURCE_DIR}/EmbedHelpers.cmake
  DEPENDS EmbedHelpers.cmake ${helpers}
  VERBATIM)

# Reading OpenCL C, which the translator and a ported tree's build share with the runtime.
file(GLOB sources CONFIGURE_DEPENDS text/*.cpp)
add_library(cudart-text OBJECT ${sources})
target_include_directories(cudart-text PRIVATE include)
add_executable(cuclid-embed embed/Embed.cpp)
target_include_directories(cuclid-embed PRIVATE include)
target_link_libraries(cuclid-embed PRIVATE cudart-text)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/DriverApi.cpp$")
add_library(cudart-objects OBJECT ${sources})

# What the linters need not see: generated text, and a second compilation of two files.
add_library(cudart-derived OBJECT HelperFiles.cpp src/ApiArrayCopy.cpp src/ApiWork.cpp)
target_compile_definitions(cudart-derived PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM)
target_include_directories(cudart-derived PRIVATE src)
set_target_properties(cudart-derived PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(cudart SHARED)
add_library(cudart_static STATIC)
foreach(objects cudart-objects cudart-derived)
  target_link_libraries(${objects} PRIVATE cudart-headers)
endforeach()
foreach(library cudart cudart_static)
  target_link_libraries(${library} PUBLIC cudart-headers PRIVATE cudart-objects cudart-derived cudart-text)
endforeach()
set_target_properties(cudart_static PROPERTIES OUTPUT_NAME cuclid_static)
# Its threads and exit handler outlive a dlclose.
target_link_options(cudart PRIVATE LINKER:-z,nodelete)

add_library(cuda SHARED src/DriverApi.cpp)
target_link_libraries(cuda PUBLIC cudart-headers PRIVATE cudart)
set_target_properties(cuda PROPERTIES BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH $ORIGIN)

# Not NVIDIA's version numbers, so that the loader never takes one library for the other.
set_target_properties(cudart cuda PROPERTIES SOVERSION 0)

# Build systems link this for kernels that launch kernels. It holds nothing.
file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
add_library(cudadevrt STATIC ${PROJECT_BINARY_DIR}/Empty.cpp)
set_target_properties(cudadevrt PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

include(Libraries.cmake)
