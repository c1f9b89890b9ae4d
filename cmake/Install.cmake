# The install has the build folder's shape, and no path in it is absolute.
include(CMakePackageConfigHelpers)

set_target_properties(cuclid cuclid-nvcc PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cuclid cuclid-nvcc DESTINATION bin)
install(TARGETS cuclid-devices DESTINATION lib/cuclid/bin)
install(FILES ${CUCLID_TOOLKIT}/bin/nvcc DESTINATION lib/cuclid/bin)
install(TARGETS cudart cudart_static cudadevrt cuda DESTINATION lib/cuclid/lib64)
install(DIRECTORY runtime-shims/include runtime-shims/device ${CUCLID_TOOLKIT}/nvvm DESTINATION lib/cuclid)
install(DIRECTORY runtime-shims/ DESTINATION lib/cuclid/runtime)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/cuclid OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/cuclid)

write_basic_package_version_file(CuclidConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/CuclidConfig.cmake ${PROJECT_BINARY_DIR}/CuclidConfigVersion.cmake
  DESTINATION lib/cmake/Cuclid)
configure_file(cmake/cuclid.pc.in cuclid.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cuclid.pc DESTINATION lib/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME cuclid)
set(CPACK_PACKAGE_CONTACT "The Cuclid project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Translates CUDA programs to OpenCL")
set(CPACK_PACKAGE_DESCRIPTION "A source translator, a runtime and a stand-in for nvcc.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, libclang-common-22-dev, libclang-cpp22, libllvm22, libclblast1, libtinyxml2-9, ocl-icd-libopencl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
include(CPack)
