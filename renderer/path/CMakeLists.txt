offstage_library(path USES protocol)
