offstage_library(svg_picture USES image path)
