offstage_library(path USES protocol PACKAGES cairo)
