# Lays out lib/cuclid in the build folder as it is installed: in the shape of a CUDA toolkit, which
# is what build systems look for. The programs in bin find it from their own path.
set(CUCLID_TOOLKIT ${PROJECT_BINARY_DIR}/lib/cuclid)
file(MAKE_DIRECTORY ${CUCLID_TOOLKIT}/bin ${CUCLID_TOOLKIT}/nvvm/libdevice)
foreach(folder include device)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime-shims/${folder} ${CUCLID_TOOLKIT}/${folder} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../../bin/cuclid-nvcc ${CUCLID_TOOLKIT}/bin/nvcc SYMBOLIC)

# Builds link CUDA's static runtime by this name and know nothing of what ours needs, so it is a linker script.
file(CONFIGURE OUTPUT ${CUCLID_TOOLKIT}/lib64/libcudart_static.a
  CONTENT "GROUP(libcuclid_static.a -l:libOpenCL.so.1 -lstdc++ -lm)\n")

block()
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CUCLID_TOOLKIT}/lib64)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CUCLID_TOOLKIT}/lib64)
  add_subdirectory(runtime-shims)
endblock()
