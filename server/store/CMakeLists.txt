offstage_library(store USES protocol support)
