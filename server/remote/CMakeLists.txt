offstage_library(remote USES sources s3)
