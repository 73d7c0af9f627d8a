# The core as a game takes it: C++17 without exceptions or RTTI, and each header usable alone.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/src/feelsim/core/*.hpp")
set(header_units "")
foreach(header IN LISTS headers)
  get_filename_component(name "${header}" NAME_WE)
  file(CONFIGURE OUTPUT "alone_${name}.cpp" CONTENT "#include \"${header}\"\n")
  list(APPEND header_units "${CMAKE_CURRENT_BINARY_DIR}/alone_${name}.cpp")
endforeach()

add_executable(feelsim_embedded game.cpp ${header_units})
target_link_libraries(feelsim_embedded PRIVATE feelsim::core)
set_target_properties(feelsim_embedded PROPERTIES CXX_STANDARD 17 COMPILE_WARNING_AS_ERROR ${FEELSIM_WERROR})
if(NOT MSVC)
  target_compile_options(feelsim_embedded PRIVATE -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wconversion)
endif()
add_test(NAME embedded COMMAND feelsim_embedded)

if(NOT MSVC)
  add_test(NAME embedded-outside
           COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/outside.sh" "${CMAKE_COMMAND}" "${PROJECT_SOURCE_DIR}")
  set_tests_properties(embedded-outside PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
endif()

# A game written against each release. Under -Wextra, a new field without a default value would break its positional
# initialisers.
foreach(release 1 2)
  set(game feelsim_release${release}_game)
  add_executable(${game} ../frozen/core-v${release}/game.cpp)
  target_link_libraries(${game} PRIVATE feelsim::core)
  set_target_properties(${game} PROPERTIES CXX_STANDARD 17 COMPILE_WARNING_AS_ERROR ${FEELSIM_WERROR})
  if(NOT MSVC)
    target_compile_options(${game} PRIVATE -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wconversion)
  endif()
  add_test(NAME release${release}-game COMMAND ${game})
endforeach()
