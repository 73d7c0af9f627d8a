feelsim_require(nlohmann_json nlohmann-json3-dev https://github.com/nlohmann/json.git v3.11.3)
feelsim_require(CLI11 libcli11-dev https://github.com/CLIUtils/CLI11.git v2.4.2)
feelsim_require_headers(utf8cpp utf8/checked.h libutfcpp-dev https://github.com/nemtrif/utfcpp.git v3.2.3 source)
feelsim_require_headers(fast_float fast_float/fast_float.h libfast-float-dev
                        https://github.com/fastfloat/fast_float.git v3.9.0 include)
find_package(Threads REQUIRED)

feelsim_layer(world PUBLIC feelsim::core)
feelsim_layer(base PUBLIC feelsim::core PRIVATE feelsim_utf8cpp feelsim_fast_float)
feelsim_layer(script PUBLIC feelsim_world feelsim_base)
feelsim_layer(format PUBLIC feelsim_script PRIVATE nlohmann_json::nlohmann_json feelsim_utf8cpp feelsim_level_libraries)
feelsim_layer(analysis PUBLIC feelsim_format Threads::Threads)
feelsim_layer(replay PUBLIC feelsim_analysis)
feelsim_layer(report PUBLIC feelsim_replay feelsim_format)
feelsim_layer(driver PUBLIC feelsim_format Threads::Threads)
file(GLOB godot_scripts CONFIGURE_DEPENDS adapters/godot4/*.gd)
feelsim_embed(feelsim_driver godotScripts ${godot_scripts})
# The operating system's headers define macros that the other files should not meet.
set_source_files_properties(cli/startup.cpp feelsim/driver/process_posix.cpp feelsim/driver/process_windows.cpp
                            feelsim/driver/godot/host.cpp feelsim/format/file/drafts.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
feelsim_split_layer(format editor)
feelsim_split_layer(replay route)
# Every unit parses the same headers again, so the few small folders of analysis share one.
feelsim_split_layer(analysis audit compare explain solve suite sweep tune twin)
if(WIN32)
  target_link_libraries(feelsim_driver PRIVATE ws2_32)
endif()

# The page of `play`. Its session is built here for the tests, and by module/module.mk for the browser.
file(GLOB web_sources CONFIGURE_DEPENDS web/*.cpp web/session/*.cpp)
file(GLOB page_files CONFIGURE_DEPENDS web/page/* web/module/*.base64)
add_library(feelsim_web STATIC ${web_sources})
target_link_libraries(feelsim_web PUBLIC feelsim_analysis feelsim_format)
feelsim_configure(feelsim_web)
feelsim_embed_in_parts(feelsim_web pageFiles ${page_files})
set_source_files_properties(web/page_writer.cpp cli/browser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(feelsim ${cli_sources})
target_link_libraries(feelsim PRIVATE feelsim_report feelsim_driver feelsim_web CLI11::CLI11)
target_compile_definitions(feelsim PRIVATE FEELSIM_VERSION="${PROJECT_VERSION}")
set_target_properties(feelsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
feelsim_configure(feelsim)
# The files with a large library in them build beside the rest, and seldom change.
set_source_files_properties(cli/arguments.cpp feelsim/format/json/json_parser.cpp feelsim/format/scenario/schema_writer.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # At -O2, g++ leaves the parser's step for each character as a call, which is a third of a long run.
  set_source_files_properties(feelsim/format/json/json_parser.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
  # Vector loads of values that were just stored one by one stall the processor, and a body's step is full of those.
  target_compile_options(feelsim_world PRIVATE "$<$<CONFIG:Release>:-O3;-fno-tree-vectorize>")
endif()
if(NOT MSVC)
  # The loops over frames are in the layers below, and -O1 builds in little more than half the time.
  foreach(target feelsim feelsim_replay feelsim_report feelsim_driver feelsim_web)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
  set_source_files_properties(feelsim/format/scenario/schema_writer.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  # A large sweep spends much of its time writing rows.
  set_source_files_properties(feelsim/report/sweep/sweep_writer.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()

include(cmake/WebModule.cmake)
