# The compiler settings that every target of the project shares.

# Each source file would parse the same large headers again; compiling a folder as one unit is several times faster.
option(FEELSIM_UNITY "Compile each folder as one unit" ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Otherwise make compiles the layers one after the other.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

function(feelsim_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FEELSIM_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  # A fused multiply-add rounds differently, and golden files must be the same on every processor.
  if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise /clang:-ffp-contract=off)
  elseif(MSVC AND MSVC_VERSION LESS 1930)
    # Before Visual Studio 2022, /fp:precise allows contraction.
    target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:strict)
  elseif(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                           -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wformat=2)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${FEELSIM_WERROR})
endfunction()

# One library for one folder of src/feelsim.
function(feelsim_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/feelsim/${name}/*.cpp")
  add_library(feelsim_${name} STATIC ${sources})
  target_link_libraries(feelsim_${name} ${ARGN})
  feelsim_configure(feelsim_${name})
endfunction()

# Compiles each of these subfolders of a layer as a unit of its own, so that an edit there rebuilds only that.
function(feelsim_split_layer name)
  set_target_properties(feelsim_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources feelsim_${name} SOURCES)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  foreach(subfolder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/feelsim/${name}/${subfolder}/*.cpp")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${subfolder})
  endforeach()
endfunction()
