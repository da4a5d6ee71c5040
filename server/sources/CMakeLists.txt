offstage_library(sources USES server_base fetch s3 store assets)
