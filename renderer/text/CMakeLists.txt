offstage_library(text USES path protocol support
  PACKAGES cairo freetype2 harfbuzz icu-uc fontconfig pugixml)
