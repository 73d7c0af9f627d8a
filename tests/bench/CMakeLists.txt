# Built with the tests, so that it cannot rot, but optimised, and run only by the bench target.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(feelsim_bench ${sources})
target_include_directories(feelsim_bench PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(feelsim_bench PRIVATE feelsim_analysis nlohmann_json::nlohmann_json)
target_compile_definitions(feelsim_bench PRIVATE FEELSIM_PROGRAM="$<TARGET_FILE:feelsim>")
set_target_properties(feelsim_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
feelsim_configure(feelsim_bench)

# A script exits with 77 where its tools are missing.
add_custom_target(bench COMMAND feelsim_bench
  COMMAND sh -c "sh '${CMAKE_CURRENT_SOURCE_DIR}/audit.sh' '${PROJECT_BINARY_DIR}' || test $? -eq 77"
  COMMAND sh -c "sh '${CMAKE_CURRENT_SOURCE_DIR}/godot.sh' '${PROJECT_BINARY_DIR}' || test $? -eq 77" USES_TERMINAL VERBATIM)
add_dependencies(bench feelsim)
