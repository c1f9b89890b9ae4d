# One program from the sources of the folder of the same name.
function(cuclid_tool name library)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(sources)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${library})
  endif()
endfunction()

cuclid_tool(cuclid-opt cuclid-core)
