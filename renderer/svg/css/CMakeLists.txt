offstage_library(svg_css USES svg_markup PACKAGES icu-uc)
