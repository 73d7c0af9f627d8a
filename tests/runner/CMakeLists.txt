# Reading and running a scenario must link without the analysis, thread and process code, so that it builds for a browser.
add_executable(feelsim_runner run_scenario.cpp)
target_link_libraries(feelsim_runner PRIVATE feelsim_format)
feelsim_configure(feelsim_runner)
add_test(NAME runner COMMAND feelsim_runner)
set_tests_properties(runner PROPERTIES PASS_REGULAR_EXPRESSION "^0 1\\* 2\\^\n")
