# Defines the runtime's targets, so that a ported tree does not build its own.
find_package(OpenCL REQUIRED)
add_library(cudart-headers INTERFACE)
target_include_directories(cudart-headers SYSTEM INTERFACE ${TOOLKIT}/include)
foreach(library cudart cuda curand)
  add_library(${library} INTERFACE)
  target_link_libraries(${library} INTERFACE cudart-headers -L${TOOLKIT}/lib64 -l${library} -Wl,-rpath,${TOOLKIT}/lib64)
endforeach()
