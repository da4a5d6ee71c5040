if(OFFSTAGE_SANITIZE)
  add_executable(fuzzer)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  # Never built: it puts the sources in compile_commands.json, for clang-tidy.
  add_library(fuzzer OBJECT EXCLUDE_FROM_ALL)
endif()
offstage_compile_folder(fuzzer)
target_link_libraries(fuzzer PRIVATE aseprite atlas environment image mesh particles protocol shader
  svg_draw svg_read text tilemap)
offstage_link_packages(fuzzer fmt freetype2 harfbuzz libjpeg libpng pugixml zlib)

if(OFFSTAGE_SANITIZE)
  # These parsers stand alone, and their libraries would bring in the whole renderer.
  set(parsers server/sources/form_data.cpp
    server/diff/receipt_drawables.cpp renderer/compare/changes.cpp
    server/golden/merge/read_report.cpp server/golden/merge/report_merger.cpp
    server/golden/outcome.cpp)
  list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/)
  target_sources(fuzzer PRIVATE ${parsers})
  set_source_files_properties(${parsers} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  foreach(target fuzzer protocol aseprite atlas draco_mesh environment heif image mesh particles text
      shader svg_css svg_draw svg_markup svg_read svg_style svg_text tilemap)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()
