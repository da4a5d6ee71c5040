offstage_library(svg_draw USES svg_picture)
