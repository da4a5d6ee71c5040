offstage_library(layout USES support)
