offstage_library(atlas USES protocol PACKAGES pugixml)
