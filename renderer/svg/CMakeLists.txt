offstage_library(svg USES assets text
  PACKAGES fontconfig icu-uc gio-2.0 pangocairo pangofc pugixml)
offstage_open_package(svg librsvg-2.0)
