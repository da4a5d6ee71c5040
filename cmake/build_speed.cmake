# What makes a build faster without changing the code that it produces.

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
endif()

# Other builds precompile nothing, so the sanitized one shows a source that lacks an include.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  set(OFFSTAGE_PRECOMPILE ON)
  # Some libraries ask for -pthread, and a precompiled header must agree with its users on that.
  # Where they disagree all the same, the build is only slower.
  # The parameter, in kB, spares GCC most of its garbage collections.
  add_compile_options(-pthread -Wno-error=invalid-pch --param=ggc-min-heapsize=500000)
  if(CCACHE)
    # Without both of these, ccache stores nothing that uses a precompiled header.
    add_compile_options(-fpch-preprocess)
    list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros)
  endif()
endif()

# Those that most folders include.
set(OFFSTAGE_COMMON_HEADERS
  algorithm array charconv cmath cstdint cstring filesystem functional map memory optional set span
  string string_view unordered_map utility variant vector
  fmt/core.h glm/mat3x3.hpp glm/mat4x4.hpp glm/vec3.hpp glm/vec4.hpp)

function(offstage_options_but_warnings target result)
  get_target_property(options ${target} COMPILE_OPTIONS)
  list(FILTER options EXCLUDE REGEX "^-W")
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

# offstage_precompile(NAME [OPTIONS compiler options...] [USES target] [HEADERS its headers...])
# Precompiles those and the common headers, for the folders that link that target and have exactly
# these options. GCC would also take them in a folder with -O3, but would optimise it differently.
function(offstage_precompile name)
  if(NOT OFFSTAGE_PRECOMPILE)
    return()
  endif()
  cmake_parse_arguments(ARG "" "USES" "OPTIONS;HEADERS" ${ARGN})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/${name}.cpp)
  offstage_set_flags(${name})
  target_compile_options(${name} PRIVATE ${ARG_OPTIONS})
  target_link_libraries(${name} PRIVATE ${ARG_USES})
  offstage_link_packages(${name} fmt)
  foreach(header IN LISTS OFFSTAGE_COMMON_HEADERS ARG_HEADERS)
    target_precompile_headers(${name} PRIVATE <${header}>)
  endforeach()

  offstage_options_but_warnings(${name} wanted)
  get_property(targets GLOBAL PROPERTY OFFSTAGE_FOLDER_TARGETS)
  foreach(target IN LISTS targets)
    offstage_options_but_warnings(${target} options)
    get_target_property(libraries ${target} LINK_LIBRARIES)
    if(options STREQUAL wanted AND (NOT ARG_USES OR ARG_USES IN_LIST libraries))
      target_precompile_headers(${target} REUSE_FROM ${name})
    endif()
  endforeach()
endfunction()
