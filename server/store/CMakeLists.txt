offstage_library(store USES protocol)
