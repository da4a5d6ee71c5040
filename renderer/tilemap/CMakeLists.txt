offstage_library(tilemap USES assets atlas protocol support PACKAGES pugixml zlib)
offstage_open_package(tilemap libzstd)
