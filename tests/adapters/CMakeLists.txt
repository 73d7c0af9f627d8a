# Each adapter is run for real by a script, which exits with 77 and says what is missing if it cannot.
function(feelsim_adapter_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE feelsim::core ${ARGN})
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17 COMPILE_WARNING_AS_ERROR ${FEELSIM_WERROR}
                                           RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion)
  endif()
endfunction()

feelsim_adapter_program(feelsim_probe probe.cpp)
feelsim_adapter_program(feelsim_motion motion.cpp)

# The example builds with Box2D 3 too, but the manual's figures are those of 2.4.
find_package(box2d 2.4...<3 QUIET)
if(box2d_FOUND)
  feelsim_adapter_program(feelsim_box2d "${PROJECT_SOURCE_DIR}/src/adapters/cpp/box2d_example.cpp" box2d::box2d)
  if(NOT MSVC)
    target_compile_options(feelsim_box2d PRIVATE -fno-exceptions -fno-rtti)
  endif()
endif()

foreach(name node npm godot godot4 godot4-level godot4-route godot4-scene godot4-record godot4-projects csharp cpp box2d phaser lua pico8 love python)
  add_test(NAME adapter-${name} COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(adapter-${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
add_test(NAME adapter-phaser4 COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/phaser.sh" "${PROJECT_BINARY_DIR}" phaser4)
set_tests_properties(adapter-phaser4 PROPERTIES SKIP_RETURN_CODE 77)
