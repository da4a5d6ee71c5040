offstage_library(store USES protocol support s3)
