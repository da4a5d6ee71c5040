set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${OFFSTAGE_PYTHON} -m glad --quiet --reproducible --api gl:core=3.3
          --extensions=GL_ARB_robustness,GL_ARB_sample_shading,GL_KHR_robustness
          --out-path ${glad} c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(glad STATIC ${glad}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad}/include)

offstage_library(gl USES image queue shader)
offstage_open_package(gl egl)
target_link_libraries(gl PRIVATE glad)
target_compile_definitions(gl PRIVATE EGL_NO_X11)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
offstage_embed(gl ${shaders})
