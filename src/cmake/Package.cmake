# What is installed beside the program, and the .deb and the tarball that CPack makes of it all.

install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs scenarios golden DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES tests/embedded/example.cpp DESTINATION "${CMAKE_INSTALL_DOCDIR}/tests/embedded")
# The second copy is where the manual's links lead.
foreach(folder "${CMAKE_INSTALL_DATADIR}/feelsim" "${CMAKE_INSTALL_DOCDIR}/src")
  install(DIRECTORY src/adapters DESTINATION "${folder}"
          REGEX "/(node_modules|__pycache__|\\.mypy_cache)$" EXCLUDE)
endforeach()

# It asks the program, so it cannot fall behind it, and a cross build need not run anything.
file(WRITE "${PROJECT_BINARY_DIR}/feelsim.bash" "eval \"$(feelsim completion bash)\"\n")
install(FILES "${PROJECT_BINARY_DIR}/feelsim.bash" RENAME feelsim
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")

set(CPACK_GENERATOR TGZ)
find_program(FEELSIM_DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(FEELSIM_FILE file)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND CPACK_GENERATOR DEB)
endif()
if(FEELSIM_DPKG_SHLIBDEPS AND FEELSIM_FILE)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
else()
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6")
endif()
set(CPACK_PACKAGE_CONTACT "The feelsim maintainers")
set(CPACK_PACKAGE_VENDOR feelsim)
set(CPACK_PACKAGE_DESCRIPTION "Runs frame scripts through a game's input rules, and checks the traces in CI.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_FILE_NAME "feelsim-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_STRIP_FILES ON)
# Otherwise packaging would first build the tests.
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
include(CPack)
