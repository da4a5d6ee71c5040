cmake_minimum_required(VERSION 3.25)
project(offstage VERSION 1.0.0 DESCRIPTION "Headless offscreen render server" LANGUAGES C CXX)

option(OFFSTAGE_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
endif()

find_package(PkgConfig REQUIRED)
include(cmake/targets.cmake)

add_subdirectory(protocol)
add_subdirectory(renderer)
add_subdirectory(server)
include(cmake/packaging.cmake)

if(OFFSTAGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
