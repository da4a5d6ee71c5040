offstage_library(context USES sources templates renderer)
