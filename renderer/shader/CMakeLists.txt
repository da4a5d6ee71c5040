offstage_library(shader USES support)
offstage_embed(shader ${CMAKE_CURRENT_SOURCE_DIR}/before.glsl ${CMAKE_CURRENT_SOURCE_DIR}/after.glsl)
