# What `cmake --install` gives: the headers of feelsim::core, its package for find_package, and the program if built.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/feelsim")

install(DIRECTORY src/feelsim/core DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/feelsim")
set_target_properties(feelsim_core PROPERTIES EXPORT_NAME core)
install(TARGETS feelsim_core EXPORT feelsim INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

# The core depends on nothing, so its exported target is the whole package.
install(EXPORT feelsim NAMESPACE feelsim:: FILE feelsimConfig.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(feelsimConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/feelsimConfigVersion.cmake" DESTINATION "${package_folder}")

if(FEELSIM_BUILD_PROGRAM)
  install(TARGETS feelsim)
  include(src/cmake/Package.cmake)
endif()
