# Lays out lib/cuclid in the build folder as it is installed: in the shape of a CUDA toolkit, which
# is what build systems look for. The programs in bin find it from their own path.
set(CUCLID_TOOLKIT ${PROJECT_BINARY_DIR}/lib/cuclid)
file(MAKE_DIRECTORY ${CUCLID_TOOLKIT}/bin ${CUCLID_TOOLKIT}/nvvm/libdevice)
foreach(folder include device)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime-shims/${folder} ${CUCLID_TOOLKIT}/${folder} SYMBOLIC)
endforeach()
# A ported tree gets a copy of the runtime's source.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime-shims ${CUCLID_TOOLKIT}/runtime SYMBOLIC)
file(CREATE_LINK ../../../bin/cuclid-nvcc ${CUCLID_TOOLKIT}/bin/nvcc SYMBOLIC)

block()
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CUCLID_TOOLKIT}/lib64)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CUCLID_TOOLKIT}/lib64)
  add_subdirectory(runtime-shims)
  add_subdirectory(runtime-shims/verify)
endblock()

# Builds ask for CUDA's libraries by name and nothing more, so those names are linker scripts.
# The static one adds what our runtime needs. The shared ones lead to libraries without a soname,
# whose whole path the linker then records: the system's loader does not know our folder.
set_target_properties(cudart PROPERTIES OUTPUT_NAME cuclid NO_SONAME ON)
set_target_properties(cuda PROPERTIES OUTPUT_NAME cuclid_driver NO_SONAME ON)
set_property(TARGET cudart cuda PROPERTY SOVERSION)
function(cuclid_linker_script name inputs)
  file(CONFIGURE OUTPUT ${CUCLID_TOOLKIT}/lib64/${name} CONTENT "GROUP(${inputs})\n")
  cmake_path(GET name PARENT_PATH folder)
  install(FILES ${CUCLID_TOOLKIT}/lib64/${name} DESTINATION lib/cuclid/lib64/${folder})
endfunction()
cuclid_linker_script(libcudart_static.a "libcuclid_static.a -l:libOpenCL.so.1 -lstdc++ -lm")
cuclid_linker_script(libcudart.so "libcuclid.so AS_NEEDED(-lstdc++)")
cuclid_linker_script(libcuda.so libcuclid_driver.so)
# Builds name it beside the static libraries. Like libcudadevrt.a, it holds nothing.
cuclid_linker_script(libculibos.a libcudadevrt.a)
cuclid_linker_script(static-libstdc++/libstdc++.so -l:libstdc++.a)
# Builds name these whether they call them or not. They are empty, so the linker names any call.
cuclid_linker_script(libcusolver.so libcudadevrt.a)
cuclid_linker_script(libcusparse.so libcudadevrt.a)
# Our NVTX is all in its header, but CMake 3.25's FindCUDAToolkit fails without this.
cuclid_linker_script(libnvToolsExt.so libcudadevrt.a)

# What lives in the toolkit moves with it, so it must record the runtime's name alone.
add_library(cudart-by-name INTERFACE)
target_link_libraries(cudart-by-name INTERFACE cudart-headers -lcuclid)
target_link_directories(cudart-by-name INTERFACE ${CUCLID_TOOLKIT}/lib64)
add_dependencies(cudart-by-name cudart)
set_property(TARGET cuda PROPERTY LINK_LIBRARIES cudart-by-name)
set_target_properties(cuda PROPERTIES BUILD_WITH_INSTALL_RPATH ON)

# The libraries that were built, each under NVIDIA's names for it.
add_custom_target(cuclid-libraries)
function(cuclid_toolkit_library library)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NEEDS" "ALSO")
  if(NOT TARGET ${library}-objects)
    return()
  endif()
  get_target_property(links ${library} LINK_LIBRARIES)
  list(TRANSFORM links REPLACE "^cudart$" cudart-by-name)
  set_target_properties(${library} PROPERTIES LINK_LIBRARIES "${links}" NO_SONAME ON BUILD_WITH_INSTALL_RPATH ON)
  add_dependencies(cuclid-libraries ${library} ${library}_static)
  install(TARGETS ${library} ${library}_static DESTINATION lib/cuclid/lib64)
  foreach(name ${library} ${arg_ALSO})
    cuclid_linker_script(lib${name}.so libcuclid_${library}.so)
    cuclid_linker_script(lib${name}_static.a "libcuclid_${library}_static.a libcudart_static.a ${arg_NEEDS}")
  endforeach()
endfunction()
cuclid_toolkit_library(cublas ALSO cublasLt NEEDS -l:libclblast.so.1)
cuclid_toolkit_library(cufft)
cuclid_toolkit_library(curand)
