# cuBLAS, cuFFT and cuRAND. Each is built only where what it stands on is installed.

# Writes FOLDER/kernels.inc: FILE as a string literal, with each of the files that follow in place of its #include.
function(cuclid_embed_kernels folder file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file} ${ARGN})
  file(READ ${file} text)
  foreach(included IN LISTS ARGN)
    cmake_path(GET included FILENAME name)
    file(READ ${included} inner)
    string(REPLACE "#include \"${name}\"" "${inner}" text "${text}")
  endforeach()
  file(GENERATE OUTPUT ${folder}/kernels.inc CONTENT "R\"cuclid(${text})cuclid\"\n")
endfunction()

# Makes the targets NAME and NAME_static of the C++ in FOLDER and the KERNELS. If one of the INCLUDES or LINKS was not
# found, building either target fails, and says to install PACKAGE.
function(cuclid_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "PACKAGE" "KERNELS;INCLUDES;LINKS")
  if("${arg_INCLUDES};${arg_LINKS}" MATCHES "-NOTFOUND")
    message(STATUS "Not building ${name}, which needs ${arg_PACKAGE}")
    add_custom_target(${name}-lacking
      COMMAND ${CMAKE_COMMAND} -E echo "error: ${name} needs ${arg_PACKAGE}; install it and run CMake again"
      COMMAND ${CMAKE_COMMAND} -E false
      VERBATIM)
    foreach(library ${name} ${name}_static)
      add_library(${library} INTERFACE)
      target_link_libraries(${library} INTERFACE cudart-headers)
      add_dependencies(${library} ${name}-lacking)
    endforeach()
    return()
  endif()

  cuclid_embed_kernels(${folder} ${arg_KERNELS})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name}-objects OBJECT ${sources})
  target_include_directories(${name}-objects PRIVATE src)
  target_include_directories(${name}-objects SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/${folder} ${arg_INCLUDES})
  target_link_libraries(${name}-objects PRIVATE cudart-headers)

  add_library(${name} SHARED)
  add_library(${name}_static STATIC)
  target_link_libraries(${name} PUBLIC cudart-headers PRIVATE ${name}-objects ${arg_LINKS} cudart)
  target_link_libraries(${name}_static PUBLIC cudart-headers PRIVATE ${name}-objects ${arg_LINKS} cudart_static)
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME cuclid_${name} BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH $ORIGIN)
  set_target_properties(${name}_static PROPERTIES OUTPUT_NAME cuclid_${name}_static)
  # Graphs may hold its code.
  target_link_options(${name} PRIVATE LINKER:-z,nodelete)
endfunction()

cuclid_library(curand rand
  KERNELS rand/generate.cl rand/lanes.h include/cuclid/rand/engines.h include/cuclid/rand/xorwow_jumps.def)

find_path(CUCLID_CLBLAST_INCLUDE_DIR clblast.h)
find_library(CUCLID_CLBLAST_LIBRARY clblast)
cuclid_library(cublas blas PACKAGE "CLBlast (libclblast-dev)"
  INCLUDES ${CUCLID_CLBLAST_INCLUDE_DIR} LINKS ${CUCLID_CLBLAST_LIBRARY}
  KERNELS blas/kernels.cl blas/elements.cl blas/factors.cl blas/reduce.cl blas/layout.h src/reals.cl include/library_types.h)
add_library(cublasLt ALIAS cublas)
add_library(cublasLt_static ALIAS cublas_static)

find_path(CUCLID_VKFFT_INCLUDE_DIR vkFFT.h PATH_SUFFIXES vkFFT)
cuclid_library(cufft fft PACKAGE "VkFFT (libvkfft-dev)" INCLUDES ${CUCLID_VKFFT_INCLUDE_DIR}
  KERNELS fft/copy.cl src/reals.cl include/library_types.h)
# Most of it only writes kernels' text, and takes long to optimise further.
set_source_files_properties(fft/VkFFT.cpp PROPERTIES COMPILE_OPTIONS -O1)
