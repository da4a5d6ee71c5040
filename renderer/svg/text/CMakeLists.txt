offstage_library(svg_text USES assets svg_picture svg_style text PACKAGES freetype2 harfbuzz icu-uc)
