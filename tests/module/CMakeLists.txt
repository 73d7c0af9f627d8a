# The committed WebAssembly module of `play`, held equal to the sources under plain Node.
add_executable(feelsim_answer_requests answer_requests.cpp)
target_link_libraries(feelsim_answer_requests PRIVATE feelsim_web)
feelsim_configure(feelsim_answer_requests)
set_target_properties(feelsim_answer_requests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_test(NAME module COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" "${PROJECT_BINARY_DIR}")
set_tests_properties(module PROPERTIES SKIP_RETURN_CODE 77)
add_test(NAME module-stale COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/stale.sh" "${PROJECT_SOURCE_DIR}")
