offstage_library(svg USES assets text
  PACKAGES fontconfig freetype2 harfbuzz icu-uc gio-2.0 pangocairo pugixml)
offstage_open_package(svg librsvg-2.0)
