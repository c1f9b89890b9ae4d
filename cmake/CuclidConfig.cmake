# find_package(Cuclid) gives:
#   Cuclid_NVCC            the stand-in for nvcc, to set CMAKE_CUDA_COMPILER to
#   Cuclid_TOOLKIT_ROOT    the folder that is shaped like a CUDA toolkit
#   Cuclid::cuclid         the translator
#   Cuclid::cudart         the runtime and its headers
#   Cuclid::cudart_static  the same, linked statically
get_filename_component(Cuclid_TOOLKIT_ROOT "${CMAKE_CURRENT_LIST_DIR}/../../cuclid" REALPATH)
get_filename_component(Cuclid_NVCC "${Cuclid_TOOLKIT_ROOT}/../../bin/cuclid-nvcc" ABSOLUTE)

if(NOT TARGET Cuclid::cuclid)
  add_executable(Cuclid::cuclid IMPORTED)
  set_target_properties(Cuclid::cuclid PROPERTIES IMPORTED_LOCATION "${Cuclid_TOOLKIT_ROOT}/../../bin/cuclid")
  add_library(Cuclid::cudart SHARED IMPORTED)
  set_target_properties(Cuclid::cudart PROPERTIES IMPORTED_LOCATION "${Cuclid_TOOLKIT_ROOT}/lib64/libcudart.so")
  add_library(Cuclid::cudart_static STATIC IMPORTED)
  set_target_properties(Cuclid::cudart_static PROPERTIES
    IMPORTED_LOCATION "${Cuclid_TOOLKIT_ROOT}/lib64/libcudart_static.a")
  set_target_properties(Cuclid::cudart Cuclid::cudart_static PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${Cuclid_TOOLKIT_ROOT}/include")
endif()
