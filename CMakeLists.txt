cmake_minimum_required(VERSION 3.25)
project(offstage VERSION 1.1.0 DESCRIPTION "Headless offscreen render server" LANGUAGES C CXX)

option(OFFSTAGE_TESTS "Build the tests" ON)
option(OFFSTAGE_SANITIZE "Build with ASan, UBSan and the fuzzer; needs Clang" OFF)
# Debian installs modules for the system's Python, which need not be the first on PATH.
set(OFFSTAGE_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has glad 2 and markdown-it-py")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(OFFSTAGE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -O1 -gline-tables-only -fno-omit-frame-pointer)
  # Clang blames us for a deprecated function that GCC 12's std::stable_sort calls.
  add_compile_options(-Wno-deprecated-declarations)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  # On newer kernels, a randomly placed program can land where ASan keeps its heap.
  add_link_options(-fsanitize=address,undefined -no-pie)
endif()

find_package(PkgConfig REQUIRED)
include(cmake/targets.cmake)
include(cmake/build_speed.cmake)

add_subdirectory(protocol)
add_subdirectory(renderer)
add_subdirectory(server)
include(cmake/packaging.cmake)

if(OFFSTAGE_TESTS)
  find_package(GTest REQUIRED)
  enable_testing()
  add_subdirectory(tests)
endif()

# Last, when the options of every target are known.
offstage_precompile(product_headers)
if(OFFSTAGE_TESTS)
  offstage_precompile(test_headers OPTIONS -O0 USES GTest::gmock HEADERS gmock/gmock.h)
endif()
