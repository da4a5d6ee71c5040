offstage_library(text USES protocol support PACKAGES freetype2 harfbuzz icu-uc fontconfig pugixml)
