# The ported sources of each target, and how they are compiled. A build that
# includes this file can give them to its own targets with cuclid_add_ported.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/cuclid/Cuclid.cmake)

cuclid_ported(main
  SOURCES
    main.cpp main.cl
  CUDA_HEADERS twice.cuh
  OPTIONS -std=gnu++17 -Wno-unknown-pragmas
)

cuclid_ported(cuclid-selftest
  SOURCES
    cuclid/selftest.cpp cuclid/selftest.cl
  OPTIONS -std=gnu++17 "-DCUCLID_VERSION=\"0.1.0\"" -Wno-unknown-pragmas
)
