# Joins the style, the scripts and the examples into one page.
function(read_part path variable)
  file(READ ${path} text)
  set(${variable} "${text}" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endfunction()

function(add_example title path)
  read_part(${path} text)
  string(REPLACE "&" "&amp;" text "${text}")
  string(REPLACE "\"" "&quot;" text "${text}")
  set(examples "${examples}<option data-text=\"${text}\">${title}</option>\n" PARENT_SCOPE)
endfunction()

# None of them reads a file, because the server may have no asset folder.
set(manual ${PROJECT_SOURCE_DIR}/examples)
add_example("Hello" ${manual}/hello.json)
add_example("Social card" ${manual}/social-card.json)
add_example("Batching" examples/batching.json)
add_example("Draw list" examples/draw-list.json)
add_example("Template" examples/template.json)
add_example("Animation" examples/spinner.json)
add_example("Shapes" ${manual}/shapes.json)
add_example("Gradients" ${manual}/gradients.json)
add_example("Text effects" ${manual}/text-effects.json)
add_example("Languages" ${manual}/languages.json)
add_example("Clips" ${manual}/clips.json)
add_example("Layers" ${manual}/layers.json)
add_example("Backdrop blur" ${manual}/backdrop-blur.json)
add_example("3D planes" ${manual}/planes.json)
add_example("3D mesh" ${manual}/inline-mesh.json)

# The modules become one, each after those it imports, so their top-level names must differ.
foreach(module dom json_text editor picture report curl main)
  read_part(${module}.js text)
  string(REGEX REPLACE "\nimport [^\n]*" "" text "${text}")
  string(APPEND script "${text}")
endforeach()

read_part(style.css style)
configure_file(page.html page.html @ONLY)

offstage_library(playground USES server_base support PACKAGES libcrypto)
offstage_embed(playground ${CMAKE_CURRENT_BINARY_DIR}/page.html)
