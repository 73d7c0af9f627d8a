# From Debian 13 on, the first of these is empty.
feelsim_find(Catch2 catch2 libcatch2-dev)
if(NOT Catch2_FOUND)
  set(repository https://github.com/catchorg/Catch2.git)
  execute_process(COMMAND git ls-remote ${repository} HEAD RESULT_VARIABLE unreachable OUTPUT_QUIET ERROR_QUIET TIMEOUT 30)
  if(unreachable AND NOT FETCHCONTENT_SOURCE_DIR_CATCH2 AND NOT EXISTS "${CMAKE_BINARY_DIR}/_deps/catch2-src")
    message(WARNING "Catch2 was not found and cannot be fetched, so the tests are left out. The program does not need it.")
    return()
  endif()
  feelsim_fetch(Catch2 ${repository} v3.5.4)
  # Built to an older standard, it would lack the parts that the tests' headers declare.
  target_compile_features(Catch2 PUBLIC cxx_std_20)
endif()

# What every piece of test code is built with.
add_library(feelsim_test_base INTERFACE)
target_include_directories(feelsim_test_base INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(feelsim_test_base INTERFACE feelsim_report feelsim_driver feelsim_web Catch2::Catch2 nlohmann_json::nlohmann_json)
if(NOT MSVC)
  # Optimising Catch2's macros takes far longer than running them. The code under test stays optimised.
  target_compile_options(feelsim_test_base INTERFACE -O0)
endif()
if(TARGET Catch2::Catch2WithMain AND NOT Catch2_VERSION MATCHES "^2\\.")
  target_compile_definitions(feelsim_test_base INTERFACE FEELSIM_CATCH3)
endif()

# One object library for one folder of tests/.
function(feelsim_test_folder name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  add_library(feelsim_tests_${name} OBJECT ${sources})
  target_link_libraries(feelsim_tests_${name} PRIVATE feelsim_test_base)
  feelsim_configure(feelsim_tests_${name})
  target_link_libraries(feelsim_tests PRIVATE feelsim_tests_${name})
endfunction()

# A library, so that it compiles beside the rest and not after it.
add_library(feelsim_catch_main OBJECT catch_main.cpp)
target_link_libraries(feelsim_catch_main PRIVATE feelsim_test_base)
feelsim_configure(feelsim_catch_main)
set_target_properties(feelsim_catch_main PROPERTIES UNITY_BUILD OFF)

add_executable(feelsim_tests $<TARGET_OBJECTS:feelsim_catch_main>)
target_link_libraries(feelsim_tests PRIVATE feelsim_test_base)
set_target_properties(feelsim_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(feelsim_tests feelsim)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/*.cpp")
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
set(no_folder_tag "")
foreach(folder IN LISTS folders)
  # A folder with a CMakeLists.txt holds programs of its own, such as benchmarks.
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
    continue()
  endif()
  feelsim_test_folder(${folder})
  if(NOT folder STREQUAL "support")
    add_test(NAME ${folder} COMMAND feelsim_tests "[${folder}]")
    # Catch2 2 would pass a folder whose tests lack its tag.
    set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran" LABELS own)
    string(APPEND no_folder_tag "~[${folder}]")
  endif()
endforeach()
if(NOT MSVC)
  set_source_files_properties(analysis/solve_oracle_test.cpp analysis/compare_oracle_test.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()
add_test(NAME other COMMAND feelsim_tests ${no_folder_tag})

target_compile_definitions(feelsim_tests_support PRIVATE
  FEELSIM_PROGRAM="$<TARGET_FILE:feelsim>" FEELSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_test(NAME schema COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/schema/validate.sh"
  "$<TARGET_FILE:feelsim>" "${PROJECT_SOURCE_DIR}/scenarios")
set_tests_properties(schema PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME cover COMMAND feelsim cover scenarios/knight WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

add_test(NAME browser COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/browser/run.sh" "${PROJECT_BINARY_DIR}")
set_tests_properties(browser PROPERTIES SKIP_RETURN_CODE 77)

if(FEELSIM_INSTALL)
  add_test(NAME package COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/package/check.sh"
    "${PROJECT_BINARY_DIR}" "${CMAKE_COMMAND}" "${CMAKE_CPACK_COMMAND}")
endif()
