offstage_library(svg USES assets text
  PACKAGES fontconfig icu-uc librsvg-2.0 pangocairo pangofc pugixml)
