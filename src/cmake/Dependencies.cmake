# Finds a package without root and without changing the system: an installed copy first, then the
# distribution's package unpacked under the build folder, then a pinned release from its own repository.

set(FEELSIM_PACKAGE_DIR "${CMAKE_BINARY_DIR}/packages" CACHE PATH "Where distribution packages are unpacked")
option(FEELSIM_UNPACK_PACKAGES "Unpack missing dependencies from the distribution's packages" ON)
# The tests use what src/ has found.
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)

function(feelsim_unpack_debian_package package)
  find_program(FEELSIM_APT_GET apt-get)
  find_program(FEELSIM_DPKG dpkg)
  if(NOT FEELSIM_APT_GET OR NOT FEELSIM_DPKG)
    return()
  endif()
  message(STATUS "Unpacking ${package} under ${FEELSIM_PACKAGE_DIR}")
  # Private lists and cache: the system's may be missing, stale or not ours to write.
  set(apt "${FEELSIM_PACKAGE_DIR}/apt")
  set(apt_get "${FEELSIM_APT_GET}" -qq -o "Dir::State::lists=${apt}/lists" -o "Dir::Cache=${apt}/cache"
              -o Debug::NoLocking=true)
  file(MAKE_DIRECTORY "${apt}/lists/partial" "${apt}/cache/archives/partial")
  execute_process(COMMAND ${apt_get} download ${package} WORKING_DIRECTORY "${apt}" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    execute_process(COMMAND ${apt_get} update ERROR_VARIABLE update_errors)
    execute_process(COMMAND ${apt_get} download ${package} WORKING_DIRECTORY "${apt}"
                    RESULT_VARIABLE failed ERROR_VARIABLE download_errors)
  endif()
  if(failed)
    message(STATUS "Could not download ${package}: ${update_errors}${download_errors}")
    return()
  endif()
  file(GLOB archives "${apt}/${package}_*.deb")
  foreach(archive IN LISTS archives)
    execute_process(COMMAND "${FEELSIM_DPKG}" -x "${archive}" "${FEELSIM_PACKAGE_DIR}")
  endforeach()
endfunction()

# Macros, so that the version variables of find_package reach the caller. The package may go by several Debian names.
macro(feelsim_find name)
  find_package(${name} CONFIG QUIET PATHS "${FEELSIM_PACKAGE_DIR}/usr")
  foreach(debian_package ${ARGN})
    if(NOT ${name}_FOUND AND FEELSIM_UNPACK_PACKAGES)
      feelsim_unpack_debian_package(${debian_package})
      find_package(${name} CONFIG QUIET PATHS "${FEELSIM_PACKAGE_DIR}/usr")
    endif()
  endforeach()
endmacro()

macro(feelsim_fetch name repository tag)
  message(STATUS "Fetching ${name} ${tag}")
  include(FetchContent)
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SYSTEM)
  FetchContent_MakeAvailable(${name})
endmacro()

# Sets ${name}_SOURCE_DIR. Naming a folder that is not there keeps the library's own build out.
macro(feelsim_fetch_sources name repository tag)
  message(STATUS "Fetching ${name} ${tag}")
  include(FetchContent)
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
endmacro()

macro(feelsim_require name debian_package repository tag)
  feelsim_find(${name} ${debian_package})
  if(NOT ${name}_FOUND)
    feelsim_fetch(${name} ${repository} ${tag})
  endif()
endmacro()

# The same for a header-only library, as the target `feelsim_${name}`. Its own CMake package is not used, since that may
# fit one processor only. `headers` is the folder that holds `header` in its repository.
function(feelsim_require_headers name header debian_package repository tag headers)
  set(search FEELSIM_${name}_HEADERS ${header} PATHS "${FEELSIM_PACKAGE_DIR}/usr/include" PATH_SUFFIXES ${name})
  find_path(${search})
  if(NOT FEELSIM_${name}_HEADERS AND FEELSIM_UNPACK_PACKAGES)
    feelsim_unpack_debian_package(${debian_package})
    find_path(${search})
  endif()
  set(folder "${FEELSIM_${name}_HEADERS}")
  if(NOT folder)
    feelsim_fetch_sources(${name} ${repository} ${tag})
    set(folder "${${name}_SOURCE_DIR}/${headers}")
  endif()
  add_library(feelsim_${name} INTERFACE)
  target_include_directories(feelsim_${name} SYSTEM INTERFACE "${folder}")
endfunction()
