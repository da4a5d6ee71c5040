# The .cpp files of a folder, and of its subfolders that have no CMakeLists.txt of their own.
function(offstage_find_sources folder result)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB entries CONFIGURE_DEPENDS ${folder}/*)
  list(FILTER entries EXCLUDE REGEX "/node_modules$")
  foreach(entry IN LISTS entries)
    if(IS_DIRECTORY ${entry} AND NOT EXISTS ${entry}/CMakeLists.txt)
      offstage_find_sources(${entry} inner)
      list(APPEND sources ${inner})
    endif()
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(offstage_set_flags target)
  # No fused multiply-add: results must not depend on the processor. The last two flags change no
  # result, and let square roots and rounding be inlined.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Werror -Wno-missing-field-initializers -ffp-contract=off
    -fno-math-errno -fno-trapping-math)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 misreads an included .cpp as a header, and has false alarms inside libstdc++.
    target_compile_options(${target} PRIVATE
      -Wno-subobject-linkage -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    # Highway 1.0 compiles its NEON types for this, and GCC cannot put them in a std::array that is
    # compiled for less. Nothing uses its instructions, so the binary runs without them too.
    target_compile_options(${target} PRIVATE -march=armv8-a+crypto)
  endif()
endfunction()

# Compiles the current folder as one translation unit. Library headers are then parsed once a
# folder, which makes a clean build and the lint several times faster.
function(offstage_compile_folder target)
  offstage_find_sources(${CMAKE_CURRENT_SOURCE_DIR} sources)
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  offstage_set_flags(${target})
  offstage_link_packages(${target} fmt)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_property(GLOBAL APPEND PROPERTY OFFSTAGE_FOLDER_TARGETS ${target})
endfunction()

# Links libraries by their pkg-config names.
function(offstage_link_packages target)
  foreach(package IN LISTS ARGN)
    pkg_check_modules(${package} REQUIRED QUIET IMPORTED_TARGET ${package})
    target_link_libraries(${target} PRIVATE PkgConfig::${package})
  endforeach()
endfunction()

# Gives a target the headers of a library that it opens as a SharedLibrary.
function(offstage_open_package target package)
  pkg_check_modules(opened_${package} REQUIRED QUIET ${package})
  target_include_directories(${target} SYSTEM PRIVATE ${opened_${package}_INCLUDE_DIRS})
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
endfunction()

# offstage_library(NAME [USES our targets...] [PACKAGES pkg-config names...])
function(offstage_library name)
  cmake_parse_arguments(ARG "" "" "USES;PACKAGES" ${ARGN})
  add_library(${name} STATIC)
  offstage_compile_folder(${name})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  offstage_link_packages(${name} ${ARG_PACKAGES})
endfunction()

# offstage_test(NAME [THREADED] [SIMD] [USES our targets...] [PACKAGES pkg-config names...])
# THREADED runs it a second time, with llvmpipe rasterising on threads of its own. SIMD runs it
# again on that device.
function(offstage_test name)
  cmake_parse_arguments(ARG "THREADED;SIMD" "" "USES;PACKAGES" ${ARGN})
  add_executable(${name})
  offstage_compile_folder(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE OFFSTAGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${ARG_USES} GTest::gmock GTest::gtest_main)
  offstage_link_packages(${name} ${ARG_PACKAGES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  if(ARG_THREADED)
    add_test(NAME ${name}_threaded
      COMMAND ${CMAKE_COMMAND} -E env LP_NUM_THREADS=3 $<TARGET_FILE:${name}> --gtest_brief=1)
  endif()
  if(ARG_SIMD)
    add_test(NAME ${name}_simd
      COMMAND ${CMAKE_COMMAND} -E env OFFSTAGE_DEVICE=simd $<TARGET_FILE:${name}> --gtest_brief=1)
  endif()
endfunction()

# Each NAME.test.mjs in the current folder, and each NAME.test.js in a subfolder, is a test that is
# called PREFIX_NAME.
function(offstage_node_tests prefix)
  file(GLOB scripts CONFIGURE_DEPENDS *.test.mjs */*.test.js)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${prefix}_${name}
      COMMAND ${CMAKE_COMMAND} -E env OFFSTAGE_BINARY=$<TARGET_FILE:offstage> node ${script})
  endforeach()
endfunction()

# Makes text files part of the binary: `#include "NAME.inc"` yields the file as a string literal.
function(offstage_embed target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME)
    file(READ ${file} text)
    file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  target_include_directories(${target} PRIVATE ${folder})
  target_compile_options(${target} PRIVATE -Wno-overlength-strings)
endfunction()

# offstage_bundle(ENTRY OUTPUT [ESBUILD FLAG...])
# Joins a script or a style sheet with all that it imports, into OUTPUT in the current build folder.
function(offstage_bundle entry output)
  find_program(ESBUILD esbuild REQUIRED)
  execute_process(
    COMMAND ${ESBUILD} ${entry} --bundle --format=esm --log-level=warning
      --outfile=${CMAKE_CURRENT_BINARY_DIR}/${output} ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    *.js *.css ${PROJECT_SOURCE_DIR}/server/page_scripts/*.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
endfunction()

# Adds every subfolder that has a CMakeLists.txt.
function(offstage_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()
