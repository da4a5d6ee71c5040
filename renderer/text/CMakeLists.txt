offstage_library(text USES path protocol support PACKAGES freetype2 harfbuzz icu-uc pugixml)
offstage_open_package(text cairo)
offstage_open_package(text fontconfig)
