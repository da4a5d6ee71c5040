find_path(OFFSTAGE_NODE_MODULES codemirror/lib/codemirror.js PATHS /usr/share/nodejs REQUIRED
  DOC "A folder that holds the npm package of CodeMirror 5")
set(ENV{NODE_PATH} ${OFFSTAGE_NODE_MODULES})
# CodeMirror's addons load its `main` file, so its `module` would make a second copy.
offstage_bundle(page/main.js page.js --minify --main-fields=main)
offstage_bundle(page/style/page.css page.css --minify)

set(pages ${CMAKE_CURRENT_BINARY_DIR})
set(tools ${CMAKE_CURRENT_SOURCE_DIR}/tools)
file(GLOB_RECURSE parts CONFIGURE_DEPENDS page/* examples/* tools/*.py)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.json)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/* ${PROJECT_SOURCE_DIR}/examples/*.png)

add_custom_command(OUTPUT playground.inc
  COMMAND write_linked_schema ${pages}/schema.json
  COMMAND ${OFFSTAGE_PYTHON} -B ${tools}/write_playground.py ${pages} ${OFFSTAGE_NODE_MODULES}
  DEPENDS write_linked_schema ${parts} ${examples} ${pages}/page.js ${pages}/page.css
  VERBATIM)
add_custom_command(OUTPUT manual.inc
  COMMAND ${OFFSTAGE_PYTHON} -B ${tools}/write_manual.py ${pages}/manual.inc
  DEPENDS ${parts} ${manual}
  VERBATIM)
add_custom_target(pages DEPENDS playground.inc manual.inc)

offstage_library(playground USES server_base support)
add_dependencies(playground pages)
target_include_directories(playground PRIVATE ${pages})
target_compile_options(playground PRIVATE -Wno-overlength-strings)
