offstage_add_subfolders()
offstage_library(svg USES svg_draw svg_read)
offstage_open_package(svg librsvg-2.0)
