# The verifier, which programs built with --verify load. It is no part of the runtime's own build,
# so that the runtime needs none of these libraries.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED CONFIG COMPONENTS context)
find_package(nlohmann_json REQUIRED)
find_package(tinyxml2 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cuclid_verify MODULE ${sources} ../src/Format.cpp)
target_compile_features(cuclid_verify PRIVATE cxx_std_20)
target_include_directories(cuclid_verify PRIVATE ../src)
target_include_directories(cuclid_verify SYSTEM PRIVATE ../include)
target_link_libraries(cuclid_verify
  PRIVATE Boost::context nlohmann_json::nlohmann_json tinyxml2::tinyxml2 Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(cuclid_verify PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
set_target_properties(cuclid_verify PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# These run for every access that a kernel makes, so even a build for debugging optimises them.
set_source_files_properties(Compare.cpp Hooks.cpp Lists.cpp Machine.cpp Order.cpp Scheduler.cpp Shared.cpp Types.cpp
  PROPERTIES COMPILE_OPTIONS -O2)
install(TARGETS cuclid_verify DESTINATION lib/cuclid/lib64)
