offstage_library(pack USES protocol sheet_job support image PACKAGES pugixml)
