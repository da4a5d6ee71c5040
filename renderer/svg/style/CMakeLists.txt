offstage_library(svg_style USES svg_css)
