offstage_library(context USES sources renderer)
