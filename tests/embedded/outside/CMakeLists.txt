# A game's own project. It takes feelsim from the folder FEELSIM_SOURCE, or else from an installed package.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(FEELSIM_SOURCE)
  add_subdirectory("${FEELSIM_SOURCE}" feelsim)
else()
  find_package(feelsim 1.0 REQUIRED)
endif()

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-fno-exceptions -fno-rtti)
foreach(name game example)
  add_executable(${name} ../${name}.cpp)
  target_link_libraries(${name} PRIVATE feelsim::core)
endforeach()
