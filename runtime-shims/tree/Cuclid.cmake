# What a ported tree's build is made of. Ported.cmake includes this file.
#
#   cuclid_add_ported(<target> [FROM <name>])
#     Gives <target> the ported sources of the project's target <name>, which defaults to its own
#     name, and links it with the runtime.
#
#   cuclid_ported(<name> [SOURCES ...] [HEADERS ...] [CUDA_HEADERS ...] [INCLUDES ...]
#                        [SYSTEM_INCLUDES ...] [OPTIONS ...] [LIBRARIES ...] [MISSING ...])
#     Describes sources of <name> that are compiled alike. Paths start at the calling file's folder.
#     A NAME.cl among the sources holds the kernels of NAME.cpp. Headers are listed only for editors.
#     LIBRARIES are CUDA's, such as cublas, or cuclid_missing, in which each function that Cuclid
#     lacks aborts. MISSING sources were not ported, and keep the target from building.
cmake_minimum_required(VERSION 3.25)

# Several trees in one build share the first one's runtime.
if(NOT TARGET cudart)
  block()
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
      string(PREPEND CMAKE_CXX_FLAGS "-O2 ")
    endif()
    add_subdirectory(${CMAKE_CURRENT_LIST_DIR}/runtime cuclid-runtime EXCLUDE_FROM_ALL)
  endblock()
endif()
if(NOT TARGET cuclid_missing)
  add_library(cuclid_missing STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/Missing.cpp)
  set_target_properties(cuclid_missing PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(cuclid_missing PRIVATE cudart-headers)
endif()
# Only a tree that uses cuRAND has its table, and that may not be the first.
if(TARGET curand-objects)
  target_include_directories(curand-objects PRIVATE ${CMAKE_CURRENT_LIST_DIR}/runtime/rand)
endif()
set(CUCLID_EMBED cuclid-embed CACHE STRING
    "The program that embeds kernels; to cross-compile, one that was built for this machine")

function(cuclid_configurations first)
  set(CUCLID_CONFIGURATION ${first} CACHE STRING "The ported configuration to build: ${ARGV}")
  set_property(CACHE CUCLID_CONFIGURATION PROPERTY STRINGS ${ARGV})
  if(NOT CUCLID_CONFIGURATION IN_LIST ARGV)
    list(JOIN ARGV ", " names)
    message(FATAL_ERROR "CUCLID_CONFIGURATION must be one of: ${names}")
  endif()
endfunction()

function(cuclid_ported name)
  set(paths SOURCES HEADERS CUDA_HEADERS INCLUDES SYSTEM_INCLUDES)
  set(keys ${paths} OPTIONS LIBRARIES MISSING)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "${keys}")
  get_property(groups GLOBAL PROPERTY cuclid.${name})
  list(LENGTH groups group)
  set_property(GLOBAL APPEND PROPERTY cuclid.${name} ${group})
  # Generated headers have this where they had the project's folder.
  list(APPEND arg_OPTIONS "-DCUCLID_TREE=\"${CMAKE_CURRENT_LIST_DIR}\"")
  foreach(key IN LISTS keys)
    if(key IN_LIST paths)
      list(TRANSFORM arg_${key} PREPEND ${CMAKE_CURRENT_LIST_DIR}/ REGEX "^[^/]")
    endif()
    set_property(GLOBAL PROPERTY cuclid.${name}.${group}.${key} "${arg_${key}}")
  endforeach()
endfunction()

# Compiles the text of NAME.cl, its headers and its variants into the object library.
function(_cuclid_embed objects kernels)
  cmake_path(REPLACE_EXTENSION kernels LAST_ONLY .cpp OUTPUT_VARIABLE host)
  string(MD5 id ${kernels})
  set(text ${CMAKE_CURRENT_BINARY_DIR}/cuclid-kernels/${objects}/${id}.cpp)
  cmake_path(GET kernels FILENAME name)
  add_custom_command(
    OUTPUT ${text}
    COMMAND ${CUCLID_EMBED} ${host} ${text}
    DEPENDS ${CUCLID_EMBED} ${host} ${kernels}
    DEPFILE ${text}.d
    COMMENT "Embedding ${name}"
    VERBATIM)
  target_sources(${objects} PRIVATE ${text})
endfunction()

# Makes an object library of the files that follow, with the settings of the group and the target.
function(_cuclid_objects objects target group)
  foreach(key INCLUDES SYSTEM_INCLUDES OPTIONS)
    get_property(${key} GLOBAL PROPERTY ${group}.${key})
  endforeach()
  add_library(${objects} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  # The ported headers come before any originals.
  target_include_directories(${objects} BEFORE PRIVATE ${INCLUDES})
  target_include_directories(${objects} SYSTEM PRIVATE ${SYSTEM_INCLUDES})
  target_compile_options(${objects} PRIVATE ${OPTIONS})
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET ${objects} APPEND PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
  set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(${objects} PRIVATE cudart-headers)
endfunction()

function(_cuclid_add_group target objects group)
  get_property(sources GLOBAL PROPERTY ${group}.SOURCES)
  if(NOT sources)
    return()
  endif()
  set(kernels ${sources})
  list(FILTER kernels INCLUDE REGEX "\\.cl$")
  list(FILTER sources EXCLUDE REGEX "\\.cl$")
  _cuclid_objects(${objects} ${target} ${group} ${sources})
  foreach(file IN LISTS kernels)
    _cuclid_embed(${objects} ${file})
  endforeach()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)

  # An editor would take a header's flags from the .cl file of its name. These are never built.
  set(language CXX)
  set(HEADERS -xc++-header)
  set(CUDA_HEADERS -xc++-header -D__CUDACC__ -D__NVCC__ -includecuclid/host.h)
  if(sources MATCHES "\\.c$")
    set(language C)
    set(HEADERS -xc-header)
  endif()
  foreach(key HEADERS CUDA_HEADERS)
    get_property(headers GLOBAL PROPERTY ${group}.${key})
    if(headers AND CMAKE_EXPORT_COMPILE_COMMANDS)
      set_source_files_properties(${headers} PROPERTIES LANGUAGE ${language})
      _cuclid_objects(${objects}.${key} ${target} ${group} ${headers})
      target_compile_options(${objects}.${key} PRIVATE ${${key}})
    endif()
  endforeach()
endfunction()

function(cuclid_add_ported target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" FROM "")
  set(name ${target})
  if(arg_FROM)
    set(name ${arg_FROM})
  endif()
  get_property(groups GLOBAL PROPERTY cuclid.${name})
  if("${groups}" STREQUAL "")
    message(FATAL_ERROR "Ported.cmake describes no target named ${name}; name one with FROM")
  endif()

  foreach(group IN LISTS groups)
    _cuclid_add_group(${target} ${target}.${name}.${group} cuclid.${name}.${group})
    get_property(libraries GLOBAL PROPERTY cuclid.${name}.${group}.LIBRARIES)
    foreach(library IN LISTS libraries ITEMS cudart)
      # Unlike target_link_libraries, this goes with either of that command's forms.
      set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${library})
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${library})
    endforeach()

    get_property(missing GLOBAL PROPERTY cuclid.${name}.${group}.MISSING)
    if(missing)
      list(JOIN missing ", " missing)
      set(why "${target} cannot be built, as Cuclid could not port ${missing}; see cuclid-report.html")
      message(WARNING "${why}")
      set(stop ${CMAKE_CURRENT_BINARY_DIR}/cuclid-kernels/${target}.${name}.missing.cpp)
      file(CONFIGURE OUTPUT ${stop} CONTENT "#error \"@why@\"\n" @ONLY)
      target_sources(${target} PRIVATE ${stop})
    endif()
  endforeach()
endfunction()

# Puts the tree's .cl files into compile_commands.json, for editors. The target is never built.
block()
  cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH tree)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern ${tree})
  file(GLOB_RECURSE kernels RELATIVE ${tree} ${pattern}/*.cl)
  list(FILTER kernels EXCLUDE REGEX "^cuclid/runtime/")
  list(TRANSFORM kernels PREPEND ${tree}/)
  string(MD5 id ${tree})
  string(SUBSTRING ${id} 0 8 id)
  if(CMAKE_EXPORT_COMPILE_COMMANDS AND kernels)
    # Kernels name some helpers as cuclid/NAME.cl, and the build includes each once.
    set(helpers ${CMAKE_CURRENT_LIST_DIR}/runtime/device)
    set(aliases ${CMAKE_CURRENT_BINARY_DIR}/cuclid-editing-${id})
    file(GLOB names RELATIVE ${helpers} ${pattern}/cuclid/runtime/device/*.cl)
    foreach(name IN LISTS names)
      file(CONFIGURE OUTPUT ${aliases}/cuclid/${name} CONTENT "#pragma once\n#include <@name@>\n" @ONLY)
    endforeach()
    set_source_files_properties(${kernels} PROPERTIES LANGUAGE CXX)
    add_library(cuclid-editing-${id} OBJECT EXCLUDE_FROM_ALL ${kernels})
    set_target_properties(cuclid-editing-${id} PROPERTIES
      COMPILE_OPTIONS "-xcl;-cl-std=CL1.2;-Wno-pragma-once-outside-header;-Wno-unused-function"
      INCLUDE_DIRECTORIES "${helpers};${aliases}")
    set_property(TARGET cuclid-editing-${id} PROPERTY CXX_STANDARD)
    foreach(file IN LISTS kernels)
      if(file MATCHES "\\.cpu\\.cl$")
        set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS -DCUCLID_CPU)
      elseif(file MATCHES "\\.native\\.cl$")
        set_source_files_properties(${file} PROPERTIES
          COMPILE_OPTIONS "-DCUCLID_NATIVE;--target=nvptx64-nvidia-nvcl")
      endif()
    endforeach()
  endif()
endblock()
