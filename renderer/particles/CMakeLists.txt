offstage_library(particles USES protocol support PACKAGES pugixml)
