offstage_library(atlas USES support PACKAGES pugixml)
