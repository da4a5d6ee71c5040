offstage_library(svg_read USES assets svg_text)
