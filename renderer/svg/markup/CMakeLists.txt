offstage_library(svg_markup USES protocol support PACKAGES icu-uc pugixml)
