offstage_library(tilemap USES assets atlas protocol support PACKAGES pugixml)
