offstage_library(pack USES atlas protocol sheet_job support image PACKAGES pugixml)
