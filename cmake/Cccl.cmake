# Puts Thrust, CUB and libcu++ in the toolkit's cccl folder, with their licences in cccl/LICENSE.
find_path(CUCLID_CCCL_DIR thrust/version.h HINTS ${PROJECT_BINARY_DIR}/cccl/include
  DOC "The folder that holds CCCL's thrust, cub, cuda and nv folders")

set(cccl ${CUCLID_TOOLKIT}/cccl)
file(REMOVE_RECURSE ${cccl})
file(MAKE_DIRECTORY ${cccl})
if(NOT EXISTS ${CUCLID_CCCL_DIR}/thrust/version.h)
  message(WARNING "Thrust, CUB and libcu++ were not found, so programs cannot use them; set CUCLID_CCCL_DIR")
  return()
endif()

foreach(folder thrust cub cuda nv)
  if(EXISTS ${CUCLID_CCCL_DIR}/${folder})
    file(REAL_PATH ${CUCLID_CCCL_DIR}/${folder} found)
    file(CREATE_LINK ${found} ${cccl}/${folder} SYMBOLIC)
    install(DIRECTORY ${found}/ DESTINATION lib/cuclid/cccl/${folder})
  endif()
endforeach()

# A release has its licence at the top, Debian among its documents, and conda with the unpacked package.
cmake_path(GET CUCLID_CCCL_DIR PARENT_PATH prefix)
file(GLOB licences ${prefix}/LICENSE ${prefix}/share/doc/libthrust-dev/copyright
  ${prefix}/share/doc/libcub-dev/copyright ${prefix}/share/doc/libcu++-dev/copyright)
file(GLOB records ${prefix}/conda-meta/cccl-*.json)
foreach(record ${records})
  file(READ ${record} json)
  string(JSON package GET "${json}" extracted_package_dir)
  file(GLOB licences ${package}/info/licenses/*)
endforeach()
foreach(licence ${licences})
  file(READ ${licence} text)
  file(APPEND ${cccl}/LICENSE "${text}")
endforeach()
install(FILES ${cccl}/LICENSE DESTINATION lib/cuclid/cccl OPTIONAL)
