offstage_library(queue USES support)
