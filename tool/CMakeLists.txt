# One program from the sources of the folder of the same name.
function(cuclid_tool name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE cuclid-driver)
  target_precompile_headers(${name} REUSE_FROM cuclid-core)
endfunction()

cuclid_tool(cuclid)
cuclid_tool(cuclid-nvcc)
cuclid_tool(cuclid-opt)
cuclid_tool(cuclid-supported)

add_executable(cuclid-devices cuclid-devices/Main.cpp)
target_compile_features(cuclid-devices PRIVATE cxx_std_20)
target_link_libraries(cuclid-devices PRIVATE cudart-by-name)
set_target_properties(cuclid-devices PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CUCLID_TOOLKIT}/bin
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH $ORIGIN/../lib64)

# What the two commands need when they run.
add_custom_target(toolkit DEPENDS cuclid-devices cuclid_verify cudart cudart_static cudadevrt cuda)
add_dependencies(cuclid toolkit)
add_dependencies(cuclid-supported toolkit cuclid-libraries)
add_dependencies(cuclid-nvcc toolkit)
